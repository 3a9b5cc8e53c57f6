"""Turns a scene's walls into the sections by which the game skips what they hide."""

from collections.abc import Mapping

import numpy as np

from ...format import rooms as records
from ...format.schema import Section, storable
from ...model.scene import Array, Mesh, Scene
from ..meshes.compiler import CompiledMesh
from . import fixtures, occluders, payoff
from .layout import layout_of

_SLACK = 0.01  # metres


def _extents(section: Section, objects: Array, centers: Array, halves: Array) -> Array:
    table = np.zeros(len(objects), section.dtype)
    table["object"], table["center"], table["half"] = objects, storable(centers), storable(halves)
    return table


def _occluders(faces: Array, objects: Array) -> Array:
    order = objects.argsort(kind="stable")
    distinct, firsts = np.unique(objects[order], return_index=True)
    low = np.minimum.reduceat(faces["corners"][order].min(axis=1), firsts)
    high = np.maximum.reduceat(faces["corners"][order].max(axis=1), firsts)
    return _extents(records.OCCLUDERS, distinct, (low + high) / 2, (high - low) / 2)


def compile_rooms(scene: Scene, meshes: Mapping[Mesh, CompiledMesh]) -> dict[str, Array]:
    nothing = {section.tag: np.zeros(0, section.dtype) for section in records.SECTIONS}
    if not scene.uses_occlusion:
        return nothing
    numbers = np.flatnonzero([bool(obj.mesh and obj.is_still) for obj in scene.objects])
    still = [scene.objects[number] for number in numbers]
    faces, owners = occluders.find(still)
    if not len(faces):
        return nothing
    layout = layout_of(faces.tobytes())
    occluding = {still[owner] for owner in np.unique(owners)}
    others = [obj for obj in scene.objects if obj not in occluding and not obj.light]
    places = [obj.corners().mean(axis=0) if obj.mesh else obj.world[:3, 3] for obj in others]
    division = layout.divide(np.array(places).reshape(-1, 3))
    if division is None:
        return nothing

    slack = _SLACK + layout.tolerance
    boxes = fixtures.boxes_of(still, meshes)
    distances = np.linalg.norm(np.abs(boxes.centers - layout.center) + boxes.halves(), axis=1)
    within = ~np.isin(boxes.owners, boxes.owners[distances > layout.radius])
    boxes = fixtures.Boxes(*(column[within] for column in boxes))
    if not payoff.pays(scene, division, boxes, slack):
        return nothing
    held = fixtures.contents(division.cells, boxes, slack)
    counts, cells = np.array([len(each) for each in held]), division.cells.copy()
    cells["contents"] = np.column_stack([counts.cumsum() - counts, counts])
    extent = {"center": layout.center, "radius": layout.radius, "slack": slack}
    return {
        "ROOM": records.ROOMS.table([extent]),
        "CELL": cells,
        "OPEN": division.openings,
        "FIXT": _extents(records.FIXTURES, numbers[boxes.owners], boxes.centers, boxes.halves()),
        "HELD": records.CONTENTS.array(np.concatenate(held)),
        "OCCL": _occluders(faces, numbers[owners]),
    }
