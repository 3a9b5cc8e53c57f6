"""Finds exits that lie partly under a floor or in a wall, where nothing can come out.

Each portal's opening is tried at a grid of points just in front of it. An exit is at fault where it
is buried and its entry is not, so an arch whose two ends are sunk alike is fine.
"""

from collections.abc import Iterator
from functools import cache

import numpy as np
from mathutils import Vector
from mathutils.bvhtree import BVHTree

from ...addon.problems import Problem
from ..model.scene import Array, Object, Scene, transformed

_GRID = 16
_SKIN = 0.011  # of the narrower side: a portal may be sunk into its wall by a hundredth
_DEPTH = 0.25  # likewise: how far ahead the inside of a wall is looked for
_TOLERATED = 0.03  # of the opening


def _is_fixed_scenery(obj: Object) -> bool:
    if not (obj.mesh and obj.physics) or obj.physics.collision in {"NONE", "TRIGGER"}:
        return False
    is_solid = not obj.hidden or obj.physics.is_passive or obj.physics.collision == "ALWAYS"
    return is_solid and _is_still(obj)


def _is_still(obj: Object | None) -> bool:
    while obj:
        is_keyed = obj.motion and (np.ptp(obj.motion.locals, axis=0).any() or obj.switches_body)
        if is_keyed or obj.constraints or (obj.physics and obj.physics.is_free):
            return False
        obj = obj.parent
    return True


def _reaches(points: Array, half: Array) -> Array:
    """Say which sets of points have a box that meets the one of size `2 * half` at the origin."""
    return ((points.min(axis=-2) <= half) & (points.max(axis=-2) >= -half)).all(axis=-1)


def _surroundings(
    end: Object, half: Array, scenery: list[Object], boxes: Array
) -> Iterator[tuple[Object, BVHTree]]:
    """Yield the scenery near a portal, with its triangles in the portal's space."""
    inverse = np.linalg.pinv(end.world)
    for number in np.flatnonzero(_reaches(transformed(inverse, boxes), half)):
        obj = scenery[number]
        matrix = inverse @ obj.world
        corners = transformed(matrix, obj.mesh.positions[obj.mesh.triangles])
        corners = corners[_reaches(corners, half)][:, :: -1 if np.linalg.det(matrix) < 0 else 1]
        if len(corners):
            faces = np.arange(3 * len(corners)).reshape(-1, 3).tolist()
            yield obj, BVHTree.FromPolygons(corners.reshape(-1, 3).tolist(), faces)


def _is_buried(point: Vector, depth: float, tree: BVHTree) -> bool:
    """Either a face cuts the point off from the opening's middle, or it is inside a solid."""
    middle = Vector((0, point.y, 0))
    if tree.ray_cast(middle, point - middle, (point - middle).length)[0] is not None:
        return True
    normal = tree.ray_cast(point, Vector((0, -1, 0)), depth)[1]
    return normal is not None and normal.y < 0


def _burial(end: Object, scenery: list[Object], boxes: Array) -> dict[tuple[int, int], Object]:
    """Return what buries each cell of the opening, by column and row."""
    portal = end.portal
    narrower = min(portal.width, portal.height)
    half = np.array([portal.width / 2, (_SKIN + _DEPTH) * narrower, portal.height / 2])
    steps = (np.arange(_GRID) + 0.5) / _GRID * 2 - 1
    points = {
        (column, row): Vector((x * half[0], -_SKIN * narrower, z * half[2]))
        for column, x in enumerate(steps)
        for row, z in enumerate(steps)
        if not portal.ellipse or x * x + z * z < 1
    }
    return {
        cell: obj
        for obj, tree in _surroundings(end, half, scenery, boxes)
        for cell, point in points.items()
        if _is_buried(point, _DEPTH * narrower, tree)
    }


def problems(scene: Scene) -> Iterator[Problem]:
    entries = [obj for obj in scene.objects if obj.portal and obj.portal.partner]
    scenery = [obj for obj in scene.objects if _is_fixed_scenery(obj)] if entries else []
    if not scenery:
        return
    boxes = np.array([obj.corners() for obj in scenery])
    burial = cache(lambda end: _burial(end, scenery, boxes))
    for entry in entries:
        leave = entry.portal.partner
        if entry.portal.exit_only or leave.hidden or not _is_still(leave):
            continue
        if not np.isfinite([entry.world, leave.world]).all():
            continue  # which is an error of its own
        closed = {(_GRID - 1 - column, row) for column, row in burial(entry)}
        causes = [obj for cell, obj in burial(leave).items() if cell not in closed]
        if len(causes) > _TOLERATED * _GRID**2:
            cause = max(causes, key=causes.count).selectable_name
            message = (
                f'The exit "{leave.name}" is partly under or inside "{cause}", so what goes into '
                f'"{entry.name}" cannot come out there. Move it clear, or make the pair smaller.'
            )
            yield Problem("WARNING", message, leave.name)
