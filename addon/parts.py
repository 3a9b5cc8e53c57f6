"""The parts that make an ordinary object something in the game."""

from collections.abc import Callable
from typing import NamedTuple

import bpy
from bpy.types import Object

from .physics import can_play
from .portals.pairing import OBJECT_TYPES
from .portals.query import is_portal

SURFACES = {"MESH", "CURVE", "SURFACE", "META", "FONT"}
"""The types of object that have faces."""


class Part(NamedTuple):
    label: str
    icon: str
    purpose: str
    """What an object with this part is, to follow "Make the active object"."""
    event: str
    """What its rules most often wait for."""
    suits: Callable[[Object], bool]
    is_on: Callable[[Object], bool]
    switch: Callable[[Object, bool], None]


def _switch_body(obj: Object, on: bool) -> None:
    with bpy.context.temp_override(object=obj, active_object=obj):
        (bpy.ops.rigidbody.object_add if on else bpy.ops.rigidbody.object_remove)()
    if on:
        obj.rigid_body.collision_shape = "BOX"  # as in the game, which has no convex hull


PARTS = {
    "PORTAL": Part(
        "Portal",
        "MOD_MIRROR",
        "one end of a pair of portals, in place of its mesh",
        "CROSS",
        lambda obj: obj.type in OBJECT_TYPES,
        is_portal,
        lambda obj, on: setattr(obj.liminal64.portal, "enabled", on),
    ),
    "PLAYER": Part(
        "Player",
        "USER",
        "the one that the game is played as",
        "BUTTON",
        can_play,
        lambda obj: obj.liminal64.player.enabled,
        lambda obj, on: setattr(obj.liminal64.player, "enabled", on),
    ),
    "TRIGGER": Part(
        "Trigger",
        "SHADING_BBOX",
        "a volume that is not solid, and starts rules when it is entered",
        "ENTER",
        lambda obj: obj.type in {*SURFACES, "EMPTY"},
        lambda obj: obj.liminal64.physics.collision == "TRIGGER",
        lambda obj, on: setattr(obj.liminal64.physics, "collision", "TRIGGER" if on else "AUTO"),
    ),
    "BODY": Part(
        "Rigid Body",
        "RIGID_BODY",
        "a body that falls, and can be pushed and carried",
        "PICK_UP",
        lambda obj: obj.type == "MESH",
        lambda obj: obj.rigid_body is not None,
        _switch_body,
    ),
}


def why_not(obj: Object, part: Part) -> str | None:
    """Say why `obj` cannot be given `part`. The parts rule each other out."""
    if had := next((each for each in PARTS.values() if each.is_on(obj)), None):
        return f'"{obj.name}" is a {had.label.lower()} already'
    if not part.suits(obj):
        return f'"{obj.name}" cannot be a {part.label.lower()}. Select a mesh'
    return None
