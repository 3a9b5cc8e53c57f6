"""Chooses one bone for each vertex: the one that keeps it nearest to where Blender puts it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
from bpy.types import ArmatureModifier, Object

from ...addon.problems import Problem
from ..model.rigs import Rig, Skin
from ..model.scene import Array, Mesh, transformed
from .bones import Recording
from .coverage.objects import WARPING
from .coverage.rows import changing_paths
from .unkeyed import is_animated

_CANDIDATES = 4  # of a vertex's heaviest bones
_NOTICEABLE, _FAR = 0.05, 0.15  # of the character's size
_LIGHTER = 1.001  # how much a bone's misses count, against those of the next heavier one


def _weights(evaluated: Object, armature: Object, rig: Rig) -> tuple[Array, Array]:
    """Return each vertex's heaviest bones, and their shares. One with none has the still bone."""
    numbers = {name: number for number, name in enumerate(rig.names)}
    deforming = {bone.name for bone in armature.data.bones if bone.use_deform}
    of_group = {g.index: numbers[g.name] for g in evaluated.vertex_groups if g.name in deforming}
    rows = []
    for vertex in evaluated.data.vertices:
        own = [(g.weight, of_group[g.group]) for g in vertex.groups if g.group in of_group]
        own = sorted((each for each in own if each[0] > 0), reverse=True) or [(1, numbers[""])]
        rows.append((own + [(0, own[0][1])] * _CANDIDATES)[:_CANDIDATES])
    weights, bones = np.array(rows).transpose(2, 0, 1)
    return bones.astype(int), weights / weights.sum(axis=1, keepdims=True)


def _moved(matrices: Array, points: Array) -> Array:
    """Each point has a matrix of its own."""
    return np.einsum("vij,vj->vi", matrices[:, :3, :3], points) + matrices[:, :3, 3]


class SkinFitter:
    """Fits one mesh, which is given at rest."""

    def __init__(
        self, evaluated: Object, modifier: ArmatureModifier, rig: Rig, rest: Mesh, to_rig: Array
    ) -> None:
        self._rig, self._rest, self._to_rig = rig, rest, to_rig
        self._positions = transformed(to_rig, rest.positions)
        self._weighted, self._weights = _weights(evaluated, modifier.object, rig)
        self._source, self._modifier = evaluated.original, modifier
        self.miss = 0.0
        """The furthest that a vertex gets from where Blender has it, in the rig's space."""

    def _candidates(self) -> Array:
        """Return a row of bones for each choice. Envelopes and masks give no weights to go by."""
        modifier, count = self._modifier, len(self._rig.names)
        others = [count - 1] * bool(modifier.vertex_group or not modifier.use_vertex_groups)
        others = list(range(count)) if modifier.use_bone_envelopes else others
        return np.vstack([self._weighted.T, *(np.full(len(self._weighted), n) for n in others)])

    def _shapes(self, recordings: Sequence[Recording]) -> Iterator[tuple[Array, Array]]:
        """Yield what each bone does to the mesh at rest, and where Blender has the vertices."""
        unposed = np.linalg.inv(self._rig.rests)
        for recording in recordings:
            for number, shape in recording.shapes[self._source].items():
                moves = recording.poses.matrices[number] @ unposed
                if len(shape) == len(self._positions):
                    yield moves, transformed(self._to_rig, shape)
                else:  # a later modifier makes other vertices in each pose
                    blend = np.einsum("vk,vkij->vij", self._weights, moves[self._weighted])
                    yield moves, _moved(blend, self._positions)

    def _anchored(self, candidates: Array, recordings: Sequence[Recording]) -> Array:
        """Return where each vertex must rest, for each choice to put it right in the first pose."""
        moves, wanted = next(self._shapes(recordings))
        undo = np.linalg.pinv(np.nan_to_num(moves[:, :3, :3]), rcond=1e-3)
        misses = (
            (b, np.nan_to_num(wanted - _moved(moves[b], self._positions))) for b in candidates
        )
        return self._positions + np.array([np.einsum("vij,vj->vi", undo[b], m) for b, m in misses])

    def fit(self, recordings: Sequence[Recording], frozen: Mesh) -> Mesh:
        """Return the mesh with its skin, in the first pose of the first recording."""
        candidates = self._candidates()
        rests = self._anchored(candidates, recordings)
        total, worst = np.zeros(candidates.shape), np.zeros(candidates.shape)
        for moves, wanted in self._shapes(recordings):
            placed = np.array(
                [_moved(moves[b], at) for b, at in zip(candidates, rests, strict=True)]
            )
            squares = np.nan_to_num(((placed - wanted) ** 2).sum(axis=2))
            total += squares
            worst = np.maximum(worst, squares)
        noise = (1e-4 * np.ptp(self._positions, axis=0).max()) ** 2
        handicaps = _LIGHTER ** np.arange(len(candidates))[:, None]
        choice = ((total + noise) * handicaps).argmin(axis=0), np.arange(candidates.shape[1])
        bones, self.miss = candidates[choice], float(np.sqrt(worst[choice].max()))
        first = recordings[0].poses.matrices[0] @ np.linalg.inv(self._rig.rests)
        posed = transformed(np.linalg.pinv(self._to_rig), _moved(first[bones], rests[choice]))
        skin = Skin(self._rig, self._to_rig, rests[choice], bones, frozen)
        name = self._source.name
        return replace(self._rest, name=name, positions=posed.astype(np.float32), skin=skin)


def rival_of(modifier: ArmatureModifier) -> str:
    """Name what moves the mesh apart from the armature, if anything may."""
    obj = modifier.id_data
    if is_animated(obj.data.shape_keys):
        return "shape keys"
    for each in obj.modifiers[obj.modifiers.find(modifier.name) + 1 :]:
        if each.show_viewport and each.type == "MIRROR":
            return "Mirror modifier, which is below the armature"
    for each in obj.modifiers:
        if each.show_viewport and each.type in WARPING:
            return f'modifier "{each.name}"'
    rides = obj.parent == modifier.object and not is_animated(obj)
    return "" if rides or not _moves(obj, modifier.object) else "motion against the armature"


def _moves(*objects: Object) -> bool:
    paths = (path for obj in objects for path in changing_paths(obj))
    return any(path.startswith(("location", "rotation", "scale")) for path in paths)


def far_misses(
    misses: dict[Mesh, tuple[float, str]], scale: float
) -> Iterator[tuple[Mesh, Problem]]:
    """Judge the skins of one rig, whose space has `scale` metres to the unit.

    Each has its miss, and its `rival_of`.
    """
    points = np.vstack([mesh.skin.positions for mesh in misses])
    size = np.linalg.norm(np.ptp(points, axis=0))
    for mesh, (miss, rival) in misses.items():
        if miss > _NOTICEABLE * size:
            remedy = (
                f"That leaves out its {rival}: use a bone instead."
                if rival
                else "Sharpen its weights there, or add a bone."
            )
            message = (
                f'Part of "{mesh.name}" gets {miss * scale:.2f} m from where Blender shows it, '
                f"since the console moves each vertex with one bone alone. {remedy}"
            )
            yield mesh, Problem("WARNING" if miss > _FAR * size else "NOTE", message)
