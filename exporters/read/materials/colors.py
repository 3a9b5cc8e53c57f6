"""Evaluates the nodes that give colours and numbers.

Arithmetic on constants, on vertex colours, or on images that lie on the surface in the same way, is
done at export, so it costs the console nothing. Any other node is noted, and the closest of its
inputs stands in for it.
"""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
from bpy.types import Image
from mathutils import Matrix

from ...model.pixels import Array
from .blackbody import blackbody
from .coordinates import CoordinateReader, mapping_matrix
from .corners import Attribute, Placing, Swatch
from .graph import Socket
from .sheet import WHOLE, Crop, Sheet
from .terms import (
    Layer,
    Term,
    UnsupportedError,
    apply,
    clamped,
    constant,
    is_in_range,
    mean,
    mix,
    multiply,
    to_number,
)
from .wrapping import wrap_modes

_MISSING_GRAY = 0.6
_ON_A_LIGHTING_RAY = ("Is Diffuse Ray", "Is Reflection Ray", "Ray Depth", "Diffuse Depth")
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
    def __init__(
        self,
        find: Callable[[Image], Sheet | None],
        crop: Crop | None = WHOLE,
        is_camera_ray: bool = True,
    ) -> None:
        """Images are cut to `crop`. With none, they are read at the corners, and are opaque."""
        self.unsupported: dict[str, None] = {}
        """The names of the nodes that could not be followed, in order."""
        self.left_out: dict[str, None] = {}
        """The names of the inputs that would show, and that no bake can hold."""
        self.images: dict[Image, list[Swatch]] = {}
        """Each use of each image."""
        self.lacks_image = False
        self._find, self._crop, self._is_camera_ray = find, crop, is_camera_ray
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
        if wanted.socket.type != "VALUE" or source.socket.type == "VALUE":
            return term
        is_vector = source.socket.type == "VECTOR" and not (term.layer and term.attributes)
        return apply(mean, term) if is_vector else to_number(term)

    def _evaluate(self, output: Socket) -> Term:
        try:
            if output.kind not in NODES:
                raise UnsupportedError
            return NODES[output.kind](self, output)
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
        sheet = self._find(node.image) if node.image else None
        if sheet is None:
            self.lacks_image = True
            if node.image is None:
                self.unsupported["an Image Texture with no image"] = None
            return constant(1 if is_alpha else _MISSING_GRAY)
        if _alpha_covers(node.image) and not node.outputs["Alpha"].is_linked:
            sheet = sheet.over_black
        if is_alpha and sheet.is_opaque:
            return constant(1)
        if node.projection != "FLAT":
            self.note(output)
        placing = self._placing(output, sheet)
        self.images.setdefault(node.image, []).append(Swatch(sheet, placing, is_alpha))
        if self._crop is None:
            return Term(np.ones(3), attributes=() if is_alpha else (Swatch(sheet, placing),))
        picture = sheet.picture(self._crop)
        if is_alpha and picture.cutout[..., 3].min() >= 1:
            return constant(1)
        edges = ("EXTEND" if self._crop.cuts(i) else e for i, e in enumerate(placing.extensions))
        placing = replace(placing, extensions=tuple(edges))
        layer = Layer(picture.name, picture.size, placing, picture.color, picture.cutout[..., :3])
        if is_alpha:
            layer = replace(layer, values=picture.cutout[..., [3, 3, 3]], beside_alpha=None)
        return Term(np.ones(3), layer)

    def _placing(self, output: Socket, sheet: Sheet) -> Placing:
        vector, extensions = wrap_modes(output)
        own = output.node.texture_mapping
        if (own.mapping_x, own.mapping_y, own.mapping_z) != ("X", "Y", "Z"):
            self.note(output)
        matrix = mapping_matrix(own.vector_type, own.translation, own.rotation, own.scale)
        if sheet.tiles:
            matrix = Matrix.Diagonal((1 / sheet.tiles[0], 1 / sheet.tiles[1], 1, 1)) @ matrix
            extensions = ("EXTEND", "EXTEND")
        nearest = output.node.interpolation == "Closest"
        return Placing(
            CoordinateReader(self.read, self.note).read(vector, matrix), extensions, nearest
        )

    def _attribute(self, output: Socket) -> Term:
        node = output.node
        if output.kind == "ATTRIBUTE" and node.attribute_type != "GEOMETRY":
            raise UnsupportedError
        name = node.attribute_name if output.kind == "ATTRIBUTE" else node.layer_name
        if output.kind == "ATTRIBUTE" and not name:
            raise UnsupportedError
        attribute = Attribute(name, "ALPHA" if output.socket.name == "Alpha" else "COLOR")
        term = Term(np.ones(3), attributes=(attribute,))
        is_mean = output.socket.identifier == "Fac"
        return apply(mean, term) if is_mean else term

    def _mix(self, output: Socket) -> Term:
        node = output.node
        share, a, b = (self.read(output.input(index)) for index in range(3))
        kind = node.blend_type if output.socket.type == "RGBA" else "MIX"
        if output.kind == "MIX" and not (node.clamp_factor or is_in_range(share)):
            raise UnsupportedError
        if kind == "DIVIDE":
            result = mix(share, a, apply(lambda x, y: np.where(y != 0, x / y, x), a, b))
        elif kind == "MULTIPLY":
            result = multiply(a, mix(share, constant(1), b))
        else:
            result = mix(share, a, b if kind == "MIX" or share.equals(0) else _operate(kind, a, b))
        clamps = node.use_clamp if output.kind == "MIX_RGB" else node.clamp_result
        clamps = clamps and output.socket.type == "RGBA"
        return clamped(result) if clamps else result

    def _math(self, output: Socket) -> Term:
        node = output.node
        terms = [self.read(Socket(each, output.groups)) for each in node.inputs if each.enabled]
        scales = node.operation in ("MULTIPLY", "SCALE")
        result = multiply(*terms) if scales else _operate(node.operation, *terms)
        if result.attributes and node.operation in _STEPS:  # which would fall between vertices
            self.note(output)
        return clamped(result) if getattr(node, "use_clamp", False) else result

    def _invert(self, output: Socket) -> Term:
        share, color = self.read(output.input(0)), self.read(output.input(1))
        return apply(lambda t, x: x + t * (1 - 2 * x), share, color)

    def _gamma(self, output: Socket) -> Term:
        color, exponent = self.read(output.input(0)), self.read(output.input(1))
        if exponent.equals(0):  # on which Blender's versions differ
            raise UnsupportedError
        return apply(lambda x, power: np.where(x > 0, x**power, x), color, exponent)

    def _gray(self, output: Socket) -> Term:
        return to_number(self.read(output.input(0)))

    def _channel(self, output: Socket) -> Term:
        _require_rgb(output)
        index = list(output.node.outputs).index(output.socket)
        return apply(lambda color: color[..., index, None], self.read(output.input(0)))

    def _combine(self, output: Socket) -> Term:
        _require_rgb(output)
        channels = (self.read(output.input(index)) for index in range(3))
        return apply(lambda r, g, b: r * (1, 0, 0) + g * (0, 1, 0) + b * (0, 0, 1), *channels)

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
        name = output.socket.name
        if name == "Ray Length":
            raise UnsupportedError
        if self._is_camera_ray:
            return constant(name == "Is Camera Ray")
        return constant(name in _ON_A_LIGHTING_RAY)

    def _blackbody(self, output: Socket) -> Term:
        return apply(blackbody, self.read(output.input(0)))


def _alpha_covers(image: Image) -> bool:
    """Its alpha says where the colour is, and is no channel of data."""
    return image.alpha_mode != "CHANNEL_PACKED" and not image.colorspace_settings.is_data


def _require_rgb(output: Socket) -> None:
    if getattr(output.node, "mode", "RGB") != "RGB":
        raise UnsupportedError


def _operate(name: str, *terms: Term) -> Term:
    if name not in _OPERATIONS:
        raise UnsupportedError
    return apply(_OPERATIONS[name], *terms)


NODES: dict[str, Callable[[ColorReader, Socket], Term]] = {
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
    "SEPXYZ": ColorReader._channel,
    "COMBINE_COLOR": ColorReader._combine,
    "COMBXYZ": ColorReader._combine,
    "VALTORGB": ColorReader._ramp,
    "LIGHT_PATH": ColorReader._light_path,
    "BLACKBODY": ColorReader._blackbody,
}
