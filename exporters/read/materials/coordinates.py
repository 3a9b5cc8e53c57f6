"""Evaluates the nodes that give texture coordinates.

Each result is one of the mesh's own sets of coordinates, times a matrix. So Mapping nodes can be
followed, and any arithmetic that adds coordinates or scales them by constants.
"""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
from mathutils import Euler, Matrix

from ...model.pixels import Array
from .corners import Coordinates
from .graph import Socket
from .terms import Term, UnsupportedError, average

_MOVING = ("POINT", "TEXTURE")
_ARITHMETIC = ("MAPPING", "MATH", "VECT_MATH", "SEPXYZ", "COMBXYZ")
_ORIGINS = ("UVMAP", "TEX_COORD", "ATTRIBUTE")


class _Affine(NamedTuple):
    origin: Coordinates | None
    """None for a constant."""
    rows: Array
    """3x4. A number has three equal rows."""

    @property
    def constant(self) -> Array:
        if self.origin:
            raise UnsupportedError
        return self.rows[:, 3]


def _unmoved(origin: Coordinates) -> _Affine:
    return _Affine(origin, np.identity(4)[:3])


def _origin_of(*parts: _Affine) -> Coordinates | None:
    origins = {part.origin for part in parts} - {None}
    if len(origins) > 1:
        raise UnsupportedError
    return next(iter(origins), None)


def _sum(a: _Affine, b: _Affine, sign: int = 1) -> _Affine:
    return _Affine(_origin_of(a, b), a.rows + sign * b.rows)


def _product(a: _Affine, b: _Affine) -> _Affine:
    a, b = (b, a) if b.origin else (a, b)
    return _Affine(a.origin, a.rows * b.constant[:, None])


def _quotient(a: _Affine, b: _Affine) -> _Affine:
    """Blender divides by zero to get zero."""
    return _Affine(a.origin, a.rows / np.where(b.constant, b.constant, np.inf)[:, None])


_OPERATIONS: dict[str, Callable[..., _Affine]] = {
    "ADD": _sum,
    "SUBTRACT": lambda a, b: _sum(a, b, -1),
    "MULTIPLY": _product,
    "SCALE": _product,
    "DIVIDE": _quotient,
    "MULTIPLY_ADD": lambda a, b, c: _sum(_product(a, b), c),
}


def mapping_matrix(kind: str, location: Any, rotation: Any, scale: Any) -> Matrix:
    matrix = Matrix.LocRotScale(location if kind in _MOVING else None, Euler(rotation), scale)
    return matrix.inverted_safe() if kind == "TEXTURE" else matrix


class CoordinateReader:
    def __init__(self, read: Callable[[Socket], Term], note: Callable[[Socket], None]) -> None:
        """`read` evaluates an input as a colour. `note` hears of each node that is left out."""
        self._read, self._note = read, note
        self._results: dict[Socket, _Affine | None] = {}

    def read(self, wanted: Socket, matrix: Matrix) -> Coordinates:
        """Return what an image's Vector input is given, times `matrix`."""
        output = wanted.source()
        found = self._varying(output)
        if found is None and output.socket.is_output:
            self._note(output)
        origin, rows = found or _unmoved(Coordinates())
        product = matrix @ Matrix([*rows.tolist(), (0, 0, 0, 1)])
        return replace(origin, matrix=tuple(tuple(row) for row in product))

    def _varying(self, output: Socket) -> _Affine | None:
        """Return None unless it is made from coordinates."""
        if output not in self._results:
            self._results[output] = self._evaluate(output)
        return self._results[output]

    def _evaluate(self, output: Socket) -> _Affine | None:
        if output.kind in _ORIGINS:
            return _unmoved(self._origin(output))
        if output.kind not in _ARITHMETIC:
            return None
        inputs = [Socket(each, output.groups) for each in output.node.inputs if each.enabled]
        varying = [found for each in inputs if (found := self._varying(each.source()))]
        if not varying and output.kind != "MAPPING":
            return None
        try:
            return self._combine(output, [self._operand(each, output) for each in inputs])
        except UnsupportedError:
            self._note(output)
            return next(iter(varying), _unmoved(Coordinates()))

    def _origin(self, output: Socket) -> Coordinates:
        node, name = output.node, output.socket.name.upper()
        if getattr(node, "from_instancer", False):
            self._note(output)
        if output.kind == "UVMAP":
            return Coordinates("UV", node.uv_map)
        if output.kind == "ATTRIBUTE" and node.attribute_type == "GEOMETRY":
            return Coordinates("UV", node.attribute_name)
        if output.kind == "TEX_COORD" and name in ("UV", "GENERATED"):
            return Coordinates("UV" if name == "UV" else "GENERATED")
        if output.kind == "TEX_COORD" and name == "OBJECT" and node.object is None:
            return Coordinates("OBJECT")
        self._note(output)
        return Coordinates()

    def _operand(self, wanted: Socket, user: Socket) -> _Affine:
        if found := self._varying(wanted.source()):
            mean = np.tile(found.rows.mean(axis=0), (3, 1))
            return found._replace(rows=mean) if wanted.socket.type == "VALUE" else found
        term = self._read(wanted)
        if not term.is_constant:
            self._note(user)
        return _Affine(None, np.column_stack([np.zeros((3, 3)), average(term).factor]))

    def _combine(self, output: Socket, operands: list[_Affine]) -> _Affine:
        node = output.node
        if output.kind == "MAPPING":
            return self._mapped(output, *operands)
        if output.kind == "SEPXYZ":
            axis = list(node.outputs).index(output.socket)
            return operands[0]._replace(rows=operands[0].rows[[axis] * 3])
        if output.kind == "COMBXYZ":
            return _Affine(_origin_of(*operands), np.array([each.rows[0] for each in operands]))
        if node.operation not in _OPERATIONS or getattr(node, "use_clamp", False):
            raise UnsupportedError
        return _OPERATIONS[node.operation](*operands)

    def _mapped(self, output: Socket, vector: _Affine, *settings: _Affine) -> _Affine:
        kind = output.node.vector_type
        if kind == "NORMAL" or not vector.origin:
            self._note(output)
        origin, rows = vector if vector.origin else _unmoved(Coordinates())
        *_, location, rotation, scale = None, *(each.constant.tolist() for each in settings)
        matrix = np.array(mapping_matrix(kind, location, rotation, scale))
        return _Affine(origin, matrix[:3] @ np.vstack([rows, (0, 0, 0, 1)]))
