"""Where Blender has one setting for the viewport and one for renders, the render's counts."""

import bpy
import numpy as np
import pytest
from export_support import assert_exports_as_rendered, rendered

from support.build import add, add_box
from support.game import play, prepare

pytestmark = [pytest.mark.usefixtures("scene"), pytest.mark.quick]


def with_settings(owner, **settings):
    for name, value in settings.items():
        setattr(owner, name, value)
    return owner, settings


def modified(kind, **settings):
    return with_settings(add_box("Box").modifiers.new(kind, kind), **settings)


def curve():
    bpy.ops.curve.primitive_bezier_circle_add()
    data = bpy.context.object.data
    return with_settings(data, extrude=0.5, resolution_u=1, render_resolution_u=5)


def metaball():
    bpy.ops.object.metaball_add()
    return with_settings(bpy.context.object.data, resolution=1.0, render_resolution=0.5)


def particles():
    settings = modified("PARTICLE_SYSTEM")[0].particle_system.settings
    stone = add_box("Stone", location=(9, 0, 0))
    with_settings(settings, type="HAIR", count=10, render_type="OBJECT", instance_object=stone)
    return with_settings(settings, display_percentage=20, display_method="NONE")


def simplified():
    modified("SUBSURF", levels=2, render_levels=2)
    render = bpy.context.scene.render
    return with_settings(render, use_simplify=True, simplify_subdivision=0)


def is_viewport():
    tree = bpy.data.node_groups.new("Stand-in", "GeometryNodeTree")
    tree.interface.new_socket("Geometry", in_out="OUTPUT", socket_type="NodeSocketGeometry")
    kinds = ("IsViewport", "Switch", "MeshCube", "MeshIcoSphere")
    test, switch, cube, ball = (tree.nodes.new(f"GeometryNode{kind}") for kind in kinds)
    switch.input_type = "GEOMETRY"
    for source, target in zip((test, ball, cube), switch.inputs, strict=True):
        tree.links.new(source.outputs[0], target)
    tree.links.new(switch.outputs[0], tree.nodes.new("NodeGroupOutput").inputs[0])
    modified("NODES", node_group=tree)
    return test.outputs[0], {"is_linked": True}


CASES = {
    "render only": lambda: modified("ARRAY", show_viewport=False),
    "viewport only": lambda: modified("ARRAY", show_render=False),
    "subdivision": lambda: modified("SUBSURF", levels=0, render_levels=2),
    "screw": lambda: modified("SCREW", steps=3, render_steps=5, screw_offset=9.0),
    **{make.__name__: make for make in (curve, metaball, particles, simplified, is_viewport)},
}


@pytest.mark.parametrize("name", CASES)
def test_the_render_counts_and_the_viewport_is_left_as_it_was(name):
    owner, settings = CASES[name]()
    assert prepare().budget.triangles == len(rendered())
    if name != "screw":  # whose faces lie on each other
        assert_exports_as_rendered()
    assert {name: getattr(owner, name) for name in settings} == settings


def test_a_large_custom_property_is_right_or_warned_of():
    chest = add("Chest")
    chest["gold"], chest["debt"] = 5e7, -2e9
    assert prepare().messages("WARNING") == []
    code = """#include "liminal.h"
        static void start(void) {
            lm_object chest = lm_object_find("Chest");
            lm_game_log("%d", lm_property_get_float(chest, "gold", 0) == 5e7f);
            lm_game_log("%d", (int)lm_property_get_int(chest, "debt", 0));
        }
        int main(void) { return lm_game_run(&(lm_game){.start = start}); }"""
    assert play(code=code).log == ["1", "-2000000000"]
    for value in (1e12, 1e-20, (5e7, 0.0, 0.0), np.nan):
        chest["gold"] = value
        (warning,) = prepare().messages("WARNING")
        assert '"gold" of "Chest"' in warning
