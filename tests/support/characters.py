"""Rigs to test with, and the outlines that Blender's own deformed meshes have."""

import math

import bpy
import numpy as np
from mathutils import Vector

from .assets import asset
from .build import add, add_camera, glow
from .corpus import open_corpus

SKY = (0, 0, 1)
BONES = ("Hip", "Spine", "Neck")


def add_armature(name, bones, **attributes):
    """`bones` maps names to a head, a tail and a parent's name."""
    rig = add(name, bpy.data.armatures.new(name), **attributes)
    bpy.context.view_layer.objects.active = rig
    bpy.ops.object.mode_set(mode="EDIT")
    for bone_name, (head, tail, parent) in bones.items():
        bone = rig.data.edit_bones.new(bone_name)
        bone.head, bone.tail, bone.parent = head, tail, parent and rig.data.edit_bones[parent]
    bpy.ops.object.mode_set(mode="OBJECT")
    for bone in rig.pose.bones:
        bone.rotation_mode = "XYZ"
    return rig


def add_tube(name, rig, material=None, radius=0.2):
    """A closed tube, 1.8 m up Z, with three rings on each of BONES, and blends at the joints."""
    sides, heights = 7, np.linspace(0, 1.8, 10)
    turns = np.arange(sides) * math.tau / sides
    points = [(radius * math.cos(a), radius * math.sin(a), z) for z in heights for a in turns]
    faces = [list(range(sides))[::-1], list(range(len(points) - sides, len(points)))]
    for first in range(0, len(points) - sides, sides):
        for side in range(sides):
            a, b = first + side, first + (side + 1) % sides
            faces.append([a, b, b + sides, a + sides])
    mesh = bpy.data.meshes.new(name)
    mesh.from_pydata(points, [], faces)
    mesh.shade_smooth()
    mesh.materials.append(material or glow((1, 0, 0)))
    tube = add(name, mesh, parent=rig)
    for number, bone in enumerate(BONES):
        group = tube.vertex_groups.new(name=bone)
        group.add(range(3 * number * sides, (3 * number + 4) * sides), 1, "REPLACE")
    tube.modifiers.new("Armature", "ARMATURE").object = rig
    return tube


def add_worm(name="Worm", material=None, **attributes):
    """A rig of three bones up Z, whose local X is the world's. Returns it and its mesh."""
    chain = {
        bone: ((0, 0, 0.6 * n), (0, 0, 0.6 * n + 0.6), BONES[n - 1] if n else None)
        for n, bone in enumerate(BONES)
    }
    rig = add_armature(name, chain, **attributes)
    return rig, add_tube(f"{name} Skin", rig, material)


def act(rig, name, keys, keep=False):
    """Make an action from {(bone, path): {frame: value}}. Unless kept on, the rig goes to rest."""
    rig.animation_data_create().action = None
    for (bone_name, path), values in keys.items():
        bone = rig.pose.bones[bone_name]
        before = getattr(bone, path).copy()
        for frame, value in values.items():
            setattr(bone, path, value)
            bone.keyframe_insert(path, frame=frame)
        setattr(bone, path, before)
    action = rig.animation_data.action
    action.name, action.use_fake_user = name, True
    if not keep:
        rig.animation_data.action = None
    return action


def bend(rig, name="Bend", angle=0.8, last=25, keep=False):
    """Curls toward -X over frames 1 to `last`, or toward +X with a negative angle."""
    turn = {1: (0, 0, 0), last: (0, 0, angle)}
    return act(rig, name, {(bone, "rotation_euler"): turn for bone in BONES[1:]}, keep)


def assign(rig, action, frame):
    """Let Blender show one frame of an action."""
    rig.animation_data_create().action = action
    if slots := getattr(action, "slots", None):
        rig.animation_data.action_slot = slots[0]
    bpy.context.scene.frame_set(int(frame), subframe=frame % 1)


def add_sky():
    world = bpy.context.scene.world = bpy.data.worlds.new("Sky")
    world.color = SKY
    if world.node_tree:
        world.node_tree.nodes["Background"].inputs[0].default_value = (*SKY, 1)


def add_stage():
    add_sky()
    return add_camera((0.5, -5, 1.4), (0, 0, 0.9), lens=40)


def outline(picture):
    """The pixels that are not the sky's."""
    return np.abs(picture.astype(int) - (0, 0, 255)).max(axis=-1) > 40


def blender_triangles():
    depsgraph, found = bpy.context.evaluated_depsgraph_get(), []
    for each in depsgraph.object_instances:
        obj = each.object
        hidden = obj.hide_render or any(c.hide_render for c in obj.original.users_collection)
        if obj.type == "MESH" and not hidden and not obj.original.liminal64.portal.enabled:
            points = np.array([each.matrix_world @ vertex.co for vertex in obj.data.vertices])
            found.append(points[[t.vertices[:] for t in obj.data.loop_triangles]])
    return np.concatenate(found)


def blender_outline(triangles=None):
    """The pixels whose centres the scene's meshes cover, as they stand."""
    scene = bpy.context.scene
    triangles = blender_triangles() if triangles is None else triangles
    lens = scene.camera.calc_matrix_camera(bpy.context.evaluated_depsgraph_get(), x=320, y=240)
    matrix = np.array(lens @ scene.camera.matrix_world.inverted())
    clip = triangles @ matrix[:, :3].T + matrix[:, 3]
    covered = np.zeros((240, 320), bool)
    for corners in clip[..., :2] / clip[..., 3:] * (160, -120) + (160, 120):
        (left, top), (right, bottom) = (
            np.clip(edge, 0, (320, 240)).astype(int)
            for edge in (corners.min(0), corners.max(0) + 1)
        )
        y, x = np.mgrid[top:bottom, left:right] + 0.5
        sides = np.array(
            [
                (b[0] - a[0]) * (y - a[1]) - (b[1] - a[1]) * (x - a[0])
                for a, b in zip(corners, corners[[1, 2, 0]], strict=True)
            ]
        )
        covered[top:bottom, left:right] |= (sides > 0).all(axis=0) | (sides < 0).all(axis=0)
    return covered


def overlap(one, other):
    """Their intersection over their union."""
    return (one & other).sum() / (one | other).sum()


def frame_everything(direction=(0.8, -0.7, 0.35)):
    points = blender_triangles().reshape(-1, 3)
    center, size = Vector(points.min(0) + points.max(0)) / 2, Vector(np.ptp(points, axis=0)).length
    eye = center + Vector(direction).normalized() * size * 1.4
    return add_camera(eye, center, lens=35, clip_start=size / 10, clip_end=size * 5)


def open_character(name):
    """Open one of other people's characters, by its file, and return its topmost object."""
    if name == "snake.blend":
        open_corpus("snake/snake.blend")
    elif name.endswith(".blend"):
        bpy.ops.wm.open_mainfile(filepath=str(asset(f"characters/{name}")))
    else:
        bpy.ops.import_scene.gltf(filepath=str(asset(f"characters/{name}")))
    return next(obj for obj in bpy.context.scene.objects if obj.children and not obj.parent)
