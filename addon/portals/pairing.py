"""Keeps the two ends of a pair pointing at each other and agreeing on their settings."""

from typing import Any

import bpy
from bpy.types import Object

from ..writing import assign

OBJECT_TYPES = {"MESH", "EMPTY"}
_OPPOSITE = {"BOTH": "BOTH", "ENTRY": "EXIT", "EXIT": "ENTRY"}
_writing = False


def mutual_partner(obj: Object) -> Object | None:
    """Return the object that `obj` names, if that names `obj` in turn."""
    partner = obj.liminal64.portal.partner
    if partner and partner != obj and partner.liminal64.portal.partner == obj:
        return partner
    return None


def partner_settings(obj: Object) -> dict[str, Any]:
    """Return the values that the partner of `obj` must hold."""
    portal = obj.liminal64.portal
    return {
        "width": portal.width,
        "height": portal.height,
        "shape": portal.shape,
        "direction": _OPPOSITE[portal.direction],
        "carry_gravity": portal.carry_gravity,
        "time_offset": 0.0 - portal.time_offset,
    }


def is_writing() -> bool:
    """Whether a setting is changing only to follow its partner's."""
    return _writing


def _write(obj: Object, **values: Any) -> None:
    """Set portal settings without their updates writing back. A linked object would lose them."""
    global _writing
    if obj.library:
        return
    _writing = True
    try:
        assign(obj.liminal64.portal, **values)
    finally:
        _writing = False


def adopt_partner(obj: Object) -> None:
    """Make the partner of `obj` point back at it, and release whatever either was paired with."""
    if obj.liminal64.portal.partner == obj:
        _write(obj, partner=None)
    partner = obj.liminal64.portal.partner
    pair = (obj, partner) if partner else (obj,)
    for other in bpy.data.objects:
        if other not in pair and other.liminal64.portal.partner in pair:
            _write(other, partner=None)
    if partner:
        _write(obj, enabled=True)
        _write(partner, enabled=True, partner=obj, **partner_settings(obj))


def release_deleted(*_: object) -> None:
    """Unlink pairs that are in no collection, or each end would keep the other in the file."""
    for obj in bpy.data.objects:
        partner = mutual_partner(obj)
        if partner and not obj.library and obj.users == partner.users == 1:
            _write(obj, partner=None)
            _write(partner, partner=None)


def share_settings(obj: Object) -> None:
    """Pass the settings of `obj` on to its partner, or let that go if `obj` is no portal now."""
    if not obj.liminal64.portal.enabled and obj.liminal64.portal.partner:
        obj.liminal64.portal.partner = None
    elif partner := mutual_partner(obj):
        _write(partner, **partner_settings(obj))
