"""Samples whatever moves, blinks or zooms, however Blender makes it do so."""

from collections.abc import Iterator, Mapping

import bpy
import numpy as np

from ...addon.constraints import native
from ..limits import MAX_ANIMATION, TooLargeError
from ..model.scene import Array, Motion, Object
from .borrow import go_to_frame
from .components import camera_frame
from .instances import Key, instances, relative

_STEPS_PER_SECOND = 60
_PROBES = (0.13, 0.37, 0.61, 0.89)  # parts of the frame range at which instances are looked at


def frames_per_second(scene: bpy.types.Scene) -> float:
    return float(np.float32(scene.render.fps / scene.render.fps_base))


def _is_animated(data: bpy.types.ID | None) -> bool:
    animation = getattr(data, "animation_data", None)
    return bool(animation and (animation.action or animation.drivers or animation.nla_tracks))


def _follows_plainly(obj: bpy.types.Object, has_parent: bool) -> bool:
    """Whether its own channels and its parent's matrix are all that place the object."""
    if len(obj.constraints) > len(native.owned(obj)):
        return False
    if obj.parent is None:
        return True
    on_path = obj.parent.type == "CURVE" and obj.parent.data.use_path
    return has_parent and obj.parent_type in {"OBJECT", "ARMATURE", "LATTICE"} and not on_path


def local_matrix(evaluated: bpy.types.Object, has_parent: bool) -> Array:
    """Return where the object is in its parent's space, before its constraint stack."""
    if _follows_plainly(evaluated.original, has_parent):
        basis = np.array(evaluated.matrix_basis)
        return np.array(evaluated.matrix_parent_inverse) @ basis if has_parent else basis
    world = np.array(evaluated.matrix_world)
    return relative(np.array(evaluated.parent.matrix_world), world) if has_parent else world


def is_visible(obj: bpy.types.Object) -> bool:
    """Disable in Viewports is off while reading, so it counts only where keyframes set it."""
    return not (obj.hide_render or obj.hide_viewport)


def may_change(obj: bpy.types.Object, has_parent: bool = True) -> bool:
    zooms = obj.type == "CAMERA" and _is_animated(obj.data)
    return zooms or _is_animated(obj) or not _follows_plainly(obj, has_parent)


def _sample_frames(scene: bpy.types.Scene) -> Array:
    """Return every whole frame and the frame of every step, counting from the scene's first."""
    rate = frames_per_second(scene)
    last = scene.frame_end - scene.frame_start + scene.liminal64.use_loop
    if last / rate > MAX_ANIMATION:
        raise TooLargeError(
            f"The scene's animation lasts {last / rate:.0f} s; the limit is {MAX_ANIMATION} s. "
            "Shorten the frame range."
        )
    steps = np.arange(int(last / rate * _STEPS_PER_SECOND) + 1) * (rate / _STEPS_PER_SECOND)
    between = steps[np.abs(steps - steps.round()) > 1e-3]
    return np.union1d(np.arange(last + 1.0), between)


class Sampler:
    """Gives a `Motion` to each object and instance that may need one."""

    def __init__(
        self,
        scene: bpy.types.Scene,
        depsgraph: bpy.types.Depsgraph,
        objects: Mapping[bpy.types.Object, Object],
        copies: Mapping[Key, Object],
    ) -> None:
        self._scene, self._depsgraph = scene, depsgraph
        self._objects, self._copies = objects, copies

    def sample(self, sources_change: bool) -> Array:
        """Return the frames that were sampled, which are none if nothing changes."""
        movers = {
            obj: model
            for obj, model in self._objects.items()
            if may_change(obj, model.parent is not None)
        }
        copies = self._copies if sources_change or self._copies_change() else {}
        if not movers and not copies:
            return np.zeros(0)
        frames = _sample_frames(self._scene)
        for model in (*movers.values(), *copies.values()):
            model.motion = Motion(
                np.repeat(model.local[None].astype(np.float32), len(frames), axis=0),
                np.zeros(len(frames), bool),
                np.zeros((len(frames), 6)) if model.camera else None,
            )
        for row, frame in enumerate(frames):
            self._scene.frame_set(self._scene.frame_start + int(frame), subframe=frame % 1)
            for obj, model in movers.items():
                evaluated = obj.evaluated_get(self._depsgraph)
                model.motion.locals[row] = local_matrix(evaluated, model.parent is not None)
                model.motion.visible[row] = is_visible(obj)
                if model.camera:
                    model.motion.frames[row] = camera_frame(evaluated, self._scene)
            for model, local in self._present_copies() if copies else ():
                model.motion.locals[row] = local
                model.motion.visible[row] = True
        return frames

    def _present_copies(self) -> Iterator[tuple[Object, Array]]:
        for instance in instances(self._depsgraph, self._objects):
            if model := self._copies.get(instance.key):
                yield model, instance.local

    def _copies_change(self) -> bool:
        """Look at a few frames, since nodes and particles do not say if they depend on time."""
        makers = {copy.parent for copy in self._copies.values()}
        if not any(obj.modifiers for obj, model in self._objects.items() if model in makers):
            return False
        first, last = self._scene.frame_start, self._scene.frame_end
        for part in _PROBES:
            go_to_frame(self._scene, round(first + part * (last - first)))
            still = sum(
                np.allclose(model.local, local, atol=1e-5)
                for model, local in self._present_copies()
            )
            if still < len(self._copies):
                return True
        return False
