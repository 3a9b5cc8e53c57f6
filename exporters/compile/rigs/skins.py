"""Turns a skinned mesh into batches whose vertices are in their bones' spaces.

The RSP loads vertices in pairs, under one matrix. So a batch's vertices are sorted by bone, and a
bone with an odd number of them takes one more place in the cache.
"""

from collections.abc import Iterator

import numpy as np

from ...format.constants import STRIP_RESTART
from ...format.meshes import BATCHES
from ...model.rigs import Skin
from ...model.scene import Array
from ..meshes import strips
from ..meshes.compiler import CompiledMesh, pack_corners, pack_pairs, ranges
from ..meshes.soup import NORMAL, POSITION, Soup
from .skeleton import Skeleton

_SPARE = 2  # places that each round of batching leaves for odd bones, beyond the last round's


def _corner_bones(soup: Soup, skin: Skin) -> Array:
    """A corner that was added between two vertices takes the bone of the nearest."""
    vertices = soup.vertices.copy()
    for at in zip(*np.nonzero(vertices >= len(skin.bones)), strict=True):
        vertices[at] = ((skin.positions - soup.corners[at][POSITION]) ** 2).sum(axis=1).argmin()
    return skin.bones[vertices]


def _triangles(batch: strips.Batch) -> Iterator[list[int]]:
    vertices, strip = list(batch.slots), list[int]()
    for index in batch.indices:
        strip = [] if index & STRIP_RESTART else strip
        strip.append(vertices[index & ~STRIP_RESTART])
        if len(strip) >= 3:
            yield strip[-3:] if len(strip) % 2 else strip[-3:][::-1]


def _batches(triangles: Array, bones: Array) -> Iterator[tuple[list[int], list[int]]]:
    """Yield the vertices that each batch loads, and its indices."""
    spare = 0
    while len(triangles):
        spare += _SPARE
        order = np.lexsort((bones[triangles].max(axis=1), bones[triangles].min(axis=1)))
        overfull: list[list[int]] = []
        for batch in strips.batches_in_order(triangles[order], spare):
            vertices, loaded = np.array(list(batch.slots)), list[int]()
            for bone in np.unique(bones[vertices]):
                loaded += vertices[bones[vertices] == bone].tolist()
                loaded += loaded[-1:] * (len(loaded) % 2)
            if strips.fits(len(loaded), len(batch.indices)):
                slots = [loaded.index(vertex) for vertex in batch.slots]
                yield loaded, [slots[i & ~STRIP_RESTART] | i & STRIP_RESTART for i in batch.indices]
            else:
                overfull += _triangles(batch)
        triangles = np.array(overfull)


def compile_skin(soup: Soup, skin: Skin, skeleton: Skeleton) -> tuple[CompiledMesh, Array]:
    """Return the mesh, and the bone of each of its pairs. `soup` is at rest in the rig's space."""
    if np.linalg.det(skin.to_rig) < 0:
        soup = Soup(soup.corners[:, ::-1], soup.vertices[:, ::-1], soup.materials, soup.runs)
    of_rig = _corner_bones(soup, skin)
    normals = soup.corners[..., NORMAL] @ np.linalg.pinv(skin.to_rig[:3, :3])
    corners = pack_corners(
        soup,
        skeleton.in_bones(soup.corners[..., POSITION], of_rig) / skeleton.step,
        skeleton.in_bones(normals, of_rig, is_direction=True),
    )
    keys = np.zeros(corners.shape, [("bone", "u1"), ("vertex", corners.dtype)])
    keys["bone"], keys["vertex"] = np.vectorize(skeleton.numbers.get)(of_rig), corners
    loaded, indices, rows = [], [], []
    for material in np.unique(soup.materials):
        own = keys[soup.materials == material].ravel()
        _, firsts, triangles = np.unique(own.view(f"V{own.itemsize}"), True, True)
        for vertices, strip in _batches(triangles.reshape(-1, 3), own["bone"][firsts]):
            loaded.append(own[firsts[vertices]])
            indices += strip
            rows.append((material, len(vertices) // 2, len(strip)))
    batches, packed = np.zeros(len(rows), BATCHES.dtype), np.concatenate(loaded, dtype=keys.dtype)
    batches["material"], pair_counts, index_counts = np.array(rows).T
    batches["pairs"], batches["indices"] = ranges(pair_counts), ranges(index_counts)
    batches["half"] = radius = skeleton.radius / skeleton.step + 2
    to_mesh = np.linalg.pinv(skin.to_rig)
    origin = to_mesh[:3, :3] @ skeleton.center + to_mesh[:3, 3]
    step = np.full(3, skeleton.step * np.linalg.norm(to_mesh[:3, :3], 2))
    pairs = pack_pairs(packed["vertex"])
    mesh = CompiledMesh(origin, step, radius, batches, pairs, np.array(indices, np.uint8))
    return mesh, packed["bone"][::2]
