"""Carries out a stack with Blender's own constraints, which come after the user's.

`sync` compares before it writes, so it is safe to call at any time.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

import bpy
from bpy.types import Constraint, FCurve, Object, Scene

from ..cameras import camera_cuts
from ..writing import assign
from .entries import Entry, bone_of, entries_of, look_axes, target_of, uses_camera

_PREFIX = "Liminal64 #"


@dataclass(frozen=True)
class _Spec:
    """One of Blender's constraints, as it should be."""

    name: str
    type: Any
    values: dict[str, Any]
    influence: tuple[tuple[float, float], ...] = ()
    """Frames at which the influence changes, and to what. Empty means always 1."""


def owned(owner: Object) -> list[Constraint]:
    """Return those of Blender's constraints on `owner` that carry out its stack."""
    return [each for each in owner.constraints if each.name.startswith(_PREFIX)]


def of_entry(owner: Object, index: int) -> list[Constraint]:
    """Return the constraints that carried out entry `index` at the last `sync`."""
    start = f"{_PREFIX}{index + 1} "
    return [each for each in owner.constraints if each.name.startswith(start) and not each.mute]


def followed_by(constraint: Constraint) -> Object | None:
    """Return the object that one of our constraints follows."""
    return constraint.space_object if constraint.type == "LIMIT_LOCATION" else constraint.target


def _bone_setting(kind: str) -> str:
    return "space_subtarget" if kind == "LIMIT_LOCATION" else "subtarget"


def bone_followed_by(constraint: Constraint) -> str:
    return str(getattr(constraint, _bone_setting(constraint.type)))


def sync(owner: Object) -> None:
    """Make Blender's constraints on `owner` match its stack."""
    specs = list(_plan(owner))
    present = owned(owner)
    # An override cannot lose its library's constraints. If they do not fit, it mutes them.
    inherited = [each for each in present if owner.override_library and each.is_override_data]
    if inherited and not (present == inherited and _fit(owner, inherited, specs)):
        for constraint in inherited:
            assign(constraint, mute=True)
        present = [each for each in present if not each.is_override_data]
        specs = [replace(spec, name=f"{spec.name} (override)") for spec in specs]
    if not _fit(owner, present, specs):
        for constraint in present:
            _drive(owner, constraint, ())
            owner.constraints.remove(constraint)
        present = [owner.constraints.new(spec.type) for spec in specs]
    for constraint, spec in zip(present, specs, strict=True):
        assign(constraint, name=spec.name, mute=False, **spec.values)
        _drive(owner, constraint, spec.influence)
        if not spec.influence and constraint.influence != 1.0:
            constraint.influence = 1.0


def _fit(owner: Object, present: list[Constraint], specs: list[_Spec]) -> bool:
    """Say whether `present` are the last of the owner's constraints, and the ones specified."""
    last = owner.constraints[len(owner.constraints) - len(present) :]
    wanted = [(spec.name, spec.type) for spec in specs]
    return last == present and [(each.name, each.type) for each in present] == wanted


def _plan(owner: Object) -> Iterator[_Spec]:
    for number, entry in enumerate(entries_of(owner), start=1):
        if entry.mute:
            continue
        if uses_camera(entry):
            specs = _follow_cameras(owner, entry)
        elif (target := target_of(owner, entry)) in (None, owner):
            continue
        else:
            specs = _PLANNERS[entry.type](entry, target)
        for spec in specs:
            values = spec.values | {_bone_setting(spec.type): bone_of(entry)}
            yield replace(spec, name=f"{_PREFIX}{number} {spec.name}", values=values)


def _copy_rotation(target: Object) -> _Spec:
    # For a mirrored target the result depends on the Euler order, by default the owner's.
    return _Spec("Rotation", "COPY_ROTATION", {"target": target, "euler_order": "XYZ"})


def _copy(entry: Entry, target: Object) -> Iterator[_Spec]:
    if entry.use_position and entry.use_rotation and entry.use_scale:
        yield _Spec("Transform", "COPY_TRANSFORMS", {"target": target})
        return
    if entry.use_position:
        yield _Spec("Position", "COPY_LOCATION", {"target": target})
    if entry.use_rotation:
        yield _copy_rotation(target)
    if entry.use_scale:
        yield _Spec("Scale", "COPY_SCALE", {"target": target})


def _range(pattern: str, vector: Any) -> dict[str, float]:
    """Return the settings that pin both ends of a range to `vector`."""
    return {
        pattern.format(end, axis): value
        for axis, value in zip("xyz", vector, strict=True)
        for end in ("min", "max")
    }


def _keep_offset(entry: Entry, target: Object) -> Iterator[_Spec]:
    if entry.use_position:
        limits = _range("use_{}_{}", (True, True, True)) | _range("{}_{}", entry.offset_position)
        space = {"owner_space": "CUSTOM", "space_object": target}
        yield _Spec("Position Offset", "LIMIT_LOCATION", space | limits)
    if entry.use_rotation:
        yield _copy_rotation(target)
        mix = {"map_to": "ROTATION", "to_euler_order": "XYZ", "mix_mode_rot": "AFTER"}
        output = _range("to_{}_{}_rot", entry.offset_rotation)
        yield _Spec("Rotation Offset", "TRANSFORM", {"target": target, **mix, **output})
    if entry.use_scale:
        yield _Spec("Scale", "COPY_SCALE", {"target": target})
        mix = {"map_to": "SCALE", "mix_mode_scale": "MULTIPLY"}
        output = _range("to_{}_{}_scale", entry.offset_scale)
        yield _Spec("Scale Offset", "TRANSFORM", {"target": target, **mix, **output})


def _look_at(entry: Entry, target: Object) -> Iterator[_Spec]:
    """Turn about the up axis, then tilt about the third one. Track To would ignore the own up."""
    track, _, up = look_axes(entry)
    values = {"target": target, "track_axis": f"TRACK_{entry.track_axis}"}
    yield _Spec("Turn", "LOCKED_TRACK", values | {"lock_axis": f"LOCK_{'XYZ'[up]}"})
    if not entry.use_upright:
        yield _Spec("Tilt", "LOCKED_TRACK", values | {"lock_axis": f"LOCK_{'XYZ'[3 - track - up]}"})


_PLANNERS = {
    "COPY_OBJECT": _copy,
    "RELATIVE_OFFSET": _keep_offset,
    "COPY_CAMERA": _copy,
    "LOOK_AT": _look_at,
}


def _scene_of(owner: Object) -> Scene:
    current = bpy.context.scene
    if len(bpy.data.scenes) == 1 or owner.visible_get():
        return current
    scenes = owner.users_scene
    return current if current in scenes or not scenes else scenes[0]


def _follow_cameras(owner: Object, entry: Entry) -> Iterator[_Spec]:
    """Follow every camera that a marker names, each only while it is the active one.

    Drivers do the switching, so nothing has to be written during playback or a render.
    """
    cuts = camera_cuts(_scene_of(owner))
    cameras = list(dict.fromkeys(camera for _, camera in cuts))
    for number, camera in enumerate(cameras, start=1):
        if camera == owner:
            continue
        influence = tuple((float(frame), float(each == camera)) for frame, each in cuts)
        for spec in _PLANNERS[entry.type](entry, camera):
            if len(cameras) == 1:
                yield spec
            else:
                yield replace(spec, name=f"Camera {number} {spec.name}", influence=influence)


def _driver(owner: Object, constraint: Constraint) -> FCurve | None:
    animation = owner.animation_data
    return animation.drivers.find(constraint.path_from_id("influence")) if animation else None


def _drive(owner: Object, constraint: Constraint, keys: tuple[tuple[float, float], ...]) -> None:
    """Make the influence step through `keys`, with a driver that needs no Python to run."""
    curve = _driver(owner, constraint)
    if keys == (tuple(key.co[:] for key in curve.keyframe_points) if curve else ()):
        return
    constraint.driver_remove("influence")
    if not keys:
        return
    curve = constraint.driver_add("influence")
    curve.driver.expression = "frame"
    for modifier in list(curve.modifiers):
        curve.modifiers.remove(modifier)
    curve.extrapolation = "CONSTANT"
    curve.keyframe_points.clear()
    for frame, value in keys:
        curve.keyframe_points.insert(frame, value).interpolation = "CONSTANT"
