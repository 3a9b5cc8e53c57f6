"""Skinned meshes, as they are drawn, against Blender's own."""

import math

import bpy
import numpy as np
import pytest
from mathutils import Matrix

from liminal64.exporters import limits
from liminal64.exporters.format.constants import MAX_BONES
from support.build import add, add_box, add_camera, glow
from support.characters import (
    act,
    add_armature,
    add_stage,
    add_tube,
    add_worm,
    assign,
    bend,
    blender_outline,
    outline,
    overlap,
)
from support.game import picture, play, prepare
from support.physics import add_pair
from support.playback import key, show
from support.rules import do, when
from support.scene_file import SceneFile

pytestmark = pytest.mark.usefixtures("scene")
STEPS = 45


def assert_drawn_as_in_blender(on="desktop", least=0.93):
    shown = outline(picture(STEPS, on=on))
    show(0)
    assert overlap(shown, blender_outline()) < 0.8, "it must have moved"
    show(STEPS / 60)
    assert overlap(shown, blender_outline()) > least


def plain():
    bend(add_worm()[0], keep=True)


def scaled_and_turned():
    rig, skin = add_worm(scale=(0.01,) * 3, rotation_euler=(0, 0.3, 2.5))
    rig.data.transform(Matrix.Scale(100, 4))
    skin.scale = (100,) * 3
    bend(rig, keep=True)


def mirrored_with_back_faces_culled():
    rig, skin = add_worm()
    skin.scale.x = -1
    skin.data.materials[0].use_backface_culling = True
    bend(rig, keep=True)


def two_meshes_and_one_unparented():
    rig, _ = add_worm()
    other = add_tube("Other", rig, radius=0.1)
    other.parent, other.location = None, (0.5, 0, 0)
    bend(rig, keep=True)


def vertices_with_no_weight():
    rig, skin = add_worm()
    skin.vertex_groups.remove(skin.vertex_groups["Hip"])
    act(rig, "Lean", {("Hip", "rotation_euler"): {1: (0, 0, 0), 25: (0, 0, 0.7)}}, keep=True)


def inverse_kinematics_on_a_control_bone():
    rig, _ = add_worm()
    bpy.ops.object.mode_set(mode="EDIT")
    control = rig.data.edit_bones.new("Control")
    control.head, control.tail, control.use_deform = (0, 0, 1.8), (0, 0, 2), False
    bpy.ops.object.mode_set(mode="OBJECT")
    solver = rig.pose.bones["Neck"].constraints.new("IK")
    solver.target, solver.subtarget = rig, "Control"
    act(rig, "Reach", {("Control", "location"): {1: (0, 0, 0), 25: (1.2, -0.7, 0)}}, keep=True)


def a_constraint_to_a_moving_empty():
    rig, _ = add_worm()
    aim = rig.pose.bones["Spine"].constraints.new("DAMPED_TRACK").target = add("Aim")
    key(aim, "location", {1: (0, 0, 3), 25: (3, 0, 1)})


def stretched_under_a_bone_that_does_not_inherit_it():
    rig, _ = add_worm()
    rig.data.bones["Neck"].inherit_scale = "NONE"
    keys = {
        ("Spine", "scale"): {1: (1, 1, 1), 25: (1, 1.8, 1)},
        ("Neck", "rotation_euler"): {1: (0, 0, 0), 25: (0, 0, 1)},
    }
    act(rig, "Stretch", keys, keep=True)


def strips():
    rig, _ = add_worm()
    action = bend(rig, last=50)
    rig.animation_data.nla_tracks.new().strips.new("Bend", 3, action).scale = 0.3


def envelopes():
    rig, skin = add_worm()
    skin.vertex_groups.clear()
    skin.modifiers[0].use_bone_envelopes = True
    bend(rig, keep=True)


def subdivided_after_the_armature():
    rig, skin = add_worm()
    skin.modifiers.new("Smooth", "SUBSURF").render_levels = 1
    bend(rig, keep=True)


def a_box_on_a_bone():
    rig, _ = add_worm()
    add_box(
        "Hat", (1, 0.2, 0.6), glow((1, 1, 0)), parent=rig, parent_type="BONE", parent_bone="Neck"
    )
    bend(rig, keep=True)


def in_two_instances():
    a_box_on_a_bone()
    collection = bpy.data.collections.new("Actor")
    for obj in [obj for obj in bpy.context.scene.objects if obj.type != "CAMERA"]:
        bpy.context.scene.collection.objects.unlink(obj)
        collection.objects.link(obj)
    for x in (-0.4, 1.5):
        add("Extra", instance_type="COLLECTION", instance_collection=collection, location=(x, 1, 0))


@pytest.mark.parametrize(
    "build",
    [
        pytest.param(plain, marks=pytest.mark.quick),
        scaled_and_turned,
        mirrored_with_back_faces_culled,
        two_meshes_and_one_unparented,
        vertices_with_no_weight,
        inverse_kinematics_on_a_control_bone,
        a_constraint_to_a_moving_empty,
        stretched_under_a_bone_that_does_not_inherit_it,
        pytest.param(strips, marks=pytest.mark.quick),
        envelopes,
        subdivided_after_the_armature,
        a_box_on_a_bone,
        in_two_instances,
    ],
)
def test_a_rig_plays_on_the_world_clock(scene, build):
    scene.frame_end = 30
    add_stage()
    build()
    assert_drawn_as_in_blender(least=0.9)


@pytest.mark.parametrize("on", ["ares", "web"])
def test_the_other_platforms_draw_it_too(scene, on):
    scene.frame_end = 30
    add_stage()
    a_box_on_a_bone()
    assert_drawn_as_in_blender(on, least=0.9)


def test_a_control_bone_is_dropped(scene):
    scene.frame_end = 30
    inverse_kinematics_on_a_control_bone()
    assert len(SceneFile(prepare().checked().scene).rows("BONE")) == 3


def test_a_pose_far_from_the_rest_pose_is_not_culled(scene):
    scene.frame_end = 30
    rig, _ = add_worm(location=(-40, 0, 0))
    add_stage()
    act(rig, "Arrive", {("Hip", "location"): {1: (0, 0, 0), 15: (40, 0, 0)}}, keep=True)
    run = play(STEPS, on="desktop", frames=[0], pictures=[STEPS])
    show(STEPS / 60)
    assert run.frames[0].triangles == 0
    assert overlap(outline(run.frames[-1].picture), blender_outline()) > 0.95


def test_a_limb_that_swings_through_the_view_between_two_samples_is_not_culled(scene):
    """It lies to one side in each of them, and the view has only its tip."""
    scene.render.fps = 60
    rig, _ = add_worm()
    add_stage()
    add_camera((0, -5, 1.8), (0, 0, 1.8), lens=600)
    swing = act(rig, "Swing", {("Hip", "rotation_euler"): {1: (0, 0, 1.55), 2: (0, 0, -1.55)}})
    when(rig, "START", do("PLAY_CLIP", clip=swing, speed=1 / 64))
    assert overlap(outline(picture(32)), blender_outline()) > 0.9


def frozen_copy(skin):
    """Put an ordinary mesh in place of the skin, as Blender has deformed it."""
    evaluated = skin.evaluated_get(bpy.context.evaluated_depsgraph_get())
    skin.data = bpy.data.meshes.new_from_object(evaluated)
    skin.modifiers.clear()


def difference(one, other):
    return np.abs(one.astype(int) - other).max(axis=-1)


@pytest.mark.parametrize("on", ["desktop", "ares"])
@pytest.mark.parametrize("lamp", ["SUN", "POINT"])
def test_it_is_lit_as_an_ordinary_mesh_in_that_pose_is(scene, lamp, on):
    scene.frame_end = 30
    add_stage()
    rig, skin = add_worm(material=bpy.data.materials.new("Grey"))
    light = add("Lamp", bpy.data.lights.new("Lamp", lamp), location=(1, -2, 2))
    light.rotation_euler, light.data.energy = (1, 0, 0.8), 3 if lamp == "SUN" else 200
    act(rig, "Roll", {("Hip", "rotation_euler"): {1: (0, 0, 0), 15: (0.3, 2.5, 0.6)}}, keep=True)
    skinned = picture(STEPS, on=on)
    show(STEPS / 60)
    frozen_copy(skin)
    covered = blender_outline()
    assert np.ptp(skinned[covered][:, 0]) > 100
    assert np.percentile(difference(skinned, picture(on=on))[covered], 85) <= 17


def through_a_portal(**settings):
    """The camera sees only a portal, and the worm at the origin through it."""
    add_stage()
    add_camera((50, -5, 1), (50, 0, 1), lens=40)
    ends = ((50, -2, 1), (0, 0, 0)), ((0, -2, 1), (0, 0, 180))
    return add_pair(*ends, width=6, height=6, **settings)


def test_a_time_portal_shows_another_moment(scene):
    scene.frame_end = 30
    plain()
    through_a_portal(time_offset=-0.5)
    shown = outline(picture(STEPS))
    scene.camera.location.x = 0
    show(STEPS / 60 - 0.5)
    assert overlap(shown, blender_outline()) > 0.93


@pytest.mark.parametrize("on", ["desktop", "ares"])
def test_an_exit_cuts_it_as_it_cuts_an_ordinary_mesh(scene, on):
    scene.frame_end = 30
    rig, skin = add_worm(location=(0, -1.6, 0), rotation_euler=(0.5, 0, 0))
    act(rig, "Lean", {("Hip", "rotation_euler"): {1: (0, 0, 0), 15: (0, 0, 0.5)}}, keep=True)
    through_a_portal()
    skinned = outline(picture(STEPS, on=on))
    show(STEPS / 60)
    frozen_copy(skin)
    assert overlap(skinned, outline(picture(on=on))) > 0.95
    scene.camera.location.x = 0
    bpy.context.view_layer.update()
    assert 0.2 < skinned.sum() / blender_outline().sum() < 0.8


def test_each_spawned_copy_has_its_own_pose(scene):
    add_stage()
    rig, _ = add_worm(location=(0, 0, -50))
    action = bend(rig)
    places = [add("Place", location=(x, 0, 0)) for x in (-0.5, 1.5)]
    for delay, place in enumerate(places):
        when(None, "START", do("WAIT", seconds=delay * 0.45), do("SPAWN", target=rig, place=place))
    when(rig, "TIMER", do("PLAY_CLIP", clip=action), seconds=0.5, once=True)
    run = play(80, on="desktop", pictures=[80], rules=True)
    began = sorted(fired.step for fired in run.fired if fired.owner == "Worm")[-2:]
    wanted = np.zeros((240, 320), bool)
    for step, place in zip(began, places, strict=True):
        rig.location = place.location
        assign(rig, action, 1 + (80 - step) * 24 / 60)
        wanted |= blender_outline()
    assert began[1] - began[0] > 20
    assert overlap(outline(run.frames[-1].picture), wanted) > 0.92


def test_a_vertex_takes_the_bone_that_keeps_it_nearest_and_not_the_heaviest(scene):
    scene.frame_end = 30
    add_stage()
    bones = dict.fromkeys(("Hip", "Spine", "Neck"), ((0, 0, 0), (0, 0, 1), None))
    rig = add_armature("Rig", bones)
    skin = add_tube("Skin", rig)
    for group, weight in zip(skin.vertex_groups, (0.4, 0.3, 0.3), strict=True):
        group.add(range(70), weight, "REPLACE")
    moves = {("Spine", "location"): 0.6, ("Neck", "location"): 1.4}
    act(rig, "Part", {k: {1: (0, 0, 0), 15: (x, 0, 0)} for k, x in moves.items()}, keep=True)
    assert_drawn_as_in_blender(least=0.95)


def test_a_far_miss_is_warned_of_with_its_distance(scene):
    scene.frame_end = 30
    rig, _ = add_worm(scale=(2, 2, 2))
    act(rig, "Pull", {("Neck", "location"): {1: (0, 0, 0), 15: (0, 1, 0)}}, keep=True)
    (warning,) = prepare().messages("WARNING")
    assert '"Worm Skin" gets 1.00 m' in warning


def test_a_rig_that_never_moves_is_an_ordinary_mesh():
    rig, _ = add_worm()
    rig.pose.bones["Spine"].rotation_euler.z = 1
    export = prepare()
    assert not export.messages("WARNING")
    assert not SceneFile(export.checked().scene).rows("RIGS")


def test_past_the_limit_of_bones_it_stays_in_its_pose(scene):
    scene.frame_end = 3
    add_stage()
    count = MAX_BONES + 1
    rig = add_armature("Rig", {f"B{n}": ((0, 0, 0), (0, 0, 1), None) for n in range(count)})
    bpy.ops.mesh.primitive_grid_add(
        x_subdivisions=12, y_subdivisions=12, rotation=(math.pi / 2, 0, 0)
    )
    sheet = bpy.context.object
    sheet.data.materials.append(glow((1, 0, 0)))
    sheet.modifiers.new("Armature", "ARMATURE").object = rig
    for n in range(count):
        sheet.vertex_groups.new(name=f"B{n}").add([n], 1, "REPLACE")
    act(rig, "Flap", {("B0", "location"): {1: (0, 0, 0), 2: (2, 0, 0)}}, keep=True)
    (warning,) = prepare().messages("WARNING")
    assert '"Rig" stays in one pose' in warning and str(MAX_BONES) in warning
    show(0)
    assert overlap(outline(picture(3)), blender_outline()) > 0.97


def test_past_the_limit_of_memory_it_stays_in_its_pose(scene):
    scene.frame_end = 30
    plain()
    scene.liminal64.spare_objects = 30
    bpy.data.objects["Worm"]["ballast"] = "x" * (limits.RAM - prepare().budget.ram_bytes + 100)
    export = prepare()
    (warning,) = export.messages("WARNING")
    assert '"Worm" stays in one pose' in warning and "memory" in warning
    assert play(3, contents=export.checked(), frames=[3]).frames[0].triangles


def test_what_is_not_played_is_named(scene):
    rig, skin = add_worm()
    skin.modifiers.new("Second", "ARMATURE").object = add_armature("Other", {})
    rig.data.pose_position = "REST"
    bend(rig)
    first, second = prepare().messages("WARNING")
    assert '"Other" holds "Worm Skin"' in first
    assert '"Worm" is in Rest Position' in second


def driven_shape(skin):
    skin.shape_key_add()
    swollen = skin.shape_key_add()
    for point in swollen.data:
        point.co.x *= 3
    swollen.driver_add("value").driver.expression = "(frame - 1) / 20"


def mirrored_last(skin):
    skin.data.transform(Matrix.Translation((0.4, 0, 0)))
    skin.modifiers.new("Mirror", "MIRROR")


def sliding(skin):
    for frame, x in ((1, 0), (25, 1)):
        skin.location.x = x
        skin.keyframe_insert("location", frame=frame)


def deformed_by_its_parent(skin):
    skin.modifiers.clear()
    skin.parent_type = "ARMATURE"


def copied_alone(skin):
    kit = bpy.data.collections.new("Kit")
    kit.objects.link(skin)
    add("Crowd", instance_type="COLLECTION", instance_collection=kit, location=(2, 0, 0))


@pytest.mark.parametrize(
    ("change", "name", "words"),
    [
        (driven_shape, "Worm Skin", "shape keys"),
        (mirrored_last, "Worm Skin", "Mirror modifier"),
        (lambda skin: skin.modifiers.new("Ripple", "WAVE"), "Worm Skin", '"Ripple"'),
        (sliding, "Worm Skin", "against the armature"),
        (deformed_by_its_parent, "Worm Skin", "Parent Type"),
        (copied_alone, "Crowd", "first pose"),
    ],
)
def test_what_no_bone_does_is_named_as_the_cause(scene, change, name, words):
    scene.frame_end = 25
    rig, skin = add_worm()
    bend(rig, angle=0.3, keep=True)
    change(skin)
    assert [problem.object for problem in prepare().problems if words in problem.message] == [name]
