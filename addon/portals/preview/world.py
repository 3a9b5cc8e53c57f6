"""A scene as its portals see it: now, and at any other frame."""

from collections.abc import Callable
from contextlib import AbstractContextManager

import numpy as np
from bpy.types import Depsgraph, Object, Scene

from ...clock import scene_clock
from ..geometry import Array, Portal, scale_fault
from ..pairing import mutual_partner
from ..query import is_portal
from . import other_time
from .poses import Poser


def keyed_out(obj: Object) -> bool:
    """Whether an evaluated object is animated and, at its frame, disabled in renders."""
    return obj.hide_render and obj.animation_data is not None


def _read_portals(depsgraph: Depsgraph, hidden: Callable[[Object], bool]) -> dict[str, Portal]:
    """Return the portals that are shown and properly scaled, by their full names."""
    objects = {
        obj.original: obj
        for obj in depsgraph.objects
        if is_portal(obj.original) and not hidden(obj) and not scale_fault(obj.matrix_world)
    }
    portals = {}
    for original, obj in objects.items():
        settings, partner = original.liminal64.portal, mutual_partner(original)
        leads_on = partner in objects and settings.direction != "EXIT"
        portals[original.name_full] = Portal(
            np.array(obj.matrix_world, dtype=float),
            settings.width,
            settings.height,
            ellipse=settings.shape == "ELLIPSE",
            partner=partner.name_full if leads_on else None,
            carry_gravity=settings.carry_gravity,
            time_offset=settings.time_offset,
        )
    return portals


class SceneWorld:
    """What one picture reads from a scene. It holds Blender data, so it is never kept."""

    def __init__(self, depsgraph: Depsgraph, hidden: Callable[[Object], bool] = keyed_out) -> None:
        self.scene: Scene = depsgraph.scene
        self.now: float = self.scene.frame_current + self.scene.frame_subframe
        self.shift = scene_clock(self.scene).shift
        self._hidden = hidden
        self._present = depsgraph
        self._portals: dict[float, dict[str, Portal]] = {}
        self._posers: dict[float, Poser] = {}

    def depsgraph(self, frame: float) -> Depsgraph | None:
        """Return the scene at a frame, if that is the present or `other_time` has it ready."""
        return self._present if frame == self.now else other_time.depsgraph_at(self.scene, frame)

    def portals(self, frame: float) -> dict[str, Portal]:
        if frame not in self._portals:
            depsgraph = self.depsgraph(frame)
            self._portals[frame] = _read_portals(depsgraph, self._hidden) if depsgraph else {}
        return self._portals[frame]

    def posed(self, frame: float, camera: Array) -> AbstractContextManager[None]:
        """Return a context in which `depsgraph(frame)` is as one camera must see it."""
        if frame not in self._posers:
            self._posers[frame] = Poser(self.depsgraph(frame), self._hidden)
        return self._posers[frame].posed(camera)
