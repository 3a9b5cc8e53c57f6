"""What a material takes from each corner of a mesh: texture coordinates and a colour."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from bpy.types import Mesh

from ....addon.materials import BAKED_LIGHT
from ...model.pixels import Array, encode, luminance, srgb_bytes
from ..arrays import floats, integers
from .sheet import Sheet

_IDENTITY = ((1.0, 0.0, 0.0, 0.0), (0.0, 1.0, 0.0, 0.0), (0.0, 0.0, 1.0, 0.0), (0.0, 0.0, 0.0, 1.0))
_KINDS = {
    "FLOAT_COLOR": ("color", 4, np.float32),
    "BYTE_COLOR": ("color", 4, np.float32),
    "FLOAT_VECTOR": ("vector", 3, np.float32),
    "FLOAT2": ("vector", 2, np.float32),
    "FLOAT": ("value", 1, np.float32),
    "INT": ("value", 1, np.int32),
    "BOOLEAN": ("value", 1, np.bool_),
}
_NEAREST_RIM = 0.05  # in texels
_WIDEST_RIM = 1 / 16  # of a face
_TRIALS = 32
_EDGE = 2  # of 255: a greater change within half a texel is no gradient


@dataclass(frozen=True)
class Coordinates:
    source: Literal["UV", "OBJECT", "GENERATED", "NONE"] = "UV"
    uv_map: str = ""
    """Empty for the one that renders."""
    matrix: tuple[tuple[float, ...], ...] = _IDENTITY


@dataclass(frozen=True)
class Placing:
    coordinates: Coordinates
    extensions: tuple[str, ...]
    """Of each axis."""
    nearest: bool


@dataclass(frozen=True)
class Swatch:
    """An image, to be read at each corner like a vertex colour."""

    sheet: Sheet
    placing: Placing
    needs_alpha: bool = False

    def at(self, uvs: Array) -> Array:
        return self.sheet.sample(uvs, self.placing.extensions, self.placing.nearest)


@dataclass(frozen=True)
class Attribute:
    name: str = ""
    """Empty for the colour attribute that renders."""
    channel: Literal["COLOR", "ALPHA", "SRGB_GRAY"] = "COLOR"
    fallback: "Attribute | None" = None
    """Serves where a mesh lacks this one."""


@dataclass(frozen=True, eq=False)
class Computed:
    """Arithmetic on attributes, to be done at each corner."""

    function: Callable[..., Array]
    operands: tuple[tuple[Array, "Attributes"], ...]
    """Each is the product of a colour and attributes."""


Source = Attribute | Computed | Swatch
Attributes = tuple[Source, ...]


@dataclass(frozen=True)
class CornerSources:
    coordinates: Coordinates | None = None
    colors: Attributes = ()
    """Their product is the colour."""
    alphas: Attributes = ()


def read_uvs(mesh: Mesh, coordinates: Coordinates) -> Array:
    points = np.zeros((len(mesh.loops), 3))
    if coordinates.source == "UV":
        rendered = next((layer for layer in mesh.uv_layers if layer.active_render), None)
        if (named := _at_loops(mesh, coordinates.uv_map)) is not None:
            points[:] = named[:, :3]
        elif rendered:
            points[:, :2] = floats(rendered.uv, "vector", 2)
    elif coordinates.source != "NONE":
        points[:] = floats(mesh.vertices, "co", 3)[_vertex_indices(mesh)]
    if coordinates.source == "GENERATED":
        half = np.array(mesh.texspace_size)
        points = (points - np.array(mesh.texspace_location)) / np.where(half, 2 * half, 1) + 0.5
    x, y, z = points.T
    uvs = np.column_stack([a * x + b * y + c * z + d for a, b, c, d in coordinates.matrix[:2]])
    return np.where(np.isfinite(uvs), uvs, 0)


def read_colors(mesh: Mesh, sources: CornerSources) -> Array | None:
    """Return sRGB bytes, or None if the mesh has none of the attributes."""
    known: dict[Source, Array | None] = {}
    colors, alphas = (_product(mesh, each, known) for each in (sources.colors, sources.alphas))
    if all(values is None for values in known.values()):
        return None
    return encode(np.hstack([colors, luminance(alphas)]))


def _product(mesh: Mesh, attributes: Attributes, known: dict[Source, Array | None]) -> Array:
    """An attribute that the mesh lacks counts as white."""
    result = np.ones((len(mesh.loops), 3))
    for each in attributes:
        if each not in known and isinstance(each, Computed):
            operands = [color * _product(mesh, more, known) for color, more in each.operands]
            known[each] = each.function(*operands)
        elif each not in known and isinstance(each, Attribute):
            known[each] = _read(mesh, each)
        elif each not in known and isinstance(each, Swatch):
            known[each] = read_swatch(mesh, each)[:, :3]
        if (values := known[each]) is not None:
            result *= values
    return result


def compute_alike(one: Attributes, other: Attributes) -> bool:
    """Say whether the two would give a mesh the same values, to within a step of a byte."""
    return bool(np.allclose(_tried(one), _tried(other), atol=1e-3))


def _tried(attributes: Attributes) -> Array:
    """Return their product over made-up corners, at which each attribute has values of its own."""
    result = np.ones((_TRIALS, 3))
    for each in attributes:
        if isinstance(each, Computed):
            result *= each.function(*(color * _tried(more) for color, more in each.operands))
        elif isinstance(each, Attribute):
            result *= np.random.default_rng([*repr(each).encode()]).random(result.shape)
    return result


def _read(mesh: Mesh, wanted: Attribute) -> Array | None:
    """Return three columns for a colour, and one for a number."""
    values = _at_loops(mesh, _name_of(mesh, wanted))
    if values is None or (values.shape[1] < 4 and wanted.channel != "COLOR"):
        return _read(mesh, wanted.fallback) if wanted.fallback else None
    values = values[:, 3:] if wanted.channel == "ALPHA" else values[:, :3]
    return luminance(srgb_bytes(values) / 255) if wanted.channel == "SRGB_GRAY" else values


def _name_of(mesh: Mesh, wanted: Attribute) -> str:
    default = mesh.color_attributes.default_color_name
    return wanted.name or (default if default != BAKED_LIGHT else "") or ""


def _usable(mesh: Mesh, name: str) -> Any:
    attribute: Any = mesh.attributes.get(name)
    is_usable = attribute and attribute.data_type in _KINDS and attribute.domain != "EDGE"
    return attribute if is_usable else None


def _at_loops(mesh: Mesh, name: str) -> Array | None:
    """Return an attribute with a row for each loop: a number, a vector, or a colour and alpha."""
    attribute = _usable(mesh, name)
    if attribute is None:
        return None
    field, width, dtype = _KINDS[attribute.data_type]
    values: Array = np.empty((len(attribute.data), width), dtype)
    attribute.data.foreach_get(field, values.ravel())
    values = np.pad(values, ((0, 0), (0, 1))) if width == 2 else values.astype(np.float32)
    if attribute.domain == "POINT":
        return values[_vertex_indices(mesh)]
    if attribute.domain == "FACE":
        return values.repeat(integers(mesh.polygons, "loop_total"), axis=0)
    return values


def lacking(mesh: Mesh, sources: CornerSources) -> list[str]:
    """Return the names of the attributes and UV maps that the mesh should have and has not."""
    wanted = (*sources.colors, *sources.alphas)
    names = [name for each in wanted for name in _wanted_names(mesh, each, set())]
    if sources.coordinates and sources.coordinates.uv_map:
        names.append(sources.coordinates.uv_map)
    return [name or "Color" for name in dict.fromkeys(names) if not _usable(mesh, name)]


def _wanted_names(mesh: Mesh, wanted: Source, seen: set[Source]) -> Iterator[str]:
    if isinstance(wanted, Attribute):
        yield _name_of(mesh, wanted)
    elif isinstance(wanted, Computed) and wanted not in seen:
        seen.add(wanted)
        for _, attributes in wanted.operands:
            for each in attributes:
                yield from _wanted_names(mesh, each, seen)


def face_limits(mesh: Mesh, swatch: Swatch, uvs: Array) -> tuple[Array, Array]:
    """Return, for each loop, the box of its face's UVs, less the rim that filtering tinges."""
    starts, counts = integers(mesh.polygons, "loop_start"), integers(mesh.polygons, "loop_total")
    low, high = np.minimum.reduceat(uvs, starts), np.maximum.reduceat(uvs, starts)
    texels = _NEAREST_RIM if swatch.placing.nearest else 0.5
    rim = np.minimum(texels / swatch.sheet.resolution, (high - low) * _WIDEST_RIM)
    return (low + rim).repeat(counts, axis=0), (high - rim).repeat(counts, axis=0)


def read_swatch(mesh: Mesh, swatch: Swatch) -> Array:
    """Return the image's RGBA at each loop. One on the edge of a swatch takes its face's side."""
    uvs = read_uvs(mesh, swatch.placing.coordinates)
    own, inner = swatch.at(uvs), swatch.at(uvs.clip(*face_limits(mesh, swatch, uvs)))
    steps = np.abs(encode(own).astype(int) - encode(inner)).max(axis=1, keepdims=True)
    return np.where(steps > _EDGE, inner, own)


def _vertex_indices(mesh: Mesh) -> Array:
    return integers(mesh.loops, "vertex_index")
