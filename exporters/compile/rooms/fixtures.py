"""The boxes of still objects, and the part of each that is in each cell."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from ...format.constants import PARTS_IN_GROUP
from ...format.rooms import CONTENTS
from ...format.schema import NONE
from ...model.scene import Array, Mesh, Object, transformed
from ..meshes.compiler import CompiledMesh

_SMALL = 1.5  # the radius in metres up to which an object is seen or hidden as a whole
_GRID = 65000  # steps across all the boxes
_FEW_PARTS = 3 * PARTS_IN_GROUP  # in a leaf, up to which they are not grouped
_STEEP = 0.1  # the sine of a wall's lean


class Boxes(NamedTuple):
    """Boxes in the world, which may be turned. Each array has a row for each."""

    owners: Array
    centers: Array
    axes: Array
    """Three vectors, from the centre to the middles of the faces."""
    triangles: Array

    def halves(self) -> Array:
        """Return half the size of an upright box round each."""
        return np.abs(self.axes).sum(axis=1)


def boxes_of(objects: Sequence[Object], meshes: Mapping[Mesh, CompiledMesh]) -> Boxes:
    """Return a box for each small object, and for each batch of a large one."""
    owners, centers, axes = [], [np.zeros((0, 3))], [np.zeros((0, 3, 3))]
    counts = {mesh: compiled.batch_triangles() for mesh, compiled in meshes.items()}
    triangles = [np.zeros(0, int)]
    for number, obj in enumerate(objects):
        assert obj.mesh
        mesh = meshes[obj.mesh]
        center, half, count = mesh.batches["center"], mesh.batches["half"], counts[obj.mesh]
        steps = obj.world[:3, :3].T * mesh.step[:, None]
        if len(center) > 1 and mesh.radius * np.linalg.norm(steps, axis=1).max() <= _SMALL:
            low, high = (center - half).min(axis=0), (center + half).max(axis=0)
            center, half = (low + high)[None] / 2, (high - low)[None] / 2
            count = count.sum(keepdims=True)
        triangles.append(count)
        owners += [number] * len(center)
        centers.append(transformed(obj.world, mesh.origin + center * mesh.step))
        axes.append((half[:, :, None] + 1) * steps)  # and a step more, for rounding
    return Boxes(np.array(owners, int), *map(np.concatenate, (centers, axes, triangles)))


def _turn_of(cells: Array) -> Array:
    """Return upright axes, as rows, along which the most walls run."""
    normals = cells["normal"][cells["front"] != NONE].astype(float)
    x, y, _ = normals[np.abs(normals[:, 2]) < _STEEP].T
    headings, counts = np.unique((np.arctan2(y, x) % (np.pi / 2)).round(4), return_counts=True)
    heading = headings[counts.argmax()] if len(counts) else 0.0
    c, s = np.cos(heading), np.sin(heading)
    return np.array([[c, s, 0], [-s, c, 0], [0, 0, 1]])


def _clipped(spans: Array, normal: Array, constant: float) -> Array:
    """Shrink boxes, each a low corner and a high one, to hold only what is in front of a plane."""
    heights = (spans * normal).max(axis=1).sum(axis=1) + constant
    sizes = np.minimum(spans[:, 1] - spans[:, 0], heights[:, None] / np.abs(normal).clip(1e-12))
    lows = np.where(normal > 0, spans[:, 1] - sizes, spans[:, 0])
    return np.stack([lows, lows + sizes], axis=1)


def _groups(rows: Array, middles: Array) -> Iterator[Array]:
    """Yield rows that are near each other, PARTS_IN_GROUP at a time, and last the rest."""
    if len(rows) <= PARTS_IN_GROUP:
        yield rows
        return
    places = middles[rows]
    rows = rows[places[:, np.ptp(places, axis=0).argmax()].argsort(kind="stable")]
    half = PARTS_IN_GROUP * max(len(rows) // (2 * PARTS_IN_GROUP), 1)
    yield from _groups(rows[:half], middles)
    yield from _groups(rows[half:], middles)


class Contents:
    """The parts into which the leaves cut some boxes. Each is a box along the level's own axes.

    A floor that only touches a room is thus seen from it only where they touch.
    """

    def __init__(self, cells: Array, boxes: Boxes, slack: float) -> None:
        self.turn = _turn_of(cells)
        centers, halves = boxes.centers @ self.turn.T, np.abs(boxes.axes @ self.turn.T).sum(axis=1)
        held = [(np.arange(len(centers)), np.stack([centers - halves, centers + halves], axis=1))]
        held *= len(cells)
        normals, constants = cells["normal"].astype(float), cells["constant"].tolist()
        for number, (front, back) in enumerate(cells[["front", "back"]].tolist()):
            if front == NONE:
                continue
            (rows, spans), normal = held[number], normals[number]
            held[number] = rows[:0], spans[:0]
            heights = boxes.centers[rows] @ normal + constants[number]
            reaches = np.abs(boxes.axes[rows] @ normal).sum(axis=1) + slack
            for half, sign in ((front, 1), (back, -1)):
                parts = _clipped(spans, sign * self.turn @ normal, sign * constants[number] + slack)
                is_in = (sign * heights > -reaches) & (parts[:, 0] <= parts[:, 1]).all(axis=1)
                held[half] = rows[is_in], parts[is_in]
        counts = np.array([len(rows) for rows, _ in held])
        self.ranges = np.column_stack([counts.cumsum() - counts, counts])
        """Those of each cell's parts."""
        self.boxes, self.spans = map(np.concatenate, zip(*held, strict=True))
        self.box_count = len(centers)

    def grid(self) -> tuple[Array, Array]:
        """Return its origin and its steps, along the level's axes."""
        low = self.spans.min(axis=(0, 1))
        return low, (self.spans.max(axis=(0, 1)) - low).clip(1e-3) / _GRID

    def records(self) -> list[Array]:
        """Return each cell's parts on the grid. Where they are many, a box leads each group."""
        origin, steps = self.grid()
        spans, middles = (self.spans - origin) / steps, self.spans.mean(axis=1)
        lows, highs = np.floor(spans[:, 0]).astype(int), np.ceil(spans[:, 1]).astype(int)
        parts = np.column_stack([self.boxes, highs << 16 | lows])
        tables = []
        for first, count in self.ranges.tolist():
            runs = [parts[first : first + count]]
            if count > _FEW_PARTS:
                runs.clear()
                for rows in _groups(np.arange(first, first + count), middles):
                    around = highs[rows].max(axis=0) << 16 | lows[rows].min(axis=0)
                    runs += np.array([(NONE, *around)]), parts[rows]
            tables.append(CONTENTS.array(np.concatenate(runs)))
        return tables
