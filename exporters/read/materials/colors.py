"""Evaluates the nodes that give colours, numbers and texture coordinates.

Arithmetic on constants, on vertex colours, or on images that lie on the surface in the same way, is
done at export, so it costs the console nothing. Any other node is noted, and the closest of its
inputs stands in for it.
"""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np
from bpy.types import Image
from mathutils import Euler, Matrix, Vector

from ...model.pixels import Array
from .corners import Attribute, Coordinates
from .graph import Socket
from .images import Picture
from .terms import (
    Layer,
    Placing,
    Term,
    UnsupportedError,
    apply,
    average,
    constant,
    mix,
    multiply,
    to_number,
)
from .wrapping import wrap_modes

_MISSING_GRAY = 0.6
_STEPS = ("LESS_THAN", "GREATER_THAN", "ROUND")
_OPERATIONS: dict[str, Callable[..., Array]] = {
    "ADD": np.add,
    "SUBTRACT": np.subtract,
    "DIVIDE": np.divide,
    "POWER": np.power,
    "MINIMUM": np.minimum,
    "DARKEN": np.minimum,
    "MAXIMUM": np.maximum,
    "LIGHTEN": np.maximum,
    "LESS_THAN": np.less,
    "GREATER_THAN": np.greater,
    "ROUND": lambda a: np.floor(a + 0.5),
    "MULTIPLY_ADD": lambda a, b, c: a * b + c,
    "SCREEN": lambda a, b: a + b - a * b,
}


class ColorReader:
    def __init__(self, find: Callable[[Image], Picture | None]) -> None:
        self.unsupported: dict[str, None] = {}
        """The names of the nodes that could not be followed, in order."""
        self._find = find
        self._terms: dict[Socket, Term] = {}

    def note(self, output: Socket) -> None:
        self.unsupported[output.node.bl_label or output.node.name] = None

    def read(self, wanted: Socket) -> Term:
        source = wanted.source()
        if not source.socket.is_output:
            term = constant(np.array(getattr(source.socket, "default_value", 0.0)))
        elif source in self._terms:
            term = self._terms[source]
        else:
            term = self._terms[source] = self._evaluate(source)
        is_narrowed = wanted.socket.type == "VALUE" and source.socket.type != "VALUE"
        return to_number(term) if is_narrowed else term

    def _evaluate(self, output: Socket) -> Term:
        try:
            if output.kind not in _NODES:
                raise UnsupportedError
            return _NODES[output.kind](self, output)
        except UnsupportedError:
            self.note(output)
            return self._stand_in(output)

    def _stand_in(self, output: Socket) -> Term:
        """Return the input that says most about the result."""
        inputs = [Socket(s, output.groups) for s in output.node.inputs if s.enabled]
        terms = [self.read(each) for each in inputs if each.socket.type == "RGBA"]
        if not terms and not output.kind.startswith("TEX_"):
            terms = [self.read(s) for s in output.linked_inputs() if s.socket.type == "VALUE"]
        if varying := [term for term in terms if not term.is_constant]:
            return next((term for term in varying if term.layer), varying[0])
        return constant(np.mean([term.factor for term in terms], axis=0) if terms else 0.5)

    def _own_value(self, output: Socket) -> Term:
        return constant(np.array(output.socket.default_value))

    def _image(self, output: Socket) -> Term:
        node, is_alpha = output.node, output.socket.name == "Alpha"
        picture = self._find(node.image) if node.image else None
        if picture is None:
            return constant(1 if is_alpha else _MISSING_GRAY)
        if is_alpha and picture.cutout[..., 3].min() >= 1:
            return constant(1)
        if node.projection != "FLAT":
            self.note(output)
        vector, extensions = wrap_modes(output)
        placing = Placing(self._coordinates(vector), extensions, node.interpolation == "Closest")
        layer = Layer(picture.name, picture.size, placing, picture.color, picture.cutout[..., :3])
        if is_alpha:
            layer = replace(layer, values=picture.cutout[..., [3, 3, 3]], beside_alpha=None)
        return Term(np.ones(3), layer)

    def _coordinates(self, wanted: Socket) -> Coordinates:
        output = wanted.source()
        node, name = output.node, output.socket.name.upper()
        if not output.socket.is_output:
            return Coordinates()
        if output.kind == "MAPPING":
            inner = self._coordinates(output.input("Vector"))
            matrix = self._mapping(output) @ Matrix(inner.matrix)
            return replace(inner, matrix=tuple(tuple(row) for row in matrix))
        if output.kind == "UVMAP":
            return Coordinates("UV", node.uv_map)
        if output.kind == "ATTRIBUTE":
            return Coordinates("UV", node.attribute_name)
        if output.kind == "TEX_COORD" and name in ("UV", "GENERATED"):
            return Coordinates("UV" if name == "UV" else "GENERATED")
        if output.kind == "TEX_COORD" and name == "OBJECT" and node.object is None:
            return Coordinates("OBJECT")
        self.note(output)
        return Coordinates()

    def _mapping(self, output: Socket) -> Matrix:
        def vector(name: str) -> Any:
            term = self.read(output.input(name))
            if not term.is_constant:
                self.note(output)
            return Vector(average(term).factor.tolist())

        kind = output.node.vector_type
        location = vector("Location") if kind in ("POINT", "TEXTURE") else None
        matrix = Matrix.LocRotScale(location, Euler(vector("Rotation")), vector("Scale"))
        return matrix.inverted_safe() if kind == "TEXTURE" else matrix

    def _attribute(self, output: Socket) -> Term:
        node = output.node
        if output.kind == "ATTRIBUTE" and node.attribute_type != "GEOMETRY":
            raise UnsupportedError
        name = node.attribute_name if output.kind == "ATTRIBUTE" else node.layer_name
        attribute = Attribute(name, "ALPHA" if output.socket.name == "Alpha" else "COLOR")
        term = Term(np.ones(3), attributes=(attribute,))
        is_mean = output.socket.identifier == "Fac"
        return apply(lambda color: color.mean(axis=-1, keepdims=True), term) if is_mean else term

    def _mix(self, output: Socket) -> Term:
        node = output.node
        share, a, b = (self.read(output.input(index)) for index in range(3))
        kind = node.blend_type if output.socket.type == "RGBA" else "MIX"
        if kind == "MULTIPLY":
            result = multiply(a, mix(share, constant(1), b))
        else:
            result = mix(share, a, b if kind == "MIX" or share.equals(0) else _operate(kind, a, b))
        clamps = node.use_clamp if output.kind == "MIX_RGB" else node.clamp_result
        return _clamped(result) if clamps else result

    def _math(self, output: Socket) -> Term:
        node = output.node
        terms = [self.read(Socket(each, output.groups)) for each in node.inputs if each.enabled]
        scales = node.operation in ("MULTIPLY", "SCALE")
        result = multiply(*terms) if scales else _operate(node.operation, *terms)
        if result.attributes and node.operation in _STEPS:  # which would fall between vertices
            self.note(output)
        return _clamped(result) if getattr(node, "use_clamp", False) else result

    def _invert(self, output: Socket) -> Term:
        share, color = self.read(output.input(0)), self.read(output.input(1))
        return mix(share, color, apply(np.subtract, constant(1), color))

    def _gamma(self, output: Socket) -> Term:
        return apply(np.power, self.read(output.input(0)), self.read(output.input(1)))

    def _gray(self, output: Socket) -> Term:
        return to_number(self.read(output.input(0)))

    def _channel(self, output: Socket) -> Term:
        if output.node.mode != "RGB":
            raise UnsupportedError
        index = list(output.node.outputs).index(output.socket)
        return apply(lambda color: color[..., index, None], self.read(output.input(0)))

    def _ramp(self, output: Socket) -> Term:
        steps = 1024
        ramp = np.array([output.node.color_ramp.evaluate(i / steps) for i in range(steps + 1)])
        table = ramp[:, 3:] if output.socket.name == "Alpha" else ramp[:, :3]
        place = self.read(output.input(0))
        if place.attributes:
            self.note(output)
            place = replace(place, attributes=()) if place.layer else place
        return apply(lambda x: table[np.rint(np.clip(x[..., 0], 0, 1) * steps).astype(int)], place)

    def _light_path(self, output: Socket) -> Term:
        return constant(output.socket.name == "Is Camera Ray")


def _operate(name: str, *terms: Term) -> Term:
    if name not in _OPERATIONS:
        raise UnsupportedError
    return apply(_OPERATIONS[name], *terms)


def _clamped(term: Term) -> Term:
    if term.factor.max() <= 1 and (term.layer is None or term.layer.values.max() <= 1):
        in_range = term.factor.min() >= 0 and (term.layer is None or term.layer.values.min() >= 0)
        if in_range:
            return term
    return apply(lambda x: np.clip(x, 0, 1), term)


_NODES: dict[str, Callable[[ColorReader, Socket], Term]] = {
    "RGB": ColorReader._own_value,
    "VALUE": ColorReader._own_value,
    "TEX_IMAGE": ColorReader._image,
    "VERTEX_COLOR": ColorReader._attribute,
    "ATTRIBUTE": ColorReader._attribute,
    "MIX": ColorReader._mix,
    "MIX_RGB": ColorReader._mix,
    "MATH": ColorReader._math,
    "VECT_MATH": ColorReader._math,
    "INVERT": ColorReader._invert,
    "GAMMA": ColorReader._gamma,
    "RGBTOBW": ColorReader._gray,
    "SEPARATE_COLOR": ColorReader._channel,
    "VALTORGB": ColorReader._ramp,
    "LIGHT_PATH": ColorReader._light_path,
}
