"""Reads what an object carries: a lens, custom properties, constraints and a portal."""

from collections.abc import Mapping
from typing import Any

import bpy
from mathutils import Euler

from ...addon.constraints import entries
from ...addon.portals import query as portals
from ...addon.problems import Problem
from ..format.objects import Axis, Channel, ConstraintType
from ..format.schema import LARGEST_FLOAT, SMALLEST_FLOAT
from ..model.scene import Aim, Camera, Constraint, Object, Portal, PropertyValue, Vector

_LARGEST_INT = 2**31 - 1


def camera_frame(evaluated: bpy.types.Object, scene: bpy.types.Scene) -> Vector:
    lens = evaluated.data
    top_right, _, bottom_left, _ = lens.view_frame(scene=scene)
    distance = 1.0 if lens.type == "ORTHO" else -top_right.z
    edges = bottom_left.x, top_right.x, bottom_left.y, top_right.y
    return *(edge / distance for edge in edges), lens.clip_start, lens.clip_end


def read_camera(
    evaluated: bpy.types.Object, scene: bpy.types.Scene, problems: list[Problem]
) -> Camera:
    if evaluated.data.type not in {"PERSP", "ORTHO"}:
        message = (
            f'The console cannot draw the panoramic view of "{evaluated.name}", and uses its focal '
            "length instead. Make it Perspective or Orthographic."
        )
        problems.append(Problem("WARNING", message, evaluated.name))
    return Camera(camera_frame(evaluated, scene), evaluated.data.type == "ORTHO")


def _property_value(value: Any) -> PropertyValue | None:
    if isinstance(value, int | float | str):
        return value
    numbers = value.to_list() if hasattr(value, "to_list") else ()
    if 2 <= len(numbers) <= 4 and all(isinstance(n, int | float) for n in numbers):
        return (*map(float, numbers), 0.0)[:3]
    return None


def _storable(value: PropertyValue) -> PropertyValue | None:
    """Return None if the file cannot hold it. A large float fits if it is kept as an integer."""
    if isinstance(value, float) and LARGEST_FLOAT <= abs(value) < _LARGEST_INT:
        return round(value)
    numbers = (
        () if isinstance(value, int | str) else value if isinstance(value, tuple) else (value,)
    )
    fits = all(not n or SMALLEST_FLOAT <= abs(n) < LARGEST_FLOAT for n in numbers)
    return value if fits else None


def read_properties(obj: bpy.types.Object, problems: list[Problem]) -> dict[str, PropertyValue]:
    """Return the custom properties that game code can read. Add-ons' own are left out."""
    registered = obj.bl_rna.properties
    values = {
        name: _property_value(value)
        for name, value in obj.items()
        if name not in registered and not name.startswith("_")
    }
    result = {name: value for name, value in sorted(values.items()) if value is not None}
    for name, value in result.items():
        if (stored := _storable(value)) is None:
            message = (
                f'The custom property "{name}" of "{obj.name}" is too large or too small for the '
                "game, which reads the nearest value that it can hold. Store it in other units."
            )
            problems.append(Problem("WARNING", message, obj.name))
        result[name] = value if stored is None else stored
    return result


def _read_constraint(entry: entries.Entry, target: Object | None) -> Constraint:
    kind = ConstraintType[entry.type]
    turn = Euler(entry.offset_rotation).to_quaternion()
    offset = (*entry.offset_position, *turn[:], *entry.offset_scale)
    if kind == ConstraintType.LOOK_AT:
        track, sign, up = entries.look_axes(entry)
        front = Axis(track if sign > 0 else track + Axis.NEGATIVE_X)
        aim = Aim(front, Axis(up), entry.use_upright, entries.uses_camera(entry))
        return Constraint(kind, Channel.ROTATION, target, offset, aim, entries.bone_of(entry))
    channels = (
        entry.use_position * Channel.POSITION
        | entry.use_scale * Channel.SCALE
        | entry.use_rotation * Channel.ROTATION
    )
    return Constraint(kind, channels, target, offset, bone=entries.bone_of(entry))


def read_constraints(
    obj: bpy.types.Object, exported: Mapping[bpy.types.Object, Object]
) -> list[Constraint]:
    return [
        _read_constraint(
            entry,
            None if entries.uses_camera(entry) else exported.get(entries.target_of(obj, entry)),
        )
        for entry in entries.entries_of(obj)
        if not entry.mute
    ]


def read_portal(obj: bpy.types.Object, exported: Mapping[bpy.types.Object, Object]) -> Portal:
    settings = obj.liminal64.portal
    return Portal(
        exported.get(portals.partner_of(obj)),
        settings.width,
        settings.height,
        settings.shape == "ELLIPSE",
        settings.carry_gravity,
        settings.direction == "EXIT",
        settings.time_offset,
    )
