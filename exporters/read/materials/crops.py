"""Chooses the parts of an image that a mesh uses, so that each can be fitted on its own."""

import numpy as np

from ...model.pixels import Array
from ...model.topology import boxes, islands
from .sheet import WHOLE, Crop

_FITS = 64 * 64  # texels that the console may hold at once
_FITS_WELL = 64 * 32  # and in any colours
_SLACK = 0.1  # texels by which a UV may miss an edge
_MOST_BOXES = 1024
_MOST_CROPS = 64  # for one material of one mesh, since each is a texture to load
_MOST_LARGE = 4  # the same, if some must be scaled down even so


def choose_crops(
    uvs: Array, charts: Array, resolution: Array, extensions: tuple[str, ...]
) -> list[tuple[Array, Crop, Array]]:
    """Return groups of triangles: which they are, their crop, and their UVs within it.

    `uvs` has three for each triangle, and triangles that share some have one number in `charts`.
    """
    whole = [(np.ones(len(uvs), bool), WHOLE, uvs)]
    if resolution.prod() <= _FITS:
        return whole
    low, high = (each * resolution for each in boxes(uvs, charts))
    kinds = np.array(extensions)
    shifts = np.floor((low + _SLACK) / resolution) * (kinds == "REPEAT")
    low = np.floor(low - shifts * resolution + _SLACK)
    high = np.ceil(high - shifts * resolution - _SLACK)
    wraps = ((low < 0) | (high > resolution)) & np.isin(kinds, ("REPEAT", "MIRROR"))
    low = np.where(wraps, 0, low.clip(0, resolution - 1))
    high = np.where(wraps, resolution, high.clip(low + 1, resolution))

    groups = _group(low, high)
    low, high = boxes(np.stack([low, high], axis=1), groups)
    if 2 * (high - low).prod(axis=1).max() > resolution.prod():
        return whole  # which other meshes can share
    result = []
    for group, (start, end) in enumerate(zip(low / resolution, high / resolution, strict=True)):
        chosen = groups[charts] == group
        within = (uvs[chosen] - shifts[charts[chosen], None] - start) / (end - start)
        result.append((chosen, Crop(tuple(start.tolist()), tuple(end.tolist())), within))
    return result


def _group(low: Array, high: Array) -> Array:
    """Number boxes so that those that overlap share a number, or all, if parting gains little."""
    together = np.zeros(len(low), int)
    union = (high.max(axis=0) - low.min(axis=0)).prod()
    distinct, which = np.unique(np.hstack([low, high]), axis=0, return_inverse=True)
    if union <= _FITS_WELL or len(distinct) > _MOST_BOXES:
        return together
    starts, ends = distinct[:, :2], distinct[:, 2:]
    a, b = np.nonzero(((starts[:, None] < ends) & (ends[:, None] > starts)).all(axis=2))
    groups = islands(np.column_stack([a, b, b]))[a == b]
    first, last = boxes(distinct.reshape(-1, 2, 2), groups)
    areas = (last - first).prod(axis=1)
    gains = areas.max() <= _FITS or (len(areas) <= _MOST_LARGE and 2 * areas.sum() <= union)
    return groups[which.ravel()] if gains and len(areas) <= _MOST_CROPS else together
