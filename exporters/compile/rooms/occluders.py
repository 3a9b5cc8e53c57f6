"""Finds the large, flat, opaque and unmoving faces of a scene, however they are cut up."""

from collections.abc import Sequence
from math import hypot

import numpy as np

from ...model.material import Material
from ...model.scene import Array, Mesh, Object, transformed
from ...model.topology import area_vectors

THICKNESS = 0.002
"""Metres by which faces may miss a plane and still be in it."""

FACE = np.dtype(
    [
        ("corners", float, (3, 3)),  # anticlockwise about the plane's normal
        ("plane", float, 4),
        ("looks_front", bool),  # its own normal is the plane's
        ("hides", bool, 2),  # from an eye in front of the plane, and from one behind
    ]
)

_LEAST_AREA = 4.0  # square metres of connected faces in one plane
_LEAST_SIDE = 1 / 24  # or a square with this much of a small level's diagonal for its side
_NEAR = 1 / 40  # of that square's side; corners this near each other connect their faces
_PARALLEL = 1e-3
_DIRECTIONS = 256  # along X and along Y, among which normals are first counted
_MOST_PLANES = 2048
_HEMISPHERE = (0.5377, 0.2913, 0.7912)  # toward which planes' normals are turned; no wall is on it


def is_opaque(material: Material) -> bool:
    return not (material.blended or material.alpha_threshold or material.decal)


def _opaque_faces(mesh: Mesh) -> tuple[Array, Array]:
    """Return triangles' corners, and whether each is drawn from its front and from its back."""
    surfaces = [surface for surface in mesh.surfaces if is_opaque(surface.material)]
    vertices = np.concatenate([np.zeros((0, 3), int), *(each.vertices for each in surfaces)])
    sides = [(not each.material.cull_front, not each.material.cull_back) for each in surfaces]
    counts = [len(each.vertices) for each in surfaces]
    points = mesh.positions.take(vertices.ravel(), axis=0).astype(float)
    return points, np.array(sides, bool).reshape(-1, 2).repeat(counts, axis=0)


def _subgroups(groups: Array, values: Array, gap: float) -> Array:
    """Part each group wherever its sorted values have a gap, and number the groups afresh."""
    keys = groups * (np.ptp(values) + 2 * gap) + values
    order = keys.argsort()
    numbers = np.empty_like(groups)
    numbers[order] = np.concatenate([[0], (np.diff(keys[order]) > gap).cumsum()])
    return numbers


def _largest(groups: Array, areas: Array) -> Array:
    """Return, for each triangle, the largest one of its group."""
    most, largest = np.zeros(len(areas)), np.zeros_like(groups)
    np.maximum.at(most, groups, areas)
    rows = np.flatnonzero(areas == most[groups])
    np.maximum.at(largest, groups[rows], rows)
    return largest[groups]


def _in_common_directions(normals: Array, areas: Array, least_area: float) -> Array:
    """Return the triangles that face nearly as enough others do. Most curved ones do not."""
    x, y = ((normals[:, :2].T + 1) * (_DIRECTIONS / 2 - 2) + 2).astype(int)
    bins = x * _DIRECTIONS + y
    totals = np.bincount(bins, areas, _DIRECTIONS**2)
    around = (totals[bins + i * _DIRECTIONS + j] for i in (-1, 0, 1) for j in (-1, 0, 1))
    return np.flatnonzero(sum(around) >= least_area)


def _planes(corners: Array, normals: Array, areas: Array) -> tuple[Array, Array]:
    """Return the number of each triangle's plane, and that plane."""
    groups = np.zeros(len(areas), np.int64)
    for axis in (0, 1, 2, 0):
        groups = _subgroups(groups, normals[:, axis], _PARALLEL)
    heights = np.einsum("ij,ij->i", corners[:, 0], normals[_largest(groups, areas)])
    groups = _subgroups(groups, heights, THICKNESS / 2)
    planes = np.column_stack([normals, -np.einsum("ij,ij->i", corners[:, 0], normals)])
    return groups, planes[_largest(groups, areas)]


def _patches(corners: Array, sheets: Array, near: float) -> Array:
    """Return a number that is the same for the connected triangles of one sheet."""
    places = np.floor(corners.reshape(-1, 3) / near + 0.37).astype(np.int64)
    keys = np.column_stack([sheets.repeat(3), places])
    order = np.lexsort(keys.T)
    same = (np.diff(keys[order], axis=0) == 0).all(axis=1)
    ends = order[:-1][same] // 3, order[1:][same] // 3
    roots = np.arange(len(corners))
    while (roots[ends[0]] != roots[ends[1]]).any():
        a, b = roots[ends[0]], roots[ends[1]]
        np.minimum.at(roots, np.maximum(a, b), np.minimum(a, b))
        while (roots[roots] != roots).any():
            roots = roots[roots]
    return roots


def _in_large_patches(corners: Array, sheets: Array, areas: Array, least_area: float) -> Array:
    """Whether each triangle is in a large patch, or beside one as a lintel is."""
    near = _NEAR * least_area**0.5
    patches = _patches(corners, sheets, near)
    is_large = np.bincount(patches, areas, len(areas))[patches] >= least_area
    lows, highs = corners.min(axis=1), corners.max(axis=1)
    for sheet in np.intersect1d(sheets[is_large], sheets[~is_large]):
        large, small = (np.flatnonzero((sheets == sheet) & (is_large == x)) for x in (True, False))
        touches = np.zeros(len(small), bool)
        for some in np.array_split(large, 1 + len(large) * len(small) // 100_000):
            gaps = np.maximum(lows[small, None] - highs[some], lows[some] - highs[small, None])
            touches |= (gaps.max(axis=2, initial=-np.inf) < near).any(axis=1)
        is_large[small] = np.isin(patches[small], patches[small[touches]])
    return is_large


def least_area_for(points: Array) -> float:
    """Return the area from which faces are worth cutting along, in a level round these points."""
    return min(_LEAST_AREA, (_LEAST_SIDE * hypot(*map(np.ptp, points.T))) ** 2)


def find(objects: Sequence[Object]) -> tuple[Array, Array]:
    """Return FACEs, in an order that only they decide, and the place of each one's object."""
    by_mesh = {mesh: _opaque_faces(mesh) for mesh in {obj.mesh for obj in objects} if mesh}
    parts = [by_mesh[obj.mesh] for obj in objects if obj.mesh]
    owners = np.arange(len(parts)).repeat([len(sides) for _, sides in parts])
    if not len(owners):
        return np.zeros(0, FACE), owners
    worlds = np.array([obj.world for obj in objects], float)
    points = np.concatenate([transformed(m, p) for m, (p, _) in zip(worlds, parts, strict=True)])
    corners, sides = points.reshape(-1, 3, 3), np.concatenate([sides for _, sides in parts])
    normals = area_vectors(corners)
    areas = np.linalg.norm(normals, axis=1) / 2
    is_turned = normals @ _HEMISPHERE < 0
    normals *= (np.where(is_turned, -0.5, 0.5) / areas.clip(1e-20))[:, None]

    least_area = least_area_for(points)
    common = _in_common_directions(normals, areas, least_area)
    if not len(common):
        return np.zeros(0, FACE), owners[:0]
    corners, normals, areas, sides = corners[common], normals[common], areas[common], sides[common]
    is_turned, owners = is_turned[common], owners[common]
    looks_front = is_turned == (np.linalg.det(worlds[:, :3, :3]) < 0)[owners]
    numbers, planes = _planes(corners, normals, areas)
    misses = np.abs(np.einsum("ikj,ij->ik", corners, planes[:, :3]) + planes[:, 3:]).max(axis=1)
    areas[misses > THICKNESS] = 0
    totals = np.bincount(numbers, areas)
    cutoff = max(least_area, np.sort(totals)[-_MOST_PLANES:][0])
    rows = np.flatnonzero((totals[numbers] >= cutoff) & (areas > 0))
    sheets = 2 * numbers[rows] + looks_front[rows]
    rows = rows[_in_large_patches(corners[rows], sheets, areas[rows], least_area)]
    rows = rows[np.lexsort([*corners[rows].reshape(-1, 9).T, *planes[rows].T])]

    faces = np.zeros(len(rows), FACE)
    faces["corners"] = np.where(is_turned[rows, None, None], corners[rows, ::-1], corners[rows])
    faces["plane"], faces["looks_front"] = planes[rows], looks_front[rows]
    faces["hides"] = np.where(looks_front[rows, None], sides[rows], sides[rows, ::-1])
    return faces, owners[rows]
