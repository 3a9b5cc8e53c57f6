"""What a material takes from each corner of a mesh: texture coordinates and a colour."""

from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from bpy.types import Mesh, bpy_prop_collection

from ....addon.materials import BAKED_LIGHT
from ...model.pixels import Array, encode, luminance, srgb_bytes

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


@dataclass(frozen=True)
class CornerSources:
    coordinates: Coordinates | None = None
    colors: tuple[Attribute, ...] = ()
    """Their product is the colour."""
    alphas: tuple[Attribute, ...] = ()


def read_uvs(mesh: Mesh, coordinates: Coordinates) -> Array:
    points = np.zeros((len(mesh.loops), 3))
    if coordinates.source == "UV":
        rendered = next((layer for layer in mesh.uv_layers if layer.active_render), None)
        if layer := mesh.uv_layers.get(coordinates.uv_map) or rendered:
            points[:, :2] = _floats(layer.uv, "vector", 2)
    elif coordinates.source != "NONE":
        points[:] = _floats(mesh.vertices, "co", 3)[_vertex_indices(mesh)]
    if coordinates.source == "GENERATED":
        half = np.array(mesh.texspace_size)
        points = (points - np.array(mesh.texspace_location)) / np.where(half, 2 * half, 1) + 0.5
    matrix = np.array(coordinates.matrix)[:2]
    uvs = (points[:, None] * matrix[:, :3]).sum(axis=2) + matrix[:, 3]
    return np.nan_to_num(uvs, posinf=0, neginf=0)


def read_colors(mesh: Mesh, sources: CornerSources) -> Array | None:
    """Return sRGB bytes, or None if the mesh has none of the attributes."""
    rgba = np.ones((len(mesh.loops), 4))
    found = False
    for attribute in sources.colors:
        if (values := _read(mesh, attribute)) is not None:
            rgba[:, :3] *= values
            found = True
    for attribute in sources.alphas:
        if (values := _read(mesh, attribute)) is not None:
            rgba[:, 3:] *= values if values.shape[1] == 1 else luminance(values)
            found = True
    return encode(rgba) if found else None


def _read(mesh: Mesh, wanted: Attribute) -> Array | None:
    """Return three columns for a colour, and one for a number."""
    default = mesh.color_attributes.default_color_name
    name = wanted.name or (default if default != BAKED_LIGHT else "")
    attribute: Any = mesh.attributes.get(name or "")
    kind = attribute.data_type if attribute and attribute.domain != "EDGE" else None
    if kind in ("FLOAT_COLOR", "BYTE_COLOR"):
        rgba = _floats(attribute.data, "color", 4)
        values = rgba[:, 3:] if wanted.channel == "ALPHA" else rgba[:, :3]
    elif kind == "FLOAT_VECTOR" and wanted.channel == "COLOR":
        values = _floats(attribute.data, "vector", 3)
    elif kind == "FLOAT" and wanted.channel == "COLOR":
        values = _floats(attribute.data, "value", 1)
    else:
        return _read(mesh, wanted.fallback) if wanted.fallback else None
    if wanted.channel == "SRGB_GRAY":
        values = luminance(srgb_bytes(values) / 255)
    if attribute.domain == "POINT":
        return values[_vertex_indices(mesh)]
    if attribute.domain == "FACE":
        return values.repeat(_integers(mesh.polygons, "loop_total"), axis=0)
    return values


def _floats(items: bpy_prop_collection, name: str, width: int) -> Array:
    values = np.empty(len(items) * width, np.float32)
    items.foreach_get(name, values)
    return values.reshape(-1, width)


def _integers(items: bpy_prop_collection, name: str) -> Array:
    values = np.empty(len(items), np.int32)
    items.foreach_get(name, values)
    return values


def _vertex_indices(mesh: Mesh) -> Array:
    return _integers(mesh.loops, "vertex_index")
