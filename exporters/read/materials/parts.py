"""Divides the triangles of one material by what they need of its images."""

from collections.abc import Iterator
from typing import NamedTuple

import bpy
import numpy as np
from bpy.types import Mesh, Object

from ...model.material import Material
from ...model.pixels import Array
from ...model.topology import islands, numbered
from ..arrays import integers
from ..coverage.objects import WARPING
from .corners import Swatch
from .crops import choose_crops
from .reader import MaterialReader
from .swatches import find_flat

_RIM = 0.02  # of an image's size, which a clipped one may be stretched by unseen


class Part(NamedTuple):
    material: Material
    loops: Array
    """Three for each triangle, as `uvs` and `colors` have."""
    uvs: Array | None
    colors: Array | None


def read_parts(
    reader: MaterialReader,
    source: bpy.types.Material | None,
    owner: Object,
    mesh: Mesh,
    loops: Array,
) -> Iterator[Part]:
    """`loops` are those of the triangles that have the material `source`."""

    def part(material: Material, chosen: Array, own_uvs: Array | None = None) -> Part:
        uvs, colors = (
            None if each is None else each[chosen] for each in reader.corners(mesh, material)
        )
        return Part(material, chosen, uvs if own_uvs is None or uvs is None else own_uvs, colors)

    whole = reader.read(source, owner, mesh)
    swatches = reader.swatches(whole)
    uvs = reader.corners(mesh, whole)[0] if swatches else None
    if uvs is None:
        yield part(whole, loops)
        return
    if _overruns_a_clipped_image(swatches, uvs[loops]):
        reader.warn(
            f'Material "{whole.name}" clips an image, and the console stretches its edge instead. '
            "Give the image a clear border and set it to Extend, or use Bake Material.",
            owner.name,
        )

    if swatches[0].placing.coordinates.source == "GENERATED" and _is_deformed(owner):
        reader.warn(
            f'Material "{whole.name}" takes its Generated coordinates from the deformed shape of '
            f'"{owner.name}" in the game, so its image slips. Use a UV map instead.',
            owner.name,
        )

    places = np.column_stack([integers(mesh.loops, "vertex_index"), uvs.round(5)])
    charts = islands(numbered(places[loops.ravel()]).reshape(-1, 3))
    is_flat = np.logical_and.reduce([find_flat(mesh, s, uvs, loops, charts) for s in swatches])
    if is_flat.any() and (untextured := reader.untextured(whole)):
        yield part(untextured, loops[is_flat])
        loops, charts = loops[~is_flat], np.unique(charts[~is_flat], return_inverse=True)[1]
    if not len(loops):
        return
    if len({swatch.placing.extensions for swatch in swatches}) > 1:
        yield part(whole, loops)
        return
    resolution = np.max([swatch.sheet.resolution for swatch in swatches], axis=0)
    crops = choose_crops(uvs[loops], charts, resolution, swatches[0].placing.extensions)
    for chosen, crop, within in crops:
        cropped = reader.cropped(whole, crop)
        yield part(cropped, loops[chosen], within) if cropped else part(whole, loops[chosen])


def _is_deformed(obj: Object) -> bool:
    """A skin is read at rest, so its armature does not count."""
    keys = getattr(obj.data, "shape_keys", None)
    is_shaped = keys and any(each.value and not each.mute for each in keys.key_blocks[1:])
    return is_shaped or any(each.show_viewport and each.type in WARPING for each in obj.modifiers)


def _overruns_a_clipped_image(swatches: list[Swatch], uvs: Array) -> bool:
    """An image whose border is clear looks the same either way."""
    return bool(np.abs(uvs - 0.5).max() > 0.5 + _RIM) and any(
        "CLIP" in each.placing.extensions and not (each.needs_alpha and each.sheet.has_clear_border)
        for each in swatches
    )
