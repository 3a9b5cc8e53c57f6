"""What a material takes from each corner of a mesh: texture coordinates and a colour."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from bpy.types import Mesh

from ....addon.materials import BAKED_LIGHT
from ...model.pixels import Array, encode, luminance, srgb_bytes
from ..arrays import floats, integers

_IDENTITY = ((1.0, 0.0, 0.0, 0.0), (0.0, 1.0, 0.0, 0.0), (0.0, 0.0, 1.0, 0.0), (0.0, 0.0, 0.0, 1.0))


@dataclass(frozen=True)
class Coordinates:
    source: Literal["UV", "OBJECT", "GENERATED", "NONE"] = "UV"
    uv_map: str = ""
    """Empty for the one that renders."""
    matrix: tuple[tuple[float, ...], ...] = _IDENTITY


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


Attributes = tuple[Attribute | Computed, ...]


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
        if layer := mesh.uv_layers.get(coordinates.uv_map) or rendered:
            points[:, :2] = floats(layer.uv, "vector", 2)
    elif coordinates.source != "NONE":
        points[:] = floats(mesh.vertices, "co", 3)[_vertex_indices(mesh)]
    if coordinates.source == "GENERATED":
        half = np.array(mesh.texspace_size)
        points = (points - np.array(mesh.texspace_location)) / np.where(half, 2 * half, 1) + 0.5
    matrix = np.array(coordinates.matrix)[:2]
    uvs = sum(points[:, [axis]] * matrix[:, axis] for axis in range(3)) + matrix[:, 3]
    return np.where(np.isfinite(uvs), uvs, 0)


def read_colors(mesh: Mesh, sources: CornerSources) -> Array | None:
    """Return sRGB bytes, or None if the mesh has none of the attributes."""
    known: dict[Attribute | Computed, Array | None] = {}
    colors, alphas = (_product(mesh, each, known) for each in (sources.colors, sources.alphas))
    if all(values is None for values in known.values()):
        return None
    return encode(np.hstack([colors, luminance(alphas)]))


def _product(
    mesh: Mesh, attributes: Attributes, known: dict[Attribute | Computed, Array | None]
) -> Array:
    """An attribute that the mesh lacks counts as white."""
    result = np.ones((len(mesh.loops), 3))
    for each in attributes:
        if each not in known and isinstance(each, Computed):
            operands = [color * _product(mesh, more, known) for color, more in each.operands]
            known[each] = each.function(*operands)
        elif each not in known and isinstance(each, Attribute):
            known[each] = _read(mesh, each)
        if (values := known[each]) is not None:
            result *= values
    return result


def _read(mesh: Mesh, wanted: Attribute) -> Array | None:
    """Return three columns for a colour, and one for a number."""
    default = mesh.color_attributes.default_color_name
    name = wanted.name or (default if default != BAKED_LIGHT else "")
    attribute: Any = mesh.attributes.get(name or "")
    kind = attribute.data_type if attribute and attribute.domain != "EDGE" else None
    if kind in ("FLOAT_COLOR", "BYTE_COLOR"):
        rgba = floats(attribute.data, "color", 4)
        values = rgba[:, 3:] if wanted.channel == "ALPHA" else rgba[:, :3]
    elif kind == "FLOAT_VECTOR" and wanted.channel == "COLOR":
        values = floats(attribute.data, "vector", 3)
    elif kind == "FLOAT" and wanted.channel == "COLOR":
        values = floats(attribute.data, "value", 1)
    else:
        return _read(mesh, wanted.fallback) if wanted.fallback else None
    if wanted.channel == "SRGB_GRAY":
        values = luminance(srgb_bytes(values) / 255)
    if attribute.domain == "POINT":
        return values[_vertex_indices(mesh)]
    if attribute.domain == "FACE":
        return values.repeat(integers(mesh.polygons, "loop_total"), axis=0)
    return values


def _vertex_indices(mesh: Mesh) -> Array:
    return integers(mesh.loops, "vertex_index")
