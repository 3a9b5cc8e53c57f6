"""The bones that the game keeps of a rig, and where each is in its parent's space."""

from collections.abc import Collection, Sequence

import numpy as np

from ...model.rigs import Poses, Rig, Skin
from ...model.scene import Array
from ..transforms import POSITION, SHEAR, placements

_REACH = 2048  # of a posed vertex from the middle of its pose, in steps; see n64/skins.h
_LONGEST = 32000  # of a stored coordinate
_BLENDING = 1.1  # how far a blend of poses may reach, over how far the poses do
_SLANT = 2e-3  # a shear that does not show
_FLAT = 1e-3  # a scale too small to undo


class Skeleton:
    """A bone's parent is its nearest ancestor that is kept, and under which it never shears."""

    def __init__(
        self, rig: Rig, used: Collection[int], sockets: Collection[int], skins: Sequence[Skin]
    ) -> None:
        self._rig = rig
        self.kept = sorted(used, key=lambda bone: [*self._ancestors(bone)[::-1], bone])
        """The rig's number of each bone here. Parents come first."""
        self.numbers = {bone: number for number, bone in enumerate(self.kept)}
        self._all = np.concatenate([each.matrices[:, self.kept] for each in rig.motions])
        self._all = self._all.astype(float)
        self.parents: list[int | None] = []
        self._locals = np.stack([self._adopt(number) for number in range(len(self.kept))], axis=1)
        self.bears_socket = np.isin(self.kept, list(sockets))
        self._measure(skins)
        for number, parent in reversed(list(enumerate(self.parents))):
            if parent is not None:
                self.bears_socket[parent] |= self.bears_socket[number]
                apart = self._all[:, number, :3, 3] - self._all[:, parent, :3, 3]
                further = np.linalg.norm(apart, axis=1).max() + self.reaches[number]
                self.reaches[parent] = max(self.reaches[parent], further)

    def _ancestors(self, bone: int) -> list[int]:
        parent = self._rig.parents[bone]
        return [] if parent is None else [parent, *self._ancestors(parent)]

    def _adopt(self, number: int) -> Array:
        """Give a bone its parent, and return its placements there."""
        own, tried = self._all[:, number], []
        above = (self.numbers[b] for b in self._ancestors(self.kept[number]) if b in self.numbers)
        for parent in (*above, None):
            if parent is not None and np.abs(np.linalg.det(self._all[:, parent])).min() < _FLAT**3:
                continue
            parts = placements(
                own if parent is None else np.linalg.solve(self._all[:, parent], own)
            )
            tried.append((np.abs(parts[:, SHEAR]).max(), parent, parts))
            if tried[-1][0] < _SLANT:
                break
        _, parent, parts = min(tried, key=lambda each: each[0])
        self.parents.append(parent)
        return parts

    def _measure(self, skins: Sequence[Skin]) -> None:
        count = len(self.kept)
        self.centers, self.radii = np.zeros((count, 3)), np.zeros(count)
        self.scales = np.linalg.norm(self._all[..., :3, :3], axis=2).max(axis=(0, 2))
        """The most that each bone is scaled by, in the rig's space."""
        bones = np.concatenate([np.zeros(0, int), *(skin.bones for skin in skins)])
        points = np.concatenate([np.zeros((0, 3)), *(skin.positions for skin in skins)])
        points, longest = self.in_bones(points, bones), 0.0
        for number, bone in enumerate(self.kept):
            if len(own := points[bones == bone]):
                self.centers[number] = (own.min(axis=0) + own.max(axis=0)) / 2
                radius = np.linalg.norm(own - self.centers[number], axis=1).max()
                self.radii[number] = max(radius * self.scales[number], 1e-6)
                longest = max(longest, np.abs(own).max())
        self.reaches = np.linalg.norm(self.centers, axis=1) * self.scales + self.radii
        """How far from each bone's head is anything that it moves."""
        shown = self.radii > 0 if self.radii.any() else np.ones(count, bool)
        matrices, radii = self._all[:, shown], self.radii[shown, None]
        centers = np.einsum("fbij,bj->fbi", matrices[..., :3, :3], self.centers[shown])
        centers += matrices[..., :3, 3]
        low, high = (centers - radii).min(axis=1), (centers + radii).max(axis=1)
        self._boxes = np.stack([(low + high) / 2, (high - low) / 2], axis=1)
        self.size = max(float(np.linalg.norm(high - low, axis=1).max()), 1e-3)
        """Across the largest pose."""
        self.step = max(self.size / 2 / _REACH, longest / _LONGEST)
        self.center = (low.min(axis=0) + high.max(axis=0)) / 2
        distances = np.linalg.norm(centers - self.center, axis=2)
        self.radius = float((distances + radii[:, 0]).max()) * _BLENDING
        """Of a sphere round every pose."""

    def in_bones(self, points: Array, bones: Array, is_direction: bool = False) -> Array:
        """Return points of the rig at rest, each in the space of its own bone of the rig."""
        into = np.linalg.inv(self._rig.rests)[bones]
        turned = np.einsum("...ij,...j->...i", into[..., :3, :3], points)
        return turned if is_direction else turned + into[..., :3, 3]

    def _frames_of(self, poses: Poses) -> slice:
        earlier = self._rig.motions[: self._rig.motions.index(poses)]
        first = sum(len(each.frames) for each in earlier)
        return slice(first, first + len(poses.frames))

    def placements(self, poses: Poses) -> Array:
        """Return the placement of each bone in its parent's space, by frame and then by bone."""
        return self._locals[self._frames_of(poses)]

    def boxes(self, poses: Poses) -> Array:
        """Return, by frame, the middle and the half of a box round the skins."""
        return self._boxes[self._frames_of(poses)]

    def usual_positions(self) -> Array:
        return np.median(self._locals[..., POSITION], axis=0)
