"""A walk through a scene: it runs the clock, moves a viewport, and can put both back."""

import math
from contextlib import ExitStack

import bpy
from bpy.types import Context, Object, Scene
from mathutils import Vector

from ..physics import PlayerSettings
from ..visibility import exported_objects
from . import live, scenery
from .clock import scene_clock
from .geometry import Portal
from .overrides import hide_overlays, keep, override
from .walker import Build, Walker
from .world import SceneWorld, keyed_out

_LONGEST_STEP = 1 / 30
_LONGEST_WAIT = 0.25  # seconds. A slower redraw slows the walk down instead of making it leap


def find_player(context: Context) -> Object | None:
    players = (o for o in exported_objects(context.view_layer) if o.liminal64.player.enabled)
    return min(players, key=lambda obj: obj.name, default=None)


def _build(player: Object | None) -> Build:
    names = ("height", "radius", "speed", "jump")
    if player:
        height, radius, speed, jump = (getattr(player.liminal64.player, name) for name in names)
    else:
        properties = PlayerSettings.bl_rna.properties
        height, radius, speed, jump = (properties[name].default for name in names)
    return Build(height, min(radius, height / 3), speed, jump)


class Stage:
    """The scene as a walker meets it. Its frame follows the world clock."""

    def __init__(self, context: Context, as_player: bool = False) -> None:
        self.scene: Scene = context.scene
        self._as_player = as_player
        self.frame = self.scene.frame_current + self.scene.frame_subframe
        self._clock = scene_clock(self.scene)
        self._depsgraph = context.evaluated_depsgraph_get()
        self.world = SceneWorld(self._depsgraph, self._hidden)

    @property
    def portals(self) -> dict[str, Portal]:
        return self.world.portals(self.world.now)

    def cast(self, origin: Vector, direction: Vector, length: float) -> scenery.Hit | None:
        return scenery.cast(self._depsgraph, origin, direction, length)

    def run(self, seconds: float) -> None:
        if self.scene.rigidbody_world:  # a simulation stalls if a frame is skipped
            seconds = min(seconds, 1 / self._clock.rate)
        self._go(self._clock.shift(self.frame, seconds))

    def travel(self, seconds: float, leave: str) -> bool:
        start = self.frame
        self._go(self._clock.shift(start, seconds))
        arrived = leave in self.portals
        if not arrived:
            self._go(start)
        return arrived

    def _hidden(self, obj: Object) -> bool:
        """A walk from the player starts inside the player's mesh."""
        return keyed_out(obj) or (self._as_player and scenery.is_of_player(obj))

    def _go(self, frame: float) -> None:
        self.frame = frame
        if math.floor(frame) != self.world.now:
            self.scene.frame_set(math.floor(frame))
            self.world = SceneWorld(self._depsgraph, self._hidden)


class Walk:
    def __init__(self, context: Context, from_player: bool) -> None:
        scene, space, view = context.scene, context.space_data, context.region_data
        self._space, self._view = space, view
        self._viewport = live.viewport_of(context.region)
        self._near = space.clip_start
        self._start = (scene.frame_current, scene.frame_subframe)
        self._pose, self._look, self._place = ExitStack(), ExitStack(), ExitStack()
        self._stage = Stage(context, from_player)
        self.is_animated = bool(bpy.data.actions or scene.rigidbody_world)
        self.paused = False

        player = find_player(context)
        gravity = scene.gravity * scene.use_gravity
        if simulation := scene.rigidbody_world:
            gravity *= simulation.effector_weights.gravity * simulation.effector_weights.all
        if player and from_player:
            self.walker = Walker.standing(player.matrix_world, gravity, _build(player))
        else:
            view.update()
            eye, rotation, _ = view.view_matrix.inverted().decompose()
            if view.view_perspective == "ORTHO":
                eye = view.view_location + rotation @ Vector((0, 0, view.view_distance))
            self.walker = Walker(eye, rotation, gravity, _build(player))

        keep(self._place, view, "view_perspective", "view_location", "view_rotation")
        keep(self._look, view, "view_distance")
        keep(self._look, space, "clip_start")
        override(self._look, space, {"show_gizmo": False})
        hide_overlays(self._look, space)
        # Each offscreen view would take all its samples at once, as it does not while orbiting.
        preferences = context.preferences
        if preferences.system.viewport_aa != "OFF":
            keep(self._look, preferences, "is_dirty")
            override(self._look, preferences.system, {"viewport_aa": "FXAA"})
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

    def finish(self, stay: bool) -> None:
        """Leave the view and the frame where the walk ended, or else where it began."""
        self._pose.close()
        self._look.close()
        self._viewport.size = 1.0
        scene, view = self._stage.scene, self._view
        if stay:
            view.view_distance = 3 * self.walker.size
            view.view_location += self.walker.view @ Vector((0, 0, -view.view_distance))
        else:
            self._place.close()
            if (scene.frame_current, scene.frame_subframe) != self._start:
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
