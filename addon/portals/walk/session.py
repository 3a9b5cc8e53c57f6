"""A walk through a scene: it runs the clock, moves a viewport, and can put both back."""

import math
from contextlib import ExitStack
from dataclasses import fields

import bpy
from bpy.types import Context, Object
from mathutils import Vector

from ...physics import PlayerSettings, gravity_of, player_of
from ...writing import keep, override
from ..preview import live
from ..preview.blanking import hide_overlays
from .stage import Stage
from .walker import Character, Walker

_LONGEST_STEP = 1 / 30
_LONGEST_WAIT = 0.25  # seconds. A slower redraw slows the walk down instead of making it leap


def _character(player: Object | None) -> Character:
    defaults = PlayerSettings.bl_rna.properties
    values = {
        each.name: getattr(player.liminal64.player, each.name)
        if player
        else defaults[each.name].default
        for each in fields(Character)
    }
    return Character(**values | {"radius": min(values["radius"], values["height"] / 3)})


class Walk:
    def __init__(self, context: Context, from_player: bool) -> None:
        scene, space, view = context.scene, context.space_data, context.region_data
        self._space, self._view = space, view
        self._viewport = live.viewport_of(context.region)
        self._near = space.clip_start
        self._start = (scene.frame_current, scene.frame_subframe)
        self._pose, self._settings, self._place = ExitStack(), ExitStack(), ExitStack()
        self._stage = Stage(context, from_player)
        self.is_animated = bool(bpy.data.actions or scene.rigidbody_world)
        self.paused = False

        player = player_of(context.view_layer)
        gravity = gravity_of(scene)
        if player and from_player:
            self.walker = Walker.standing(player.matrix_world, gravity, _character(player))
        else:
            view.update()
            eye, rotation, _ = view.view_matrix.inverted().decompose()
            if view.view_perspective == "ORTHO":
                eye = view.view_location + rotation @ Vector((0, 0, view.view_distance))
            self.walker = Walker(eye, rotation, gravity, _character(player))

        keep(self._place, view, "view_perspective", "view_location", "view_rotation")
        keep(self._settings, view, "view_distance")
        keep(self._settings, space, "clip_start")
        override(self._settings, space, {"show_gizmo": False})
        hide_overlays(self._settings, space)
        # Each offscreen view would take all its samples at once, as it does not while orbiting.
        preferences = context.preferences
        if preferences.system.viewport_aa != "OFF":
            keep(self._settings, preferences, "is_dirty")
            override(self._settings, preferences.system, {"viewport_aa": "FXAA"})
        view.view_perspective, view.view_distance = "PERSP", 0
        self._show()

    def advance(self, seconds: float, stick: Vector) -> None:
        seconds = min(max(seconds, 1e-4), _LONGEST_WAIT)
        self._pose.close()
        if self.is_animated and not self.paused:
            self._stage.run(seconds)
        steps = math.ceil(seconds / _LONGEST_STEP)
        for _ in range(steps):
            self.walker.step(self._stage, seconds / steps, stick)
        self._show()

    def finish(self, stay: bool, keep_frame: bool) -> None:
        """Leave the view and the frame each where the walk ended, or else where it began."""
        self._pose.close()
        self._settings.close()
        self._viewport.size = 1.0
        scene, view = self._stage.scene, self._view
        if stay:
            view.view_distance = 3 * self.walker.size
            view.view_location += self.walker.view @ Vector((0, 0, -view.view_distance))
        else:
            self._place.close()
        if not keep_frame and (scene.frame_current, scene.frame_subframe) != self._start:
            scene.frame_set(self._start[0], subframe=self._start[1])

    def _show(self) -> None:
        walker, view, world = self.walker, self._view, self._stage.world
        # Each write redraws the viewport, so a walker at rest makes none.
        if (view.view_location - walker.eye).length > 1e-5 * walker.size:
            view.view_location = walker.eye
        if (view.view_rotation - walker.view).magnitude > 1e-5:
            view.view_rotation = walker.view
        if not math.isclose(self._space.clip_start, self._near * walker.size, rel_tol=1e-4):
            self._space.clip_start = self._near * walker.size
        self._viewport.size = walker.size
        self._pose.enter_context(world.posed(world.now, walker.camera))
