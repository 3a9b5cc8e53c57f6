"""What a portal does to a traveller, in words."""

import math

from bpy.types import Object
from mathutils import Matrix, Vector

from .query import can_enter, partner_of


def describe(obj: Object, gravity: Vector) -> str | None:
    """Return a sentence such as "A traveller leaves 2x larger, 3 s earlier", if `obj` is paired."""
    partner = partner_of(obj)
    if partner is None or not obj.matrix_world.median_scale * partner.matrix_world.median_scale:
        return None
    if not can_enter(obj):
        return "Travellers only come out of this end"
    settings = obj.liminal64.portal
    through = partner.matrix_world @ Matrix.Rotation(math.pi, 4, "Z")
    through @= obj.matrix_world.inverted_safe()
    ratio = through.median_scale
    turn = round(math.degrees(gravity.angle(through.to_3x3() @ gravity, 0)))

    changes = []
    if abs(ratio - 1) >= 0.005:
        changes.append(f"{ratio:.3g}x larger" if ratio > 1 else f"{1 / ratio:.3g}x smaller")
    if seconds := settings.time_offset:
        changes.append(f"{abs(seconds):.4g}\u00a0s {'later' if seconds > 0 else 'earlier'}")
    if settings.carry_gravity and turn:
        changes.append(f"with gravity turned {turn}°")
    if settings.direction == "ENTRY":
        changes.append("with no way back")
    return f"A traveller leaves {', '.join(changes) or 'at the same size and time'}"
