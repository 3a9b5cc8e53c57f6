"""Each of Blender's settings is carried out, reported, or listed as having no effect."""

import wave
from itertools import pairwise
from pathlib import Path

import bpy
import numpy as np
import pytest
from export_support import add_instance, collection

from liminal64.exporters.read.coverage import looks, objects
from liminal64.exporters.read.coverage.survey import TABLE
from liminal64.exporters.read.materials.colors import NODES
from liminal64.exporters.read.materials.shaders import LEFT_OUT, SHADERS
from liminal64.exporters.read.render_values import TWINS
from support.build import activate, add, add_box, add_camera, glow
from support.corpus import each_file, open_corpus
from support.game import prepare
from support.physics import add_body, key

pytestmark = [pytest.mark.usefixtures("scene"), pytest.mark.quick]


def settings_of(kind):
    """What a type adds to its base, less what is only worked out from the rest, and ours."""
    rna = kind.bl_rna
    inherited = {"rna_type", "liminal64", *(rna.base.properties.keys() if rna.base else ())}
    holders = {"POINTER", "COLLECTION"}
    return {
        each.identifier for each in rna.properties if not each.is_readonly or each.type in holders
    } - inherited


@pytest.mark.parametrize("name", TABLE)
def test_every_property_is_listed_once(name):
    listed = TABLE[name].names()
    assert len(listed) == len(set(listed))
    assert settings_of(getattr(bpy.types, name)) - set(listed) == set()


def test_a_new_property_is_noticed():
    bpy.types.Light.glitter = bpy.props.BoolProperty()
    try:
        assert settings_of(bpy.types.Light) - set(TABLE["Light"].names()) == {"glitter"}
    finally:
        del bpy.types.Light.glitter


def kinds_of(base):
    return set(base.bl_rna.properties["type"].enum_items.keys())


def test_every_kind_of_modifier_and_constraint_is_listed():
    listed = f"{objects.EVALUATED_MODIFIERS} {objects.SIMULATING_MODIFIERS}".split()
    others = kinds_of(bpy.types.Modifier) - set(listed)
    assert {kind for kind in others if not kind.startswith(objects.UNDRAWN_MODIFIERS)} == set()
    assert kinds_of(bpy.types.Constraint) <= set(objects.SAMPLED_CONSTRAINTS.split())


def test_every_setting_for_only_renders_or_the_viewport_has_its_twin():
    names = [n for n in dir(bpy.types) if n.endswith(("Modifier", "Curve", "MetaBall"))]
    for name in (n for n in names if hasattr(getattr(bpy.types, n), "bl_rna")):
        paired = {*TWINS.get(name, {}), *TWINS.get(name, {}).values()}
        own = settings_of(getattr(bpy.types, name)) if "Gpencil" not in name else ()
        assert {each for each in own if "render" in each or "viewport" in each} <= paired, name


def test_every_shader_node_that_is_followed_has_its_settings_and_inputs_listed():
    tree = glow((1, 1, 1)).node_tree
    followed = {*NODES, *SHADERS, "MAPPING", "UVMAP", "TEX_COORD"}
    for name in (n for n in dir(bpy.types) if n.startswith("ShaderNode")):
        try:
            node = tree.nodes.new(name)
        except RuntimeError:  # an abstract type
            continue
        if node.type in followed and name not in TABLE:
            assert settings_of(type(node)) == set(), name
    inputs = {each.name.replace(" ", "_") for each in tree.nodes["Principled BSDF"].inputs}
    assert inputs <= set(looks.PRINCIPLED_INPUTS.names())
    (reported,) = looks.PRINCIPLED_INPUTS.reported
    assert {name.replace(" ", "_") for name in LEFT_OUT} == set(reported.split())


def thing(**attributes):
    return add_box("Thing", **attributes)


def change(owner, **settings):
    for name, value in settings.items():
        setattr(owner, name, value)
    return owner


def lamp(**settings):
    return add("Thing", change(bpy.data.lights.new("Lamp", "POINT"), **settings))


def shape_keys():
    box = thing()
    box.shape_key_add()
    smile = box.shape_key_add()
    smile.data[0].co.z += 1
    keyed(smile, "value", 0, 1, 0)


def hooked():
    handle, box = add("Handle"), thing()
    key(handle, "location", {1: (0, 0, 0), 9: (0, 0, 1)})
    change(box.modifiers.new("Hook", "HOOK"), object=handle).vertex_indices_set([0])


def driven(owner, name, expression="frame / 9"):
    owner.driver_add(name).driver.expression = expression


def warped_uvs():
    handle = add("Handle")
    key(handle, "location", {1: (0, 0, 0), 9: (1, 0, 0)})
    change(thing().modifiers.new("Warp", "UV_WARP"), object_from=add("Still"), object_to=handle)


def copied_wave():
    flag = add_box("Flag")
    flag.modifiers.new("Wave", "WAVE")
    add_instance("Thing", collection("Kit", flag))


def merging_metaballs():
    balls = bpy.data.metaballs.new("Balls")
    balls.elements.new()
    add("Thing", balls)
    key(add("Thing.001", balls), "location", {1: (0, 0, 0), 9: (2, 0, 0)})


def hinge():
    door, frame = add_body("Door", (0, 0, 1)), add_body("Frame", (2, 0, 1))
    activate(add("Thing"))
    bpy.ops.rigidbody.constraint_add(type="HINGE")
    change(bpy.context.object.rigid_body_constraint, object1=door, object2=frame)


def wind():
    add_body("Crate", (0, 0, 1))
    bpy.ops.object.effector_add(type="WIND")
    bpy.context.object.name = "Thing"


def ghost():
    add_body("Crate", (0, 0, 1))
    body = add_body("Thing", (3, 0, 1)).rigid_body
    change(body, type="PASSIVE", collision_collections=[i == 5 for i in range(20)])


def slow_motion():
    add_body("Crate", (0, 0, 1))
    bpy.context.scene.rigidbody_world.time_scale = 0.5


def late_start():
    add_body("Crate", (0, 0, 1))
    bpy.context.scene.rigidbody_world.point_cache.frame_start = 8


def cushioned():
    add_body("Crate", (0, 0, 1))
    change(add_body("Thing", (3, 0, 1), "MESH").rigid_body, type="PASSIVE", collision_margin=0.5)


def keyed(owner, name, *values):
    for frame, value in enumerate(values, 1):
        change(owner, **{name: value}).keyframe_insert(name, frame=frame)


def sound_strip():
    editor = bpy.context.scene.sequence_editor_create()
    strips = editor.strips if hasattr(editor, "strips") else editor.sequences
    path = Path(bpy.app.tempdir, "hum.wav")
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, 8000, 0, "NONE", ""))
        file.writeframes(bytes(8000))
    try:
        strips.new_sound("Hum", str(path), 1, 1)
    except RuntimeError:
        pytest.skip("this Blender has no sound")


def blurred():
    camera = add_camera(name="Thing")
    camera.data.dof.use_dof = True


def held_out():
    collection("Mask", thing(), parent=bpy.context.scene.collection)
    bpy.context.view_layer.layer_collection.children["Mask"].holdout = True


def keyed_world():
    world = bpy.context.scene.world = bpy.data.worlds.new("Sky")
    key(world, "color", {1: (0, 0, 0), 5: (1, 1, 1)})


def metal():
    material = glow((1, 1, 1))
    nodes = material.node_tree.nodes
    nodes["Principled BSDF"].inputs["Metallic"].default_value = 1
    material.node_tree.links.new(
        nodes["Principled BSDF"].outputs[0], nodes["Material Output"].inputs[0]
    )
    thing(material=material)


def generating(kind):
    """A box that Geometry Nodes put through one node."""
    tree = bpy.data.node_groups.new("Nodes", "GeometryNodeTree")
    for way in ("INPUT", "OUTPUT"):
        tree.interface.new_socket("Geometry", in_out=way, socket_type="NodeSocketGeometry")
    chain = [tree.nodes.new(name) for name in ("NodeGroupInput", kind, "NodeGroupOutput")]
    for before, after in pairwise(chain):
        tree.links.new(before.outputs[0], after.inputs[0])
    thing().modifiers.new("Nodes", "NODES").node_group = tree


def sheared():
    thing(parent=add("Parent", scale=(3, 1, 1)), rotation_euler=(0.3, 0.7, 0.2))


def stretched_alone():
    bpy.ops.mesh.primitive_ico_sphere_add()
    mesh = bpy.context.object.data
    add("Twin", mesh, location=(3, 0, 0))
    add("Thing", mesh, location=(6, 0, 0), scale=(1, 1, 0.2))


def view():
    return bpy.context.scene.view_settings


REPORTS = {
    "shape keys": (shape_keys, "Thing", "changes over time"),
    "a wave": (lambda: thing().modifiers.new("Wave", "WAVE"), "Thing", "changes over time"),
    "a hook": (hooked, "Thing", "changes over time"),
    "warped UVs": (warped_uvs, "Thing", "changes over time"),
    "a changing mesh in an instance": (copied_wave, "Thing", '"Flag" changes over time'),
    "metaballs": (merging_metaballs, "Thing", "changes over time"),
    "a driven exposure": (lambda: driven(view(), "exposure"), "", "exposure"),
    "driven ray visibility": (
        lambda: driven(thing(), "visible_camera", "frame < 9"),
        "Thing",
        "keyed",
    ),
    "cloth": (lambda: thing().modifiers.new("Cloth", "CLOTH"), "Thing", "changes over time"),
    "halos": (lambda: thing().modifiers.new("Dust", "PARTICLE_SYSTEM"), "Thing", "particles"),
    "points from nodes": (lambda: generating("GeometryNodeMeshToPoints"), "Thing", "points"),
    "smoke from nodes": (lambda: generating("GeometryNodeMeshToVolume"), "Thing", "volumes"),
    "a shear": (sheared, "Thing", "wrong angle"),
    "one flattened copy": (stretched_alone, "Thing", "wrong angle"),
    "a soft sun": (lambda: change(bpy.data.lights["Sun"], angle=2), "Sun", "Angle"),
    "a hinge": (hinge, "Thing", "no joints"),
    "a body in an instance": (
        lambda: add_instance("Thing", collection("Kit", add_body("Crate", (0, 0, 1)))),
        "Thing",
        '"Crate" is a rigid body inside',
    ),
    "wind": (wind, "Thing", "force field"),
    "collision collections": (ghost, "Thing", "Collision Collections"),
    "slow motion": (slow_motion, "", "Speed"),
    "a late start": (late_start, "", "Simulation Start"),
    "a wide margin": (cushioned, "Thing", "Collision Margin"),
    "keyed friction": (
        lambda: keyed(add_body("Thing", (0, 0, 1)).rigid_body, "friction", 1, 0),
        "Thing",
        "keyed",
    ),
    "gravity keyed off": (
        lambda: keyed(bpy.context.scene, "use_gravity", True, False),
        "",
        "keyed",
    ),
    "a sound strip": (sound_strip, "", "sound strip"),
    "a holdout": (held_out, "Thing", "holdout"),
    "a shadow catcher": (lambda: thing(is_shadow_catcher=True), "Thing", "shadow catcher"),
    "a negative lamp": (lambda: lamp(energy=-9), "Thing", "negative"),
    "light linking": (
        lambda: change(lamp().light_linking, receiver_collection=collection("Few")),
        "Thing",
        "Light Linking",
    ),
    "depth of field": (blurred, "Thing", "Depth of Field"),
    "a keyed world": (keyed_world, "", '"Sky"'),
    "metal": (metal, "Thing", "Metallic"),
    "gamma": (lambda: change(view(), gamma=2), "", "Gamma"),
    "false colour": (lambda: change(view(), view_transform="False Color"), "", "View Transform"),
    "freestyle": (lambda: change(bpy.context.scene.render, use_freestyle=True), "", "Freestyle"),
}


@pytest.fixture
def quiet(scene):
    """A scene of which nothing is said."""
    scene.frame_end = 12
    add_camera()
    add("Sun", bpy.data.lights.new("Sun", "SUN"))


@pytest.mark.usefixtures("quiet")
@pytest.mark.parametrize("name", REPORTS)
def test_what_is_left_out_is_said_once_with_its_object(name):
    make, obj, words = REPORTS[name]
    make()
    (problem,) = prepare().problems
    assert problem.object == obj and words in problem.message


@pytest.mark.usefixtures("quiet")
def test_what_changes_nothing_is_not_mentioned():
    box = thing()
    box.modifiers.new("Bevel", "BEVEL")
    box.modifiers.new("Cloth", "CLOTH").show_render = False
    box.shape_key_add()
    keyed(box.shape_key_add(), "value", 0.5, 0.5)
    key(box, "location", {1: (0, 0, 0), 9: (1, 2, 3)})
    bpy.ops.object.effector_add(type="WIND")
    brick = add_box("Brick", location=(5, 0, 0))
    add("Beam", brick.data, location=(9, 0, 0), scale=(-1, 8, 0.5))
    add_box(
        "Neon",
        material=glow((1, 0, 0)),
        parent=add("Sign", scale=(3, 1, 1)),
        rotation_euler=(0, 0.7, 0),
    )
    bpy.ops.curve.primitive_bezier_curve_add()
    bpy.ops.object.text_add()
    driven(view(), "exposure", "1 / 2")
    assert prepare().problems == []


@pytest.mark.usefixtures("quiet")
def test_many_objects_with_one_cause_make_one_line():
    for number in range(30):
        add_box(f"Flag {number:02}", location=np.full(3, number)).modifiers.new("Wave", "WAVE")
    for name in "ABC":
        add(name, bpy.data.lights.new(name, "SPOT"))
    flags, spots = sorted(prepare().problems, key=lambda problem: "spot" in problem.message)
    assert flags.object == "Flag 00" and flags.message.endswith('"Flag 05" and 24 more.')
    assert spots.message.startswith('"A"') and spots.message.endswith('for "B" and "C".')


def test_the_starter_and_the_default_scene_have_no_problems():
    bpy.ops.liminal64.starter_add()
    assert prepare().problems == []
    bpy.ops.wm.read_homefile(use_factory_startup=True)
    assert prepare().problems == []


@each_file
def test_the_table_adds_nothing_to_other_peoples_scenes(name):
    open_corpus(name)
    usual = ("has no camera", "has no light", "cannot be found", "one bone")
    assert [p for p in prepare().problems if not any(words in p.message for words in usual)] == []
