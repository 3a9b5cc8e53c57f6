"""Soft light for vertex colours: a sky, a sun, lamps, and shade in the corners."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from mathutils import Vector
from mathutils.bvhtree import BVHTree

from .paints import linear

_RAYS = 24
_REACH = 2.5  # metres within which one surface shades another
_GOLDEN_ANGLE = math.pi * (3 - math.sqrt(5))
_FAN = [
    Vector((r * math.cos(i * _GOLDEN_ANGLE), r * math.sin(i * _GOLDEN_ANGLE), math.sqrt(1 - r * r)))
    for i in range(_RAYS)
    for r in [math.sqrt((i + 0.5) / _RAYS)]
]


@dataclass(frozen=True)
class Lamp:
    place: Vector
    color: int
    reach: float
    """The distance at which it gives half its light."""


@dataclass(frozen=True)
class Mood:
    above: int
    below: int
    sun: int = 0
    toward_sun: tuple[float, float, float] = (0, 0, 1)


DUSK = Mood(0x9C90CC, 0x9A6C98, 0xF8AC78, (-0.8, -0.35, 0.4))
MORNING = Mood(0xB4C4E4, 0xB8B0C0, 0xF0DCB0, (0.6, -0.5, 0.6))
INDOORS = Mood(0x9088B8, 0x80688C)


def _openness(surfaces: BVHTree, point: Vector, normal: Vector) -> float:
    turn, shade = normal.to_track_quat("Z", "Y"), 0.0
    for ray in _FAN:
        distance = surfaces.ray_cast(point, turn @ ray, _REACH)[3]
        if distance is not None:
            shade += 1 - distance / _REACH
    return 1 - 0.9 * shade / _RAYS


def light_at(
    point: Vector, normal: Vector, mood: Mood, lamps: Sequence[Lamp], surfaces: BVHTree
) -> Vector:
    light = linear(mood.below).lerp(linear(mood.above), (normal.z + 1) / 2)
    light += linear(mood.sun) * max(0, normal @ Vector(mood.toward_sun).normalized())
    for lamp in lamps:
        offset = lamp.place - point
        facing = max(0, 0.35 + 0.65 * (normal @ offset.normalized()))
        light += linear(lamp.color) * (2 * facing / (1 + (offset.length / lamp.reach) ** 3))
    light *= _openness(surfaces, point, normal)
    return Vector([math.tanh(1.2 * part) for part in light])
