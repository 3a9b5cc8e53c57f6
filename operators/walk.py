"""The first-person walk through portals."""

import time
from typing import Any

import bpy
from bpy.props import EnumProperty
from bpy.types import Context, Event, Operator

from ..addon.portals.walk import controls
from ..addon.portals.walk.session import Walk
from ..addon.rules.variables import all_owners, rules_of

# Since Blender 4.3 these overflow a label, by so many separators.
_WIDE_ICONS = {"EVENT_SPACEKEY": 3.0, "EVENT_ESC": 1.5} if bpy.app.version >= (4, 3) else {}


def _has_world_motion(context: Context) -> bool:
    """Say whether the frame shows more than rules' clips, which would leave their doors open."""
    rules = (rule for owner in all_owners() for rule in rules_of(owner))
    clips = {action.clip for rule in rules for action in rule.actions}
    others = (action for action in bpy.data.actions if action.users and action not in clips)
    return bool(context.scene.rigidbody_world) or any(others)


class LIMINAL64_OT_walk(Operator):
    """Walk through the scene and its portals in first person, as on the console"""

    bl_idname = "liminal64.walk"
    bl_label = "Walk Through Portals"
    bl_options = {"BLOCKING", "GRAB_CURSOR"}

    start: EnumProperty(
        name="Start",
        description="Where the walk begins",
        items=(
            ("VIEW", "View", "Drop to the floor from where the view is"),
            ("PLAYER", "Player", "Stand where the scene's player does, if it has one"),
        ),
        options={"SKIP_SAVE"},
    )

    @classmethod
    def poll(cls, context: Context) -> bool:
        space = context.space_data
        if not space or space.type != "VIEW_3D":
            cls.poll_message_set("Walking needs a 3D viewport")
        elif space.lock_object or space.lock_cursor:
            cls.poll_message_set("The view is locked. Clear that under View > View Lock")
        elif space.region_quadviews:
            cls.poll_message_set("Leave Quad View first")
        else:
            return True
        return False

    def invoke(self, context: Context, _event: Event) -> set[str]:
        if context.screen.is_animation_playing:
            bpy.ops.screen.animation_cancel(restore_frame=False)
        region = next(region for region in context.area.regions if region.type == "WINDOW")
        with context.temp_override(region=region):
            self._walk = Walk(context, from_player=self.start == "PLAYER")
        self._held: set[str] = set()
        self._time = time.monotonic()
        self._summary = ""
        self._timer = context.window_manager.event_timer_add(1 / 60, window=context.window)
        context.window.cursor_modal_set("NONE")
        context.window_manager.modal_handler_add(self)
        self._show_status(context)
        return {"RUNNING_MODAL"}

    def modal(self, context: Context, event: Event) -> set[str]:
        walk, key = self._walk, event.type
        if key == "TIMER":
            self._advance(event.shift)
            self._show_status(context)
        elif key in {"MOUSEMOVE", "INBETWEEN_MOUSEMOVE"}:
            speed = context.preferences.inputs.walk_navigation.mouse_speed
            turn = controls.RADIANS_PER_PIXEL * speed
            across, up = event.mouse_x - event.mouse_prev_x, event.mouse_y - event.mouse_prev_y
            walk.walker.look(-across * turn, up * turn)
        elif key == "WINDOW_DEACTIVATE":
            self._held.clear()
        elif event.value == "RELEASE":
            self._held.discard(key)
        elif event.value == "PRESS" and not event.is_repeat:
            if key in {"ESC", "RIGHTMOUSE"}:
                self.cancel(context)
                return {"CANCELLED"}
            if key in {"RET", "NUMPAD_ENTER", "LEFTMOUSE"}:
                self._end(context, stay=True)
                return {"FINISHED"}
            self._held.add(key)
            walk.walker.flying ^= key == "TAB"
            walk.paused ^= key == "P"
            if key == "SPACE":
                walk.walker.jump()
        return {"RUNNING_MODAL"}

    def cancel(self, context: Context) -> None:
        self._end(context, stay=False)

    def _end(self, context: Context, stay: bool) -> None:
        context.window_manager.event_timer_remove(self._timer)
        context.window.cursor_modal_restore()
        context.workspace.status_text_set(None)
        self._walk.finish(stay, keep_frame=stay and _has_world_motion(context))

    def _advance(self, running: bool) -> None:
        before, self._time = self._time, time.monotonic()
        seconds = self._time - before
        controls.look(self._walk.walker, self._held, seconds)
        self._walk.advance(seconds, controls.stick(self._walk.walker, self._held, running))

    def _show_status(self, context: Context) -> None:
        walk = self._walk
        keys = [("MOUSE_MOVE", "Look"), ("EVENT_W EVENT_A EVENT_S EVENT_D", "Move")]
        if walk.walker.flying:
            keys += [("EVENT_E EVENT_Q", "Up, Down"), ("EVENT_TAB", "Walk")]
        else:
            keys += [("EVENT_SPACEKEY", "Jump"), ("EVENT_TAB", "Fly")]
        keys.append(("EVENT_SHIFT", "Run"))
        if walk.is_animated:
            keys.append(("EVENT_P", "Play" if walk.paused else "Pause"))
        keys += [("EVENT_RETURN", "Stay Here"), ("EVENT_ESC", "Go Back")]
        size = f"Size {walk.walker.size:.3g}x"

        def draw(header: Any, _context: Context) -> None:
            for icons, action in keys:
                row = header.layout.row(align=True)
                for icon in icons.split():
                    row.label(icon=icon)
                    if icon in _WIDE_ICONS:
                        row.separator(factor=_WIDE_ICONS[icon])
                row.label(text=action)
            header.layout.separator_spacer()
            header.layout.label(text=size)

        if self._summary != (summary := f"{keys}{size}"):
            self._summary = summary
            context.workspace.status_text_set(draw)


CLASSES = (LIMINAL64_OT_walk,)
