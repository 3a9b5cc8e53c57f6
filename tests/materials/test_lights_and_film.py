"""Lights, the world, the exposure and the choice of output act as in Cycles."""

import bpy
import numpy as np
import pytest
from material_support import Nodes, card, matte, quadrants

from liminal64.addon.materials import BAKED_LIGHT
from support.assets import asset
from support.build import activate, add, add_box, add_camera, glow
from support.constraints import constrain
from support.cycles import assert_as_in_cycles, render, use_cycles
from support.game import picture, play, prepare
from support.physics import add_body

pytestmark = pytest.mark.usefixtures("scene")
on_both = pytest.mark.parametrize("on", ["desktop", "ares"])
needs_4_5 = pytest.mark.skipif(bpy.app.version < (4, 5), reason="this Blender lacks the setting")


def wall(material=None, y=0):
    add_camera((0, -8, 0), lens=36)
    return card(material or matte(), name="Wall", location=(-5, y, -5), scale=(10, 1, 10))


def pane(material, x=-1):
    return card(material, name="Pane", location=(x, -1, -1), scale=(2, 1, 2))


def lamp(kind, **settings):
    light = bpy.data.lights.new("Lamp", kind)
    for name, value in settings.items():
        setattr(light, name, value)
    return add("Lamp", light, location=(0, -90, 0), rotation_euler=(np.pi / 2, 0, 0))


def nodes_of(data):
    if bpy.app.version < (5, 0):
        data.use_nodes = True
    data.node_tree.nodes.clear()
    return Nodes(tree=data.node_tree)


@needs_4_5
@on_both
@pytest.mark.parametrize(
    ("kind", "settings"),
    [
        ("POINT", {"energy": 108000, "use_temperature": True, "temperature": 1900}),
        ("AREA", {"energy": 3600, "normalize": False, "size": 3}),
        ("POINT", {"energy": 10800, "normalize": False, "shadow_soft_size": 1}),
        ("SUN", {"energy": 4, "normalize": False, "angle": 0.6, "exposure": 1}),
    ],
)
def test_a_lamps_temperature_and_size(kind, settings, on):
    wall()
    lamp(kind, **settings)
    assert_as_in_cycles(on, within=10, samples=16)


@pytest.mark.parametrize("kelvins", [1900, 4000, 10000])
def test_a_lamps_nodes(kelvins):
    wall()
    n = nodes_of(lamp("SUN", energy=0.5).data)
    n.OutputLight(n.Emission(n.Blackbody(kelvins), 2))
    assert_as_in_cycles("desktop", within=10)


@on_both
def test_exposure_brightens_lamps_emission_and_the_world(scene, on):
    wall().scale = (10, 1, 6)
    pane(glow((0.05, 0.02, 0.01)))
    lamp("SUN", energy=0.2)
    scene.world = bpy.data.worlds.new("Dusk")
    n = nodes_of(scene.world)
    seen = n.mix("MIX", (0, 0, 0), (0.01, 0.02, 0.06), n.LightPath())
    n.OutputWorld(n.Background(seen))
    scene.view_settings.exposure = 3
    assert_as_in_cycles(on, within=10)


@on_both
@pytest.mark.parametrize(("energy", "exposure"), [(9, 0), (1, 3)])
def test_strong_light_on_dark_surfaces(scene, energy, exposure, on):
    n, m = Nodes(), Nodes()
    wall(n.show(n.BsdfDiffuse((0.05, 0.1, 0.2))))
    pane(m.show(m.BsdfDiffuse(m.texture(quadrants() // 2, interpolation="Closest"))))
    lamp("SUN", energy=energy)
    scene.view_settings.exposure = exposure
    assert_as_in_cycles(on, within=10)
    assert prepare().problems == []
    add_box("Snow")
    assert "stronger than the console" in prepare().messages("NOTE")[0]


@on_both
def test_a_floor_is_lit_like_a_wall(on):
    add_box("Floor", (20, 20, 1), matte())
    add_camera((0, -1, 9))
    lamp("SUN", energy=2).rotation_euler = (0, 0, 0)
    assert_as_in_cycles(on, within=3)


@on_both
def test_the_output_for_the_scenes_engine_is_used(scene, on):
    n = Nodes()
    n.OutputMaterial(n.Emission((1, 0, 0)), target="ALL")
    n.OutputMaterial(n.Emission((0, 1, 0)), target="CYCLES")
    wall(n.material)
    assert picture(on=on)[120, 160].tolist() == [255, 0, 0]
    assert assert_as_in_cycles(on)[120, 160].tolist() == [0, 255, 0]


def test_the_view_layers_overrides(scene):
    wall(glow((1, 0, 0))).scale = (10, 1, 6)
    layer, world = bpy.context.view_layer, bpy.data.worlds.new("Other")
    n = nodes_of(world)
    n.OutputWorld(n.Background((0.1, 0.2, 0.5)))
    layer.material_override, layer.world_override = glow((0, 1, 0)), world
    assert_as_in_cycles("desktop")


@on_both
def test_what_no_camera_ray_sees_is_not_drawn(scene, on):
    wall(glow((0, 0.5, 0)))
    pane(glow((1, 0, 0)), -3.5).visible_camera = False
    for name, obj in (("Kit", pane(glow((1, 0, 0)), -1)), ("Aid", pane(glow((1, 0, 0)), 1.5))):
        scene.collection.objects.unlink(obj)
        bpy.data.collections.new(name).objects.link(obj)
    kit, aid = bpy.data.collections["Kit"], bpy.data.collections["Aid"]
    add("Copy", instance_type="COLLECTION", instance_collection=kit, visible_camera=False)
    scene.collection.children.link(aid)
    bpy.context.view_layer.layer_collection.children["Aid"].indirect_only = True
    assert assert_as_in_cycles(on)[..., 0].max() < 5


def test_it_is_still_solid():
    add_box("Floor", (9, 9, 1), location=(0, 0, -0.5), visible_camera=False)
    add_body("Crate", (0, 0, 1))
    assert play(90).last.objects["Crate"].matrix.translation.z > 0


@on_both
@pytest.mark.parametrize("tint", [(0.1, 0.2, 1), (0.4, 0.4, 0.4), (0.44, 0.65, 0.61)])
def test_a_transparent_bsdf_tints_what_is_behind(tint, on):
    wall(glow((0.8, 0.8, 0.8)))
    n, m = Nodes(), Nodes()
    pane(n.show(n.BsdfTransparent(tint)), -2.5)
    pane(m.show(m.MixShader(0.9, m.Emission((0.5, 0.5, 0.5)), m.BsdfTransparent(tint))), 0.5)
    assert_as_in_cycles(on, within=12, samples=16)


@on_both
def test_a_kits_window(on):
    bpy.ops.wm.open_mainfile(filepath=str(asset("scifi/Window_Wall_SideA.blend")))
    (window,) = bpy.data.objects
    glass = [face for face in window.data.polygons if face.material_index == glass_slot(window)]
    middle = window.matrix_world @ max(glass, key=lambda face: face.area).center
    wall(glow((0.8, 0.8, 0.8)), y=3).location.z += middle.z
    add_camera((middle.x, middle.y - 6, middle.z), middle, lens=36)
    bpy.context.scene.render.resolution_percentage = 100
    use_cycles()
    found, expected = (
        each[116:124, 156:164].mean(axis=(0, 1)) for each in (picture(on=on), render())
    )
    assert expected[1] - expected[0] > 20 and np.abs(found - expected).max() <= 12


def glass_slot(obj):
    return obj.material_slots.find("Glass")


def test_a_sky_that_copies_the_camera_casts_no_shadow_in_a_bake():
    lit = wall()
    lamp("SUN", energy=np.pi / 2)
    dome = add_box("Sky", (40, 40, 40), glow((0.1, 0.2, 0.9)))
    constrain(dome, "COPY_CAMERA")
    activate(lit)
    bpy.ops.liminal64.lighting_bake()
    baked = [each.color[:3] for each in lit.data.color_attributes[BAKED_LIGHT].data]
    assert np.allclose(baked, 0.5, atol=0.02) and dome.visible_shadow
    assert prepare().messages("WARNING") == []
