"""Moves one edge of a pair's apertures, and leaves the other edges and the view through them."""

from bpy.types import Object
from mathutils import Matrix, Vector

from ..library import why_locked
from .query import partner_of

EDGES = {
    "LEFT": Vector((-1, 0, 0)),
    "RIGHT": Vector((1, 0, 0)),
    "TOP": Vector((0, 0, 1)),
    "BOTTOM": Vector((0, 0, -1)),
}
"""The way out of the aperture over each edge, in the portal's own axes."""


def size_across(obj: Object, edge: str) -> float:
    """Return the width or the height, whichever moving `edge` changes."""
    settings = obj.liminal64.portal
    return float(settings.width if EDGES[edge].x else settings.height)


def _shift(obj: Object, offset: Vector) -> None:
    """Move `obj` in its own axes, but not its children, which may be the doorway's frame."""
    obj.location += obj.matrix_basis.to_3x3() @ offset
    for child in obj.children:
        if not why_locked(child):
            child.matrix_parent_inverse = Matrix.Translation(-offset) @ child.matrix_parent_inverse


def move_edge(obj: Object, edge: str, size: float) -> None:
    """Make the aperture `size` across, by moving `edge` alone."""
    before = size_across(obj, edge)
    setattr(obj.liminal64.portal, "width" if EDGES[edge].x else "height", size)
    offset = EDGES[edge] * (size_across(obj, edge) - before) / 2
    _shift(obj, offset)
    if (partner := partner_of(obj)) and not why_locked(partner):
        _shift(partner, Vector((-offset.x, 0, offset.z)))  # its left is this end's right
