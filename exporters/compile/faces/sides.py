"""Finds the sides from which two-sided faces can be seen.

The console lights a vertex by its one normal, so a face that shows both its sides is stored twice.
Few need that. A closed island shows its inside only to an eye within it. For an open one, the solid
angles under which an eye sees its two sides tell: they are equal where the outside covers the
inside, and the inside's is greater by as much as shows through openings.
"""

from collections.abc import Sequence
from functools import cached_property
from itertools import product

import numpy as np

from ...model.scene import Array, Object, Scene, transformed
from ...model.topology import ENCLOSED, solid_angles
from .shape import BACK, FRONT, Shape

_OPENING = 0.15  # the share of an island's outline through which its inside must show
_COVERED = 0.5  # the share beyond which its outside is taken to be behind its inside
_LARGE = 512  # triangles, from which an open room is too costly to store twice on a guess
_STOREY = 1.5  # metres of room under an island, from which it may be seen from below
_RAISED = 0.3  # the sine of the lowest angle from which anything else is seen
_MOST_USERS = 4
_MOST_EYES = 24
_ROUND = np.array([each for each in product((-1, 0, 1), repeat=3) if np.abs(each).sum() in (1, 3)])
_ROUND = 1.3 * _ROUND / np.linalg.norm(_ROUND, axis=1, keepdims=True)


def _path(obj: Object) -> Array:
    """Return its world matrix on each sampled frame, or just one."""
    if obj.constraints or (obj.parent is None and obj.motion is None):
        return obj.world[None]
    own = obj.motion.locals if obj.motion else obj.local[None]
    return _path(obj.parent) @ own if obj.parent else own


def _spread(points: Array, most: int) -> Array:
    return points[:: len(points) // most + 1]


def _eyes(scene: Scene) -> Array:
    """Return the places from which the scene is known to be seen."""
    eyes = []
    places = set(scene.places())
    for obj in scene.objects:
        player = obj.physics and obj.physics.player
        if player:
            eyes.append(obj.world[None, :3, 3] + (0, 0, player.height - player.radius))
        elif obj.portal:
            eyes.append(transformed(obj.world, np.array([(0, -obj.portal.height / 20, 0)])))
        elif obj.camera:
            eyes.append(_spread(_path(obj)[:, :3, 3], _MOST_EYES))
        elif obj in places:
            eyes.append(obj.world[None, :3, 3] + (0, 0, 0.1))
    return np.concatenate(eyes)


class SideFinder:
    def __init__(self, scene: Scene) -> None:
        self._eyes = _eyes(scene)
        self._scene = scene

    def find(self, shape: Shape, users: Sequence[Object]) -> Array:
        """Say for each side of each triangle whether it may be seen."""
        count, outsides = len(shape.sizes), shape.outsides
        inverses = np.linalg.pinv(np.array([user.world for user in users]))
        eyes = self._eyes @ inverses[:, :3, :3].transpose(0, 2, 1) + inverses[:, None, :3, 3]
        is_near = ((eyes >= shape.mesh.corners[0]) & (eyes <= shape.mesh.corners[-1])).all(axis=2)
        outside, inside = np.ones(count, bool), np.zeros(count, bool)
        if any(user.follows_camera for user in users):
            inside[:] = True
        elif is_near.any() or not shape.is_closed.all():
            near, far = eyes[is_near], eyes[:_MOST_USERS][~is_near[:_MOST_USERS]]
            chosen = np.concatenate([near[: 8 * _MOST_EYES], _spread(far, _MOST_EYES)])
            outside, inside = self._look(shape, users, chosen, inverses[:_MOST_USERS, :3, 2])
        is_clear = shape.having(lambda m: m.blended or m.alpha_threshold > 0)
        shows_through = (np.bincount(shape.islands, is_clear) > 0) & ~shape.is_flat
        outside, inside = outside | shows_through, inside | shows_through
        front = np.where(outsides == FRONT, outside, inside)
        back = np.where(outsides == BACK, outside, inside)
        return np.column_stack([front | ~back, back])[shape.islands]

    def _look(
        self, shape: Shape, users: Sequence[Object], eyes: Array, ups: Array
    ) -> tuple[Array, Array]:
        """Say for each island whether its outside may be seen, and whether its inside may."""
        turns = np.where(shape.outsides == FRONT, 1, -1)[shape.islands]

        def view(places: Array) -> Array:
            angles = turns * solid_angles(shape.points - places)
            inner, outer = (np.bincount(shape.islands, a.clip(0)) for a in (angles, -angles))
            excess, whole = inner - outer, np.maximum(inner, outer)
            sees_outside = (outer > 1e-9) & (excess < _COVERED * whole)
            return np.array([sees_outside, excess > _OPENING * whole + 1e-9, excess > ENCLOSED])

        views = np.array([view(eye) for eye in eyes])
        is_still = all(user.is_still for user in users)
        holds_all = views[:, 2].all(axis=0) & (shape.is_closed | (shape.sizes >= _LARGE)) & is_still
        seen = views[:, :2].any(axis=0)
        seen[0] |= shape.is_closed & ~holds_all
        if (is_guessed := ~holds_all & ~shape.is_closed).any():
            low, high = shape.boxes
            radii = np.linalg.norm(high - low, axis=1, keepdims=True) / 2
            is_aloft = self._is_aloft(shape, users) if is_still else np.ones(len(low), bool)
            for direction in _ROUND:
                is_above = (ups @ direction > _RAISED * np.linalg.norm(ups, axis=1)).any()
                if (chosen := is_guessed & (is_aloft | is_above)).any():
                    places = ((low + high) / 2 + direction * radii)[shape.islands, None]
                    seen |= view(places)[:2] & chosen
        return seen[0], seen[1]

    def _is_aloft(self, shape: Shape, users: Sequence[Object]) -> Array:
        """Say for each island whether there is room to get under it."""
        low, high = shape.boxes
        rows = np.array([user.world[2] for user in users[:_MOST_USERS]])
        bottoms = np.minimum(low[:, None] * rows[:, :3], high[:, None] * rows[:, :3]).sum(axis=2)
        return (bottoms + rows[:, 3] > self._bottom + _STOREY).any(axis=1)

    @cached_property
    def _bottom(self) -> float:
        standing = (obj for obj in self._scene.objects if obj.mesh and obj.is_still)
        return min(obj.corners()[:, 2].min() for obj in standing)
