"""Turns a scene's walls into the sections by which the game skips what they hide."""

from collections.abc import Mapping

import numpy as np

from ...format import rooms as records
from ...format.schema import storable
from ...model.scene import Array, Mesh, Scene
from ..meshes.compiler import CompiledMesh, ranges
from . import fixtures, occluders
from .layout import Division, Layout, layout_of
from .payoff import Trial


def _occluders(faces: Array, objects: Array) -> Array:
    order = objects.argsort(kind="stable")
    distinct, firsts = np.unique(objects[order], return_index=True)
    low = np.minimum.reduceat(faces["corners"][order].min(axis=1), firsts)
    high = np.maximum.reduceat(faces["corners"][order].max(axis=1), firsts)
    table = np.zeros(len(distinct), records.OCCLUDERS.dtype)
    table["object"] = distinct
    table["center"], table["half"] = storable((low + high) / 2), storable((high - low) / 2)
    return table


def _within_reach(boxes: fixtures.Boxes, layout: Layout) -> fixtures.Boxes:
    """Return those of the objects that the cells reach all round."""
    corners = np.abs(boxes.centers - layout.center) + boxes.halves()
    outliers = boxes.owners[np.linalg.norm(corners, axis=1) > layout.radius]
    within = ~np.isin(boxes.owners, outliers)
    return fixtures.Boxes(*(column[within] for column in boxes))


def _cell_sections(layout: Layout, division: Division, boxes: fixtures.Boxes) -> dict[str, Array]:
    cells = division.cells.copy()
    contents = fixtures.Contents(cells, boxes, layout.slack)
    parts, (origin, steps) = contents.records(), contents.grid()
    cells["contents"] = ranges(np.array([len(each) for each in parts]))
    extent = {
        "center": layout.center,
        "radius": layout.radius,
        "slack": layout.slack,
        "origin": origin @ contents.turn,
        "steps": contents.turn * steps[:, None],
    }
    return {
        "ROOM": records.ROOMS.table([extent]),
        "CELL": cells,
        "OPEN": division.openings,
        "HELD": records.CONTENTS.join(parts),
    }


def compile_rooms(scene: Scene, meshes: Mapping[Mesh, CompiledMesh]) -> dict[str, Array]:
    """The sections are empty if the scene is better off without."""
    none = {section.tag: np.zeros(0, section.dtype) for section in records.SECTIONS}
    if not scene.uses_occlusion:
        return none
    numbers = np.flatnonzero([bool(obj.mesh and obj.is_still) for obj in scene.objects])
    still = [scene.objects[number] for number in numbers]
    faces, owners = occluders.find(still)
    if not len(faces):
        return none
    trial, boxes = Trial(scene, faces), fixtures.boxes_of(still, meshes)
    if trial.is_open(boxes):
        return none

    layout = layout_of(faces.tobytes())
    occluding = {still[owner] for owner in np.unique(owners)}
    others = [obj for obj in scene.objects if obj not in occluding and not obj.light]
    places = [obj.corners().mean(axis=0) if obj.mesh else obj.world[:3, 3] for obj in others]
    division = layout.divide(np.array(places).reshape(-1, 3))
    if division is None:
        return none
    boxes = _within_reach(boxes, layout)
    if not len(boxes.owners) or not trial.pays(division, boxes, layout.slack):
        return none
    return {
        **_cell_sections(layout, division, boxes),
        "FIXT": records.FIXTURES.array(numbers[boxes.owners]),
        "OCCL": _occluders(faces, numbers[owners]),
    }
