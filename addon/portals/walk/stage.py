"""The scene as a walker meets it: its portals, its solid faces and its running clock."""

import math

from bpy.types import Context, Object, Scene
from mathutils import Vector

from ...clock import scene_clock
from .. import rays
from ..geometry import Portal
from ..preview.world import SceneWorld, keyed_out


class Stage:
    """The `Surroundings` of a walker in a real scene, whose frame follows the world clock."""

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

    def cast(self, origin: Vector, direction: Vector, length: float) -> rays.Hit | None:
        return rays.cast(self._depsgraph, origin, direction, length)

    def run(self, seconds: float) -> None:
        if self.scene.rigidbody_world:  # a simulation stalls if a frame is skipped
            seconds = min(seconds, 1 / self._clock.rate)
        self._go(self._clock.shift(self.frame, seconds))

    def travel(self, seconds: float, exit_portal: str) -> bool:
        start = self.frame
        self._go(self._clock.shift(start, seconds))
        arrived = exit_portal in self.portals
        if not arrived:
            self._go(start)
        return arrived

    def _hidden(self, obj: Object) -> bool:
        """A walk from the player starts inside the player's mesh."""
        return keyed_out(obj) or (self._as_player and rays.is_of_player(obj))

    def _go(self, frame: float) -> None:
        self.frame = frame
        if math.floor(frame) != self.world.now:
            self.scene.frame_set(math.floor(frame))
            self.world = SceneWorld(self._depsgraph, self._hidden)
