"""Turns a skinned mesh into batches whose vertices are in their bones' spaces."""

from typing import NamedTuple

import numpy as np

from ...format.meshes import BATCHES
from ...format.schema import Row
from ...model.rigs import Skin
from ...model.scene import Array
from ..meshes.compiler import CompiledMesh, pack_corners, pack_pairs, ranges
from ..meshes.soup import NORMAL, POSITION, Soup
from .batches import group
from .cones import NO_CONE, back_cone, facings_of
from .skeleton import Skeleton


class CompiledSkin(NamedTuple):
    mesh: CompiledMesh
    pair_bones: Array
    cones: list[Row]
    """By batch."""


def _corner_bones(soup: Soup, skin: Skin) -> Array:
    """A corner that was added between two vertices takes the bone of the nearest."""
    vertices = soup.vertices.copy()
    for at in zip(*np.nonzero(vertices >= len(skin.bones)), strict=True):
        vertices[at] = ((skin.positions - soup.corners[at][POSITION]) ** 2).sum(axis=1).argmin()
    return skin.bones[vertices]


def compile_skin(soup: Soup, skin: Skin, skeleton: Skeleton) -> CompiledSkin:
    """`soup` is at rest in the rig's space."""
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
    loaded, indices, rows, cones = [], [], [], []
    for material in np.unique(soup.materials):
        own = keys[soup.materials == material].ravel()
        _, firsts, triangles = np.unique(own.view(f"V{own.itemsize}"), True, True)
        points = own["vertex"]["position"].reshape(-1, 3, 3).astype(float)
        facings, bones = facings_of(points), own["bone"][firsts]
        for chosen, vertices, strip in group(triangles.reshape(-1, 3), bones, facings):
            loaded.append(own[firsts[vertices]])
            indices += strip
            is_rigid = bones[vertices[0]] == bones[vertices[-1]]
            cones.append(back_cone(points[chosen]) if is_rigid else NO_CONE)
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
    return CompiledSkin(mesh, packed["bone"][::2], cones)
