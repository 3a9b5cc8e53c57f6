"""Gives each mesh the surfaces that the console should draw for it."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache

import numpy as np

from ....addon.problems import Problem
from ...model.material import UNSEEN, Material
from ...model.scene import Array, Mesh, Scene, Surface
from ...model.topology import numbered
from .decals import Layers, find_layers
from .order import Fragment, find_pieces, order_shows
from .shape import BACK, FRONT, Shape
from .sides import SideFinder

_HIDDEN = -1  # in place of a side's layer


def _selected(surface: Surface, rows: Array) -> Surface:
    names = ("vertices", "normals", "uvs", "colors")
    arrays = {name: getattr(surface, name) for name in names}
    return replace(surface, **{name: a[rows] for name, a in arrays.items() if a is not None})


def _is_ordinary(material: Material) -> bool:
    """Fast64 shows its own materials as the console does, and their authors mark decals."""
    return not material.hand_tuned and material is not UNSEEN


class _Arranger:
    def __init__(self, scene: Scene) -> None:
        self._has_lights = any(obj.light for obj in scene.objects)
        self._is_frugal = scene.is_frugal
        self._variant = cache(self._new_variant)

    @staticmethod
    def _new_variant(material: Material, side: int | None, layer: int) -> Material:
        """With a `side`, the other is culled."""
        if material.changes and (layer or side is not None):
            stand_ins = [_Arranger._new_variant(m, side, layer) for m in material.changes.variants]
            material = replace(material, changes=replace(material.changes, variants=stand_ins))
        if side is not None:
            material = replace(material, cull_back=side == FRONT, cull_front=side == BACK)
        return replace(material, layer=layer) if layer else material

    def _side(self, surface: Surface, side: int, layer: int, culls: bool) -> Surface:
        material = surface.material
        culled = side if culls and not material.cull_back else None
        normals = surface.normals if side == FRONT else -surface.normals
        return replace(surface, material=self._variant(material, culled, layer), normals=normals)

    def _sides(self, surface: Surface, layers: Array, is_shell: bool) -> Iterator[Surface]:
        """`layers` has that of each side of each triangle."""
        must_part = is_shell or (surface.material.lit and self._has_lights)
        kinds = (layers + 1) @ (1, 8)
        for kind in np.unique(kinds):
            rows = np.flatnonzero(kinds == kind)
            part = surface if len(rows) == len(kinds) else _selected(surface, rows)
            front, back = layers[rows[0]].tolist()
            if front == back and not must_part:
                yield self._side(part, FRONT, front, culls=False)
                continue
            for side, own, other in ((BACK, back, front), (FRONT, front, back)):
                if own != _HIDDEN:
                    yield self._side(part, side, own, culls=own > 0 or other != _HIDDEN)

    def arrange(self, shape: Shape, seen: Array, found: Layers | None) -> Mesh:
        mesh = shape.mesh
        layers = np.where(seen, found.heights if found else 0, _HIDDEN)
        if found:
            layers[found.is_covered] = _HIDDEN
        is_pieced = order_shows(mesh) and not (mesh.skin or self._is_frugal)
        fragments, is_shell = find_pieces(shape) if is_pieced else ([], seen[:, 0] & False)
        is_whole = np.ones(len(seen), bool)
        is_whole[[each.row for each in fragments]] = False
        starts = np.cumsum([0, *(len(surface.vertices) for surface in mesh.surfaces)])
        surfaces: list[Surface] = []
        for surface, start, end in zip(mesh.surfaces, starts, starts[1:], strict=False):
            if not _is_ordinary(surface.material):
                surfaces.append(surface)
            elif len(rows := np.flatnonzero(is_whole[start:end])):
                surfaces += self._sides(_selected(surface, rows), layers[start + rows], False)

        positions, inner_sides = [mesh.positions], {}
        pieces: list[Surface] = []
        for number, own in enumerate(_by_piece(fragments), 1):
            inner_sides[number] = BACK - shape.outsides[shape.islands[own[0].row]]
            for surface, rows, added in _surfaces_of(mesh, starts, own, sum(map(len, positions))):
                positions.append(added)
                pieces += self._sides(
                    replace(surface, piece=number), layers[rows], is_shell[rows[0]]
                )
        points = np.concatenate(positions)
        return replace(
            mesh, positions=points, surfaces=surfaces + _in_turn(pieces, points, inner_sides)
        )


def _by_piece(fragments: list[Fragment]) -> list[list[Fragment]]:
    pieces: dict[tuple[int, ...], list[Fragment]] = {}
    for each in fragments:
        pieces.setdefault(each.piece, []).append(each)
    return list(pieces.values())


def _surfaces_of(
    mesh: Mesh, starts: Array, fragments: list[Fragment], first_vertex: int
) -> Iterator[tuple[Surface, Array, Array]]:
    """Yield a surface for each material, the triangles that it is cut from, and its positions."""
    rows = np.array([each.row for each in fragments])
    owners = np.searchsorted(starts, rows, side="right") - 1
    for owner in np.unique(owners):
        chosen = owners == owner
        weights = np.array([each.weights for each in fragments])[chosen]
        whole = _selected(mesh.surfaces[owner], rows[chosen] - starts[owner])
        points = (weights @ mesh.positions[whole.vertices]).reshape(-1, 3)
        numbers = numbered(points)
        surface = replace(
            whole,
            vertices=first_vertex + numbers.reshape(-1, 3),
            normals=weights @ whole.normals,
            uvs=None if whole.uvs is None else weights @ whole.uvs,
            colors=None if whole.colors is None else weights @ whole.colors,
        )
        yield surface, rows[chosen], points[np.unique(numbers, return_index=True)[1]]
        first_vertex += numbers.max() + 1


def _in_turn(pieces: list[Surface], positions: Array, inner_sides: dict[int, int]) -> list[Surface]:
    """Pieces at one distance are drawn in this order: insides inward, then outsides outward."""
    sizes: dict[int, float] = {}
    for surface in pieces:
        size = float(np.ptp(positions[surface.vertices.ravel()], axis=0).max())
        sizes[surface.piece] = max(size, sizes.get(surface.piece, 0))

    def turn(surface: Surface) -> float:
        side = BACK if surface.material.cull_front else FRONT
        return sizes[surface.piece] * (-1 if side == inner_sides[surface.piece] else 1)

    return sorted(pieces, key=turn)


def _unculled(shape: Shape) -> Array:
    return ~np.column_stack(
        [shape.having(lambda m: m.cull_front), shape.having(lambda m: m.cull_back)]
    )


def arrange(scene: Scene) -> dict[Mesh, Mesh]:
    """Return what to draw for each of the scene's meshes."""
    users = scene.mesh_users()
    if not any(_is_ordinary(each.material) for mesh in users for each in mesh.surfaces):
        return {mesh: mesh for mesh in users}
    shapes = {mesh: Shape(mesh) for mesh in users}
    finder, seen = SideFinder(scene), {}
    for mesh, shape in shapes.items():
        seen[mesh] = _unculled(shape)
        if (is_two_sided := seen[mesh].all(axis=1)).any():
            seen[mesh][is_two_sided] = finder.find(shape, users[mesh])[is_two_sided]
        if scene.is_frugal:
            seen[mesh][:, BACK] &= ~seen[mesh][:, FRONT]
    layers = {} if scene.is_frugal else find_layers(users, shapes, seen)
    arranger = _Arranger(scene)
    return {mesh: arranger.arrange(shapes[mesh], seen[mesh], layers.get(mesh)) for mesh in users}


def economize(scene: Scene) -> Problem:
    """Make the scene frugal, and return the note that says so."""
    scene.is_frugal = True
    message = (
        "The scene is too full for back faces and decals, so each face is lit from one side, and "
        "posters may flicker. Turn on Backface Culling where only fronts show, or simplify it."
    )
    return Problem("NOTE", message)
