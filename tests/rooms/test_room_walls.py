"""What hides things, what does not, and what stops doing so."""

import bpy
import pytest
from mathutils import Vector
from rooms_support import changed_pixels, on_and_off, triangles

from liminal64.exporters.compile.rooms import layout
from support import buildings, examples
from support.build import add, add_box, add_camera, glow
from support.game import play, prepare
from support.physics import add_body, add_pair, key
from support.rules import do, when
from support.scene_file import SceneFile

STATUE = 960  # triangles


def add_statue(location):
    bpy.ops.mesh.primitive_uv_sphere_add(location=location)
    bpy.context.object.data.materials.append(glow((1, 0, 0)))
    return bpy.context.object


@pytest.fixture
def wall(scene):
    """It stands between the camera and a statue."""
    add_camera((0, -5, 1.5), (0, 0, 1.5), lens=30)
    add_box("Floor", (20, 20, 1), glow((0, 1, 0)), location=(0, 0, -0.5))
    add_statue((0, 4, 1.5))
    return add_box("Wall", (8, 0.2, 4), glow((0, 0, 1)), location=(0, 0, 2))


def is_drawn(frames):
    return list(triangles(frames) >= STATUE)


def test_a_wall_hides_a_statue_unless_occlusion_is_off(wall, scene):
    assert is_drawn(play(frames=[0]).frames) == [False]
    scene.liminal64.use_occlusion = False
    assert is_drawn(play(frames=[0]).frames) == [True]


@pytest.mark.parametrize("kind", ["glass", "cut out", "seen from behind", "keyed", "hidden"])
def test_what_can_be_seen_past_hides_nothing(wall, kind):
    material = wall.data.materials[0]
    tree = material.node_tree
    if kind in ("glass", "cut out"):
        shader = tree.nodes["Principled BSDF"]
        tree.links.new(shader.outputs[0], tree.nodes["Material Output"].inputs["Surface"])
        shader.inputs["Alpha"].default_value = 0.5
    if kind == "cut out":
        texture = tree.nodes.new("ShaderNodeTexImage")
        texture.image = bpy.data.images.new("Bars", 2, 2, alpha=True)
        texture.image.pixels = [1, 1, 1, 0, 1, 1, 1, 1] * 2
        tree.links.new(texture.outputs["Alpha"], shader.inputs["Alpha"])
    elif kind == "seen from behind":
        material.use_backface_culling = True
        wall.data.clear_geometry()
        wall.data.from_pydata([(4, 0, -2), (-4, 0, -2), (-4, 0, 2), (4, 0, 2)], [], [range(4)])
    elif kind == "keyed":
        key(wall, "location", {1: (0, 0, 2), 20: (0, 0, 9)})
    wall.hide_render = kind == "hidden"
    assert is_drawn(play(frames=[0]).frames) == [True]


def test_a_mirrored_face_hides_things_from_the_side_that_is_drawn(wall):
    wall.data.materials[0].use_backface_culling = True
    wall.data.clear_geometry()
    wall.data.from_pydata([(4, 0, -2), (-4, 0, -2), (-4, 0, 2), (4, 0, 2)], [], [range(4)])
    wall.scale.y = -1
    on, off = on_and_off([0])
    assert is_drawn(on) == [False] and not changed_pixels(on, off).any()


@pytest.mark.parametrize("action", ["HIDE", "DESTROY", "TELEPORT"])
@pytest.mark.parametrize("by_parent", [False, True])
def test_a_wall_hides_things_until_a_rule_takes_it_away(wall, action, by_parent):
    if by_parent:
        wall.parent = add("Parent")
    fields = {"place": add("Sky", location=(0, 0, 30))} if action == "TELEPORT" else {}
    when(wall.parent or wall, "TIMER", do(action, **fields), seconds=0.1)
    on, off = on_and_off([0, 10])
    assert is_drawn(on) == [False, True] and not changed_pixels(on, off).any()


DEMOLITION = """
#include <stdio.h>
#include "liminal.h"

static void update(void)
{
    static int count;
    char name[16];
    sprintf(name, "Doomed %d", count++);
    lm_object wall = lm_object_find(name);
    if (count % 2) lm_object_set_visible(wall, false);
    else lm_object_destroy(wall);
    if (count % 5 == 0) lm_object_spawn(lm_object_find("Vase 0"));
}

int main(void) { return lm_game_run(&(lm_game){.update = update}); }
"""


def test_code_may_take_away_any_number_of_walls_and_the_rest_still_hide_things(scene):
    walls = [obj for obj in buildings.build(4, buildings.Style()) if obj.name.startswith("Wall")]
    for number, each in enumerate(sorted(walls, key=lambda wall: wall.location.length)[2:26]):
        each.name = f"Doomed {number}"
    add_camera((0.8, 0.7, 1.6), (9, 8, 1.5), lens=20)
    on, off = on_and_off(range(26), code=DEMOLITION)
    assert not changed_pixels(on, off).any()
    assert triangles(on)[3] < 0.8 * triangles(off)[3] and triangles(on)[-1] > 2 * triangles(on)[0]


def test_what_moves_is_drawn_only_while_it_may_be_seen(wall, scene):
    scene.render.fps = 60
    bpy.data.objects["Camera"].data.lens = 14
    key(bpy.data.objects["Sphere"], "location", {1: (0, 4, 1.5), 21: (9, 4, 1.5), 41: (0, -2, 1.5)})
    add_body("Crate", (0, 2, 3))
    on, off = on_and_off(range(0, 41, 2))
    assert not changed_pixels(on, off).any()
    assert triangles(on)[0] == 24 and is_drawn(on)[10] and is_drawn(on)[-1]


def test_a_hidden_portal_costs_nothing_and_leaves_its_view_to_one_in_sight(wall, scene):
    scene.liminal64.portals.views = 1
    add_pair(((0, 2, 1.5), (0, 0, 0)), ((100, 0, 1.5), (0, 0, 180)), "Hidden", width=4, height=3)
    assert play(frames=[0]).frames[0].views == 1
    add_pair(((1, -0.1, 1), (0, 0, 0)), ((0, 2.5, 1.5), (0, 0, 180)), "Seen", width=1, height=1)
    on, off = on_and_off([0])
    red = [(frames[0].picture == (255, 0, 0)).all(axis=2).sum() for frames in (on, off)]
    assert on[0].views == 2 and red[0] > 500 and red[1] == 0


def test_an_open_landscape_is_not_even_cut_into_cells(scene):
    layout.layout_of.cache_clear()
    add_box("Ground", (100, 100, 1), location=(0, 0, -0.5))
    for number in range(36):
        add_box("Rock", (3, 3, 2), location=(number % 6 * 15 - 40, number // 6 * 15 - 40, 1))
    add_camera((0, -45, 2))
    assert SceneFile(prepare().checked().scene).count("CELL") == 0
    assert layout.layout_of.cache_info().misses == 0


def test_nor_has_a_small_level_whose_walls_hide_little():
    """In ares, cells would double its CPU time, and spare it a twentieth of its triangles."""
    examples.build("showcase")
    bpy.context.window.scene = level = bpy.data.scenes["3 Clock Court"]
    level.liminal64.is_level = False
    assert level.liminal64.use_occlusion and not len(prepare().compiled.sections["CELL"])


def corner_view(style):
    bpy.ops.wm.read_homefile(use_empty=True, use_factory_startup=True)
    buildings.build(4, style)
    add_camera(*(style.matrix @ Vector(p) for p in ((0.8, 0.7, 1.6), (9, 8, 1.5))), lens=24)
    return play(frames=[0]).frames[0].triangles


def test_a_building_draws_little_more_for_having_gaps():
    kit = corner_view(buildings.Style(culled=True))
    assert corner_view(buildings.Style(culled=True, gap=0.01)) < 1.15 * kit


def test_cells_are_cut_again_only_when_a_wall_changes(scene, monkeypatch):
    objects = {obj.name: obj for obj in buildings.build(3, buildings.Style())}
    first = SceneFile(prepare().checked().scene)
    cuts, divider, finder = [], layout.Divider, layout.OpeningFinder
    monkeypatch.setattr(layout, "Divider", lambda *a: cuts.append("cells") or divider(*a))
    monkeypatch.setattr(layout, "OpeningFinder", lambda *a: cuts.append("openings") or finder(*a))
    objects["Vase 0"].location.x += 6
    add_box("A crate", location=(2, 2, 0.5))
    when(objects["Wall None"], "START", do("HIDE"))
    second = SceneFile(prepare().checked().scene)
    assert cuts == [] and first.bytes_of("HELD") != second.bytes_of("HELD")
    objects["Wall None"].location.y += 1
    prepare()
    assert cuts == ["cells", "openings"]
