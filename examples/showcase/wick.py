"""Wick, the lamplighter who shows the way: a rig of six bones, and its actions."""

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import bpy
from bpy.types import Action, Object

from ...addon.pieces.builder import do
from ..kit import stage
from ..kit.model import Model, Point
from ..kit.paints import FLAME, GOLD, IRON, Paint

_COAT, _SCARF = Paint(0x30A8A0), Paint(0xE84858)
_HIP, _SHOULDER, _NECK = 0.3, 0.72, 0.8
# Each bone's head. All point up, so that their X is the world's, and their Z is its -Y.
_BONES = {
    "Body": (0, 0, _HIP),
    "Head": (0, 0, _NECK),
    "Arm.L": (0.17, 0, _SHOULDER),
    "Arm.R": (-0.17, 0, _SHOULDER),
    "Leg.L": (0.1, 0, _HIP),
    "Leg.R": (-0.1, 0, _HIP),
}
_EYE = ((0, 0.12), (0.035, 0.19), (0, 0.27), (-0.035, 0.19))
_KEYS = 8  # in one cycle of an action

Pose = dict[str, tuple[float, float]]
"""By bone, the degrees that it turns about its X and its Z. "Rise" has the body's metres."""


def _idle(a: float) -> Pose:
    arms = 14 + 4 * math.sin(a)
    return {"Arm.L": (0, arms), "Arm.R": (0, -arms), "Head": (0, 5 * math.cos(a))}


def _wave(a: float) -> Pose:
    return {"Arm.L": (0, 15), "Arm.R": (0, -130 + 25 * math.sin(a)), "Head": (0, 8 * math.sin(a))}


def _walk(a: float) -> Pose:
    swing = 38 * math.sin(a)
    limbs = {
        "Leg.L": (swing, 0),
        "Leg.R": (-swing, 0),
        "Arm.L": (-swing, 18),
        "Arm.R": (swing, -18),
    }
    return limbs | {"Body": (8, 0), "Rise": (0.02 + 0.02 * math.cos(2 * a), 0)}


def _cheer(a: float) -> Pose:
    up = max(0, math.sin(a))
    limbs = {"Arm.L": (0, 110 + 40 * up), "Arm.R": (0, -110 - 40 * up)}
    return limbs | {"Leg.L": (0, 25 * up), "Leg.R": (0, -25 * up), "Rise": (0.35 * up, 0)}


# The frames of one cycle, and the pose at an angle round it.
_ACTIONS: dict[str, tuple[int, Callable[[float], Pose]]] = {
    "Idle": (64, _idle),
    "Wave": (24, _wave),
    "Walk": (16, _walk),
    "Cheer": (24, _cheer),
}


def _skin(rig: Object) -> None:
    model, faces = Model("Wick Skin"), {}

    @contextmanager
    def bone(name: str) -> Iterator[None]:
        first = model.face_count
        with model.at(*_BONES[name]):
            yield
        faces[name] = range(first, model.face_count)

    with bone("Body"):
        model.lathe([(0, 0), (0.3, -0.04), (0.13, 0.46)], _COAT, sides=5)
        model.lathe([(0.2, 0.42), (0.17, 0.52)], _SCARF, sides=5)
    with bone("Head"):
        model.lathe([(0.17, 0.01), (0.28, 0.36)], FLAME, sides=4, colors=(0xFFA850, FLAME.color))
        model.lathe([(0, 0.35), (0.38, 0.35), (0.1, 0.52), (0, 0.74)], GOLD, sides=4)
        for x in (-0.07, 0.07):
            eye = [(x + dx, -0.15 - 0.22 * (z - 0.1), z) for dx, z in _EYE]
            model.face(eye, IRON)
    for side in "LR":
        with bone(f"Arm.{side}"):
            model.lathe(
                [(0, -0.4), (0.075, -0.3), (0.03, 0.02)], _COAT, 3, (0xFFF3E0, *[_COAT.color] * 2)
            )
        with bone(f"Leg.{side}"):
            model.lathe([(0.11, -_HIP), (0.04, -0.2), (0.04, 0.05)], IRON, sides=3)
    skin = model.finish(solid=False)
    skin.parent = skin.modifiers.new("Armature", "ARMATURE").object = rig
    for name, numbers in faces.items():
        vertices = {vertex for n in numbers for vertex in skin.data.polygons[n].vertices}
        skin.vertex_groups.new(name=name).add([*vertices], 1, "REPLACE")


def _armature() -> Object:
    rig = bpy.context.view_layer.objects.active = stage.add("Wick", bpy.data.armatures.new("Wick"))
    bpy.ops.object.mode_set(mode="EDIT")
    for name, (x, y, z) in _BONES.items():
        bone = rig.data.edit_bones.new(name)
        bone.head, bone.tail = (x, y, z), (x, y, z + 0.2)
        bone.parent = rig.data.edit_bones["Body"] if name != "Body" else None
    bpy.ops.object.mode_set(mode="OBJECT")
    for bone in rig.pose.bones:
        bone.rotation_mode = "XYZ"
    return rig


def _key_action(rig: Object, name: str) -> None:
    frames, pose_at = _ACTIONS[name]
    action = rig.animation_data_create().action = bpy.data.actions.new(f"Wick {name}")
    action.use_fake_user = True
    for key in range(_KEYS + 1):
        pose, frame = pose_at(math.tau * key / _KEYS), 1 + frames * key // _KEYS
        for bone in rig.pose.bones:
            x, z = map(math.radians, pose.get(bone.name, (0, 0)))
            bone.rotation_euler = (x, 0, z)
            bone.keyframe_insert("rotation_euler", frame=frame)
        rig.pose.bones["Body"].location.y = pose.get("Rise", (0, 0))[0]
        rig.pose.bones["Body"].keyframe_insert("location", frame=frame)


def clip(name: str) -> Action:
    return bpy.data.actions[f"Wick {name}"]


def play(wick: Object, name: str) -> stage.Action:
    return do("PLAY_CLIP", target=wick, clip=clip(name), use_loop=True, fade=0.2)


def add(place: Point, turn: float = 0, action: str = "Idle") -> Object:
    """Add Wick, facing -Y but for `turn` degrees, and looping an action."""
    rig = _armature()
    _skin(rig)
    for name in (name for name in _ACTIONS if f"Wick {name}" not in bpy.data.actions):
        _key_action(rig, name)
    rig.animation_data_create().action = clip(action)
    if bpy.app.version >= (4, 4):
        rig.animation_data.action_slot = clip(action).slots[0]
    rig.location, rig.rotation_euler.z = place, math.radians(turn)
    stage.rule(rig, "START", play(rig, action))
    return rig
