"""Samples whatever moves, blinks or zooms, however Blender makes it do so."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

import bpy
import numpy as np
from mathutils import Matrix

from ...addon.constraints import native
from ...addon.physics import is_dynamic
from ..limits import MAX_ANIMATION, MAX_POSES, TooLargeError, require
from ..model.scene import Array, Motion, Object, Vector
from .borrow import go_to_frame
from .components import camera_frame
from .instances import Instance, Key, instances, relative
from .unkeyed import is_animated

_STEPS_PER_SECOND = 60
PROBES = (0.13, 0.37, 0.61, 0.89)  # parts of the frame range at which changes are looked for
_INSTANCING = {"NODES", "PARTICLE_SYSTEM"}
_MOST_PASSES = 5  # through a loop, after which steps at 24, 25, 30 or 50 frames a second repeat
_JUST_BEFORE = 0.01  # in frames: where the last sample before a jump is taken
_SUDDEN = 4  # a jump is this many times as fast as the motion on either side of it


class _Sample(NamedTuple):
    local: Array
    visible: bool
    frame: Vector | None = None
    dynamic: bool = False


def frames_per_second(scene: bpy.types.Scene) -> float:
    return float(np.float32(scene.render.fps / scene.render.fps_base))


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
    zooms = obj.type == "CAMERA" and is_animated(obj.data)
    return zooms or is_animated(obj) or not _follows_plainly(obj, has_parent)


def is_carried(obj: bpy.types.Object) -> bool:
    """Say whether something other than its own animation may move it within its parent's space."""
    return not is_animated(obj) and not _follows_plainly(obj, True)


def _moves(obj: bpy.types.Object | None) -> bool:
    return obj is not None and (may_change(obj) or _moves(obj.parent))


def _passes(steps: float) -> int:
    """Return how many times a loop of so many steps plays before they fall as they did at first.

    If that takes too long, as at 29.97 frames a second, only the first pass counts.
    """
    counts = range(1, _MOST_PASSES + 1)
    return next((n for n in counts if abs(steps * n - round(steps * n)) < 1e-6), 1)


def frames_and_steps(last: float, rate: float, passes: int = 1) -> Array:
    """Return each whole frame up to `last`, and each on which a step falls in so many passes."""
    per_second = passes * _STEPS_PER_SECOND
    steps = np.arange(int(last / rate * per_second) + 1) * (rate / per_second)
    between = steps[(np.abs(steps - steps.round()) > 1e-3) & (steps < last - 1e-3)]
    return np.union1d([*np.arange(float(last)), last], between)


def last_frame(scene: bpy.types.Scene) -> int:
    """Return the last that the world clock reaches, counting from the scene's first."""
    rate = frames_per_second(scene)
    last = scene.frame_end - scene.frame_start + scene.liminal64.use_loop
    if last / rate > MAX_ANIMATION:
        raise TooLargeError(
            f"The scene's animation lasts {last / rate:.0f} s; the limit is {MAX_ANIMATION} s. "
            "Shorten the frame range."
        )
    return int(last)


def _sample_frames(scene: bpy.types.Scene) -> Array:
    """Return every whole frame and the frame of every step, counting from the scene's first."""
    last, rate = last_frame(scene), frames_per_second(scene)
    passes = _passes(last / rate * _STEPS_PER_SECOND) if scene.liminal64.use_loop else 1
    return frames_and_steps(last, rate, passes)


def _motion(frames: Array, samples: Mapping[float, _Sample]) -> Motion:
    """Gather one object's samples. Where it has none, it is hidden and lies still."""
    held = samples[min(samples)]._replace(visible=False)
    rows = []
    for frame in frames.tolist():
        rows.append(samples.get(frame, held))
        held = _Sample(rows[-1].local, False)
    locals_, visible, lenses, dynamic = zip(*rows, strict=True)
    return Motion(
        np.array(locals_),
        np.array(visible),
        np.array(lenses) if lenses[0] else None,
        np.array(dynamic) if len(set(dynamic)) > 1 else None,
    )


def _jumps(frames: Array, motion: Motion) -> Array:
    """Return the whole frames on which the object is suddenly elsewhere, or has another lens."""
    values = motion.locals.reshape(len(frames), -1)
    if motion.frames is not None:
        values = np.hstack([values, motion.frames[:, :4]])
    speeds = np.pad(np.abs(np.diff(values, axis=0)) / np.diff(frames)[:, None], ((1, 1), (0, 0)))
    sudden = speeds[1:-1] > _SUDDEN * np.maximum(speeds[:-2], speeds[2:]) + 0.01
    ends = frames[1:][sudden.any(axis=1)]
    return ends[ends % 1 == 0]


class _PlainTrack:
    """Samples an object that only its own channels move, with the least work on each frame."""

    def __init__(self, evaluated: bpy.types.Object, has_parent: bool) -> None:
        self._evaluated, self._original = evaluated, evaluated.original
        self._inverse = np.array(evaluated.matrix_parent_inverse) if has_parent else None
        self._bases: list[Matrix] = []
        self._visible: list[bool] = []

    @staticmethod
    def suits(obj: bpy.types.Object, model: Object) -> bool:
        return not (obj.rigid_body or model.camera) and _follows_plainly(obj, bool(model.parent))

    def record(self) -> None:
        self._bases.append(self._evaluated.matrix_basis.copy())
        self._visible.append(is_visible(self._original))

    def motion(self, order: Array) -> Motion:
        """`order` sorts the records by their frames."""
        numbers: list[float] = []
        for basis in self._bases:  # several times as fast as numpy's reading of a Matrix
            numbers += basis[0][:] + basis[1][:] + basis[2][:] + (0, 0, 0, 1)
        bases = np.array(numbers).reshape(-1, 4, 4)[order]
        locals_ = bases if self._inverse is None else self._inverse @ bases
        return Motion(locals_, np.array(self._visible)[order])


class Sampler:
    """Gives a `Motion` to each object and instance that may need one.

    `adopt` is given each instance that the first frame lacked, and may add it to `copies`.
    """

    def __init__(
        self,
        scene: bpy.types.Scene,
        depsgraph: bpy.types.Depsgraph,
        objects: Mapping[bpy.types.Object, Object],
        copies: Mapping[Key, Object],
        adopt: Callable[[Instance], None],
    ) -> None:
        self._scene, self._depsgraph = scene, depsgraph
        self._objects, self._copies, self._adopt = objects, copies, adopt
        self._instancers = {obj for obj, model in objects.items() if not model.portal}
        self._movers = {
            obj: model for obj, model in objects.items() if may_change(obj, bool(model.parent))
        }
        self._plain = {
            model: _PlainTrack(obj.evaluated_get(depsgraph), bool(model.parent))
            for obj, model in self._movers.items()
            if _PlainTrack.suits(obj, model)
        }
        self._visited: list[float] = []
        self._known: set[Key] = set()
        self._samples: dict[Object, dict[float, _Sample]] = {}
        self._simulated: set[bpy.types.Object] = set()
        self.frozen: set[bpy.types.Object] = set()
        """The bodies that stop being simulated without being animated."""

    def sample(self) -> Array:
        """Return the frames that were sampled, which are none if nothing changes."""
        first = self._instance_locals()
        self._known = set(first)
        with_copies = self._sources_change() or self._copies_change(first)
        if not self._movers and not with_copies:
            return np.zeros(0)
        frames = _sample_frames(self._scene)
        self._visit(frames, with_copies)
        self._gather(frames)
        # One more sample keeps a jump sharp at times between the steps, as in slow motion.
        sampled = (*self._plain, *self._samples)
        jumps = {frame for model in sampled for frame in _jumps(frames, model.motion)}
        if jumps:
            extra = np.array(sorted(jumps)) - _JUST_BEFORE
            self._visit(extra, with_copies)
            frames = np.union1d(frames, extra)
            self._gather(frames)
        return frames

    def _gather(self, frames: Array) -> None:
        for model, samples in self._samples.items():
            model.motion = _motion(frames, samples)
        order = np.unique(self._visited, return_index=True)[1]
        for model, track in self._plain.items():
            model.motion = track.motion(order)

    def _visit(self, frames: Array, with_copies: bool) -> None:
        self._simulated.clear()
        others = [(obj, model) for obj, model in self._movers.items() if model not in self._plain]
        for frame in frames.tolist():
            self._scene.frame_set(self._scene.frame_start + int(frame), subframe=frame % 1)
            self._visited.append(frame)
            for track in self._plain.values():
                track.record()
            for obj, model in others:
                evaluated = obj.evaluated_get(self._depsgraph)
                lens = camera_frame(evaluated, self._scene) if model.camera else None
                local = local_matrix(evaluated, bool(model.parent))
                dynamic = self._is_simulated(obj, model)
                if dynamic and not _follows_plainly(obj, bool(model.parent)):
                    local = self._last_local(model, frame)  # Blender has only the simulated one
                self._keep(model, frame, _Sample(local, is_visible(obj), lens, dynamic))
            for instance in instances(self._depsgraph, self._instancers) if with_copies else ():
                if instance.key not in self._known:
                    self._known.add(instance.key)
                    self._adopt(instance)
                if copy := self._copies.get(instance.key):
                    self._keep(copy, frame, _Sample(instance.local, True))
            remedy = "Shorten the frame range, or animate fewer objects and instances"
            count = len(self._plain) + len(self._samples)
            require(count * len(frames), MAX_POSES, "poses to sample", remedy)

    def _is_simulated(self, obj: bpy.types.Object, model: Object) -> bool:
        if is_dynamic(obj) and not (model.portal or model.physics.is_player):
            self._simulated.add(obj)
            return True
        if obj in self._simulated and not obj.rigid_body.kinematic:
            self.frozen.add(obj)
        return False

    def _last_local(self, model: Object, frame: float) -> Array:
        samples = self._samples.get(model, {})
        earlier = next((each for each in reversed(samples) if each < frame), None)
        return model.local if earlier is None else samples[earlier].local

    def _keep(self, model: Object, frame: float, sample: _Sample) -> None:
        self._samples.setdefault(model, {})[frame] = sample

    def _instance_locals(self) -> dict[Key, Array]:
        return {each.key: each.local for each in instances(self._depsgraph, self._instancers)}

    def _sources_change(self) -> bool:
        """Say whether anything is animated that a collection, or vertices or faces, may copy."""
        pending, seen = list(self._instancers), set(self._instancers)
        while pending:
            obj = pending.pop()
            if obj.instance_type == "NONE":
                continue
            collection = obj.instance_collection if obj.instance_type == "COLLECTION" else None
            sources = set(collection.all_objects if collection else obj.children)
            if any(_moves(source) for source in sources):
                return True
            pending += sources - seen
            seen |= sources
        return False

    def _copies_change(self, first: Mapping[Key, Array]) -> bool:
        """Look at a few frames, since nodes and particles do not say if they depend on time."""
        makers = {copy.parent for copy in self._copies.values()}
        if not any(
            modifier.type in _INSTANCING or model in makers
            for obj, model in self._objects.items()
            for modifier in obj.modifiers
        ):
            return False
        start, end = self._scene.frame_start, self._scene.frame_end
        for part in PROBES:
            go_to_frame(self._scene, round(start + part * (end - start)))
            now = self._instance_locals()
            if now.keys() != first.keys() or not np.allclose(
                [now[key] for key in first], list(first.values()), atol=1e-5
            ):
                return True
        return False
