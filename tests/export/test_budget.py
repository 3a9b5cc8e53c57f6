"""The budget, against what the ROM really takes."""

import bpy
import numpy as np
import pytest
from export_support import add_grid

from liminal64.exporters import limits, summary
from liminal64.exporters.launch import scratch
from support.build import add, add_box, add_camera, glow
from support.corpus import open_corpus
from support.fixtures import open_blend
from support.game import TOOLS, play, prepare, require
from support.physics import add_body, add_floor, add_pair, add_player
from support.scene_file import SceneFile

pytestmark = pytest.mark.usefixtures("scene")


def doorway(**settings):
    add_pair(((0, 0, 1), (0, 0, 0)), ((20, 0, 1), (0, 0, 180)), "Door ", **settings)


def copies(count, mesh):
    for number in range(count):
        add(f"Copy {number}", mesh, location=(number % 50, number // 50, 0))


def many_objects():
    copies(2000, add_box("Box").data)
    bpy.context.scene.liminal64.spare_objects = 1000


def many_materials():
    image = bpy.data.images.new("Image", 8, 8)
    for number in range(500):
        material = glow((number / 500, 0.5, 0), f"Colour {number}")
        if number % 2:
            tree = material.node_tree
            texture = tree.nodes.new("ShaderNodeTexImage")
            texture.image = image
            tree.links.new(texture.outputs[0], tree.nodes["Emission"].inputs[0])
        add_box(f"Box {number}", material=material, location=(number, 0, 0))


def many_lights_and_a_portal():
    copies(100, add_grid("Grid", 16, size=1).data)
    for number in range(8):
        add(f"Lamp {number}", bpy.data.lights.new("Lamp", "POINT"), location=(number, 0, 3))
    doorway()


def many_bodies_with_a_past():
    add_floor(60)
    add_player((0, -5, 0))
    for number in range(60):
        add_body(f"Body {number}", (number % 10 * 2, number // 10 * 2 + 3, 0.5))
    doorway(time_offset=-1)
    bpy.context.scene.liminal64.history = 40


def nearly_full():
    for number in range(3):
        add_grid(f"Hill {number}", 110, seed=number, location=(10 * number, 0, 0))
    bpy.context.scene.liminal64.spare_objects = 0
    room = limits.RAM - prepare().budget.ram_bytes
    bpy.data.objects["Hill 0"]["ballast"] = "x" * (room - 1000)
    assert prepare().budget.ram_bytes > 0.999 * limits.RAM


SCENES = {
    "empty": lambda: None,
    "every feature": open_blend,
    "a real level": lambda: open_corpus("floatland/platformer.blend"),
}
for make in many_objects, many_materials, many_lights_and_a_portal, many_bodies_with_a_past:
    SCENES[make.__name__] = make
SCENES["nearly full"] = nearly_full


@pytest.mark.parametrize("name", SCENES)
def test_ram_is_within_a_tenth_of_the_consoles(name):
    require("ares")
    SCENES[name]()
    export = prepare()
    used = play(1, on="ares", frames=[1], contents=export.checked()).frames[0].memory
    print(f"\n{name}: {export.budget.ram_bytes:,} expected, {used:,} used")
    assert export.budget.ram_bytes == pytest.approx(used, rel=0.1)


def test_the_roms_size_is_within_a_tenth():
    require("ares")
    open_blend()
    export = prepare()
    with scratch.built(export.checked(), "ares", TOOLS) as folder:
        size = (folder / export.checked().rom).stat().st_size
    print(f"{export.budget.rom_bytes:,} expected, {size:,} built")
    assert export.budget.rom_bytes == pytest.approx(size, rel=0.1)


@pytest.mark.quick
def test_triangles_count_each_copy_and_bytes_only_one():
    copies(3, add_grid("Hill", 20).data)
    add_box("Pebble").liminal64.physics.collision = "NONE"
    bpy.context.scene.liminal64.spare_objects = 0
    export = prepare()
    budget, file = export.budget, SceneFile(export.checked().scene)
    assert budget.triangles == 4 * 800 + 12 and budget.worst_portal is None
    tags = ("BTCH", "VERT", "INDX", "NODE", "FACE", "PNTS")
    stored = sum(len(file.bytes_of(tag)) for tag in tags)
    assert budget.largest[0] == ('Mesh "Copy 0"', pytest.approx(stored - 450, abs=50))
    assert np.all(np.diff([size for _, size in budget.largest]) <= 0)
    assert summary.as_json(export)["triangles"] == budget.triangles


def test_the_worst_portal_is_the_one_whose_exit_faces_the_most():
    add_camera()
    doorway()
    add_grid("Before B", 20, size=4, location=(20, 10, 0))
    add_box("Before A", location=(0, -10, 0))
    assert prepare().budget.worst_portal == ("Door A", 800)
    bpy.data.objects["Door A"].liminal64.portal.direction = "EXIT"
    assert prepare().budget.worst_portal == ("Door B", 12)
