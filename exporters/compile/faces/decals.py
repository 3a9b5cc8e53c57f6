"""Finds the faces that lie just off others, as a poster does off a wall.

The console's depth buffer cannot part the two from a few metres on, so the back ends draw such a
face a little nearer than it is. A ray from each face looks for a parallel one close behind it.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from mathutils.bvhtree import BVHTree

from ...model.material import MAX_LAYER, UNSEEN
from ...model.scene import Array, Mesh, Object, transformed
from ...model.topology import area_vectors
from .shape import BACK, FRONT, Shape

_GAP = 0.06  # metres, and a hundredth of the face's size more
_WIDEST_GAP = 0.25
_THICKEST = 0.12  # metres of a solid, behind its face; more is a wall's end and no plaque
_WALL = 2.0  # square metres, from which it is no decal for overlapping another's end
_LEAST_BORNE = 0.25  # the share of such a face that must lie on others
_NARROWEST = 1 / 8  # a bearer's outline over a decal's; that of a wall's end is less
_PARALLEL = 0.95  # the cosine between the two
_SHRINK = 2.5e-4  # metres by which solids are made smaller, to part those that touch
_FEW = 64  # triangles, up to which an island's corners are tried beside their middles
_PLACES = np.array([(1, 1, 1), (28, 1, 1), (1, 28, 1), (1, 1, 28)]) / np.c_[[3, 30, 30, 30]]
_MOST_TRIANGLES = 100_000  # of the objects that are looked at, largest first
_MOST_RAYS = 40_000
_MOST_HITS = 4  # along one ray


@dataclass(frozen=True)
class Layers:
    """Each array has a row for each triangle of a mesh, and a column for each side."""

    heights: Array
    """How many faces that side lies on."""
    is_covered: Array
    """It faces what the other side lies on, wherever the mesh is used."""


class _Triangles:
    """Those of many objects, in world space."""

    def __init__(self, placed: Sequence[tuple[Object, Shape]], seen: Mapping[Mesh, Array]) -> None:
        objects, shapes = zip(*placed, strict=True)
        facts = {shape: self._facts(shape, seen[shape.mesh]) for shape in set(shapes)}
        counts = [len(shape.points) for shape in shapes]
        self.starts = np.cumsum([0, *counts])
        columns = zip(*(facts[shape] for shape in shapes), strict=True)
        islands, self.is_closed, self.seen, self.may_rise, self.may_bear, self.hides = map(
            np.concatenate, columns
        )
        firsts = np.cumsum([0, *(len(shape.sizes) for shape in shapes[:-1])])
        self.islands = islands + firsts.repeat(counts)
        self.is_still = np.repeat([obj.is_still for obj in objects], counts)
        points = np.concatenate([transformed(obj.world, shape.points) for obj, shape in placed])
        turns = np.sign(np.linalg.det([obj.world[:3, :3] for obj in objects])).repeat(counts)
        vectors = area_vectors(points) * turns[:, None]
        self.areas = np.linalg.norm(vectors, axis=1) / 2
        self.normals = vectors / (2 * self.areas).clip(1e-30)[:, None]
        self.island_areas = np.bincount(self.islands, self.areas)[self.islands]
        self.outlines = self._outlines()
        middles = points.mean(axis=1)
        sums = np.array([np.bincount(self.islands, each * self.areas) for each in middles.T]).T
        centers = sums[self.islands] / self.island_areas.clip(1e-30)[:, None]
        depths = 2 * np.abs(((middles - centers) * self.normals).sum(axis=1))
        self.may_rise &= ~self.is_closed | (depths <= _THICKEST)
        outward = self.seen[:, FRONT] * 1.0 - self.seen[:, BACK]
        self.points = (
            points - (self.normals * (_SHRINK * outward * self.is_closed)[:, None])[:, None]
        )

    def _outlines(self) -> Array:
        """Return about how large each triangle's island looks from straight before the triangle."""
        products = (self.normals[:, :, None] * self.normals[:, None]).reshape(-1, 9).T
        facing = sum(np.bincount(self.islands, self.areas * p)[self.islands] * p for p in products)
        return facing / (1 + self.is_closed)

    @staticmethod
    def _facts(shape: Shape, seen: Array) -> tuple[Array, ...]:
        is_closed = shape.is_closed[shape.islands]
        return (
            shape.islands,
            is_closed,
            seen,
            shape.having(lambda m: not m.hand_tuned and m is not UNSEEN),
            shape.having(lambda m: not m.blended),
            shape.having(lambda m: not (m.blended or m.alpha_threshold))
            & (is_closed | shape.having(lambda m: not (m.cull_back or m.cull_front))),
        )


def _rays(every: _Triangles) -> tuple[Array, Array, Array]:
    """Return the triangle, the side and the place on it of each ray, largest triangles first."""
    is_few = np.bincount(every.islands)[every.islands] <= _FEW
    places = np.column_stack([every.areas > 0, *[is_few & (every.areas > 0)] * 3])
    wanted = (every.seen & every.may_rise[:, None])[:, :, None] & places[:, None]
    order = np.argsort(-every.areas, kind="stable")
    rows, sides, spots = (each[:_MOST_RAYS] for each in np.nonzero(wanted[order]))
    return order[rows], sides, spots


def _bearers(every: _Triangles, rows: Array, sides: Array, spots: Array) -> Array:
    """Return what each ray's face lies on there, as twice its row plus its side, or -1."""
    solid = np.flatnonzero(every.may_bear)
    tree: Any = BVHTree.FromPolygons(
        every.points[solid].reshape(-1, 3).tolist(),
        np.arange(3 * len(solid)).reshape(-1, 3).tolist(),
        all_triangles=True,
    )
    origins = np.einsum("ij,ijk->ik", _PLACES[spots], every.points[rows])
    inward = every.normals[rows] * np.where(sides == FRONT, -1, 1)[:, None]
    sizes = np.sqrt(every.island_areas[rows])
    reach = np.minimum(sizes / 2, _GAP + sizes / 100).clip(max=_WIDEST_GAP)
    found, gone = np.full(len(rows), -1), np.zeros(len(rows))
    open_rays = np.arange(len(rows))
    for _ in range(_MOST_HITS):
        gone[open_rays] += _SHRINK / 2
        starts = origins[open_rays] + inward[open_rays] * gone[open_rays, None]
        left = (reach - gone)[open_rays].clip(1e-9)
        hits = map(tree.ray_cast, starts.tolist(), inward[open_rays].tolist(), left.tolist())
        met = [(ray, *hit[2:]) for ray, hit in enumerate(hits) if hit[2] is not None]
        if not met:
            break
        numbers, faces, distances = map(np.array, zip(*met, strict=True))
        open_rays, faces = open_rays[numbers], solid[faces]
        gone[open_rays] += distances
        own, cosines = rows[open_rays], (every.normals[faces] * inward[open_rays]).sum(axis=1)
        facing = np.where(cosines < 0, FRONT, BACK)
        bears = (np.abs(cosines) > _PARALLEL) & every.seen[faces, facing]
        bears &= every.islands[faces] != every.islands[own]
        bears &= 2 * every.island_areas[faces] >= every.island_areas[own]
        bears &= every.outlines[faces] >= _NARROWEST * every.outlines[own]
        found[open_rays[bears]] = (2 * faces + facing)[bears]
        open_rays = open_rays[~bears]
    return found


def _is_borne(every: _Triangles, rows: Array, sides: Array, on_middles: Array) -> Array:
    """Say for each ray whether enough of its side of its island lies on other faces."""
    wholes = 2 * every.islands[rows] + sides
    areas = np.bincount(wholes, every.areas[rows] * on_middles)[wholes]
    return (every.outlines[rows] < _WALL) | (areas >= _LEAST_BORNE * every.outlines[rows])


def find_layers(
    users: Mapping[Mesh, Sequence[Object]], shapes: Mapping[Mesh, Shape], seen: Mapping[Mesh, Array]
) -> dict[Mesh, Layers]:
    """Return the layers of the meshes that have any. `seen` has the sides that may be."""
    placed = [(o, shapes[mesh]) for mesh in users for o in users[mesh] if not o.follows_camera]
    totals = np.cumsum([len(shape.points) for _, shape in placed])
    if len(placed) and totals[-1] > _MOST_TRIANGLES:
        placed.sort(key=lambda each: -np.ptp(each[0].corners(), axis=0).max())
        totals = np.cumsum([len(shape.points) for _, shape in placed])
        placed = placed[: np.searchsorted(totals, _MOST_TRIANGLES)]
    if not placed:
        return {}
    every = _Triangles(placed, seen)
    if not (every.islands.any() and every.may_bear.any()):
        return {}
    rows, sides, spots = _rays(every)
    bearers = _bearers(every, rows, sides, spots)
    faces, lies = 2 * rows + sides, bearers >= 0
    lies &= _is_borne(every, rows, sides, lies & (spots == 0))
    heights = np.zeros(2 * len(every.areas), int)
    for _ in range(MAX_LAYER):
        np.maximum.at(heights, faces[lies], heights[bearers[lies]] + 1)
    is_hidden = lies & every.is_still[rows] & (every.hides & every.is_still)[bearers // 2]
    is_covered = (heights > 0) & (np.bincount(faces, ~is_hidden, len(heights)) == 0)
    heights, is_covered = heights.clip(max=MAX_LAYER).reshape(-1, 2), is_covered.reshape(-1, 2)
    is_covered = is_covered[:, ::-1] & (heights == 0)

    spans: dict[Mesh, list[slice]] = {}
    for (_, shape), start, end in zip(placed, every.starts, every.starts[1:], strict=False):
        spans.setdefault(shape.mesh, []).append(slice(start, end))
    layers = {
        mesh: Layers(
            np.max([heights[span] for span in own], axis=0),
            np.all([is_covered[span] for span in own], axis=0) & (len(own) == len(users[mesh])),
        )
        for mesh, own in spans.items()
    }
    return {mesh: each for mesh, each in layers.items() if each.heights.any()}
