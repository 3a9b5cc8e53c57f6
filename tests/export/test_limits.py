"""At a limit a scene plays. Past it, the refusal is quick and names it."""

import re
from pathlib import Path

import bpy
import pytest
from export_support import add_grid, add_mesh, scatter

from liminal64.exporters import limits, pipeline
from liminal64.exporters.format import constants
from support.build import add, add_box, add_camera, glow
from support.game import play, prepare
from support.physics import add_pair, key

pytestmark = pytest.mark.usefixtures("scene")


@pytest.fixture
def refusal(monkeypatch):
    """Gives the scene's one error, and fails if the exporter starts to compile."""

    def error():
        monkeypatch.setattr(pipeline, "compile_scene", lambda *_: pytest.fail("it compiled"))
        export = prepare()
        (message,) = export.messages("ERROR")
        assert export.contents is None
        return message

    return error


def lights(count):
    for _ in range(count):
        add("Lamp", bpy.data.lights.new("Lamp", "POINT"), location=(0, 0, 2))


def portals(count):
    for number in range((count + 1) // 2):
        add_pair(((number, 0, 0), (0, 0, 0)), ((number, 9, 0), (0, 0, 0)))


def materials(count):
    for _ in range(count):
        material = bpy.data.materials.new("Paint")
        material.diffuse_color[0] = len(bpy.data.materials) / 2048
        add_mesh("Tile", [(0, 0, 0), (1, 0, 0), (0, 0, 1)], [(0, 1, 2)]).data.materials.append(
            material
        )


def instances(count):
    if "Source" not in bpy.data.objects:
        bpy.context.scene.liminal64.spare_objects = 0
        add_box("Source", material=glow((1, 1, 1)))
        count -= 3  # the source, the camera and the forest itself
    scatter(add_mesh("Forest", [(x, 0, 0) for x in range(count)]), bpy.data.objects["Source"])


COUNTS = {
    "lights": (lights, constants.MAX_LIGHTS),
    "portals": (portals, constants.MAX_PORTALS),
    "materials": (materials, constants.MAX_MATERIALS),
    "objects": (instances, constants.MAX_OBJECTS),
}


@pytest.mark.parametrize("things", COUNTS)
def test_a_count(things, refusal, monkeypatch):
    make, limit = COUNTS[things]
    monkeypatch.setattr(limits, "RAM", 2**24)
    add_camera()
    make(limit)
    assert play(2, frames=[2]).frames[0].views >= 1
    make(1)
    message = refusal()
    assert things in message and f"{limit:,}" in message


def test_spare_objects_count(scene, refusal):
    add_camera()
    instances(constants.MAX_OBJECTS - 10)
    scene.liminal64.spare_objects = 11
    assert re.search(r"8,193 objects.*limit is 8,192.*Spare Objects", refusal())


def test_a_flood_of_instances_names_its_maker(refusal):
    add_box("Rock")
    scatter(add_grid("Meadow", 300), None)
    assert re.search(r'8,192 objects.*"Meadow"', refusal())


@pytest.mark.parametrize("parts", [1, 5])
def test_too_many_triangles_name_the_largest_meshes(parts, refusal):
    add_box("Pebble")
    for number in range(parts):
        add_grid(f"Hill {number}", int(330 / parts**0.5) + number, seed=number)
    assert re.search(rf'200,000 triangles.*meshes: "Hill {parts - 1}"', refusal())


@pytest.mark.parametrize("culprit", ['Mesh "Cliff"', "Names and properties", "Drawing lists"])
def test_too_much_memory_names_the_largest_items(scene, culprit):
    hill = add_grid("Hill", 60)
    if culprit == "Names and properties":
        hill["text"] = "x" * 3_000_000
    elif culprit == "Drawing lists":
        portals(2)
        scatter(add_grid("Range", 20), hill)
    else:
        add_grid("Cliff", 160, smooth=False)
    export = prepare()
    (message,) = export.messages("ERROR")
    assert re.search(rf"needs \d\.\d+ MB.*has 4 MB.*items: {culprit} \(", message)
    assert export.contents is None and export.budget.ram_bytes > limits.RAM


def test_too_long_an_animation(scene, refusal):
    scene.frame_end = 24 * limits.MAX_ANIMATION + 48
    key(add_box("Snail"), "location", {1: (0, 0, 0), scene.frame_end: (1, 0, 0)})
    assert "the limit is 600 s" in refusal()


def test_too_many_poses(scene, refusal):
    scene.frame_end = 24 * 500
    meadow = add_grid("Meadow", 10)
    scatter(meadow, None).inputs["Scale"].driver_add("default_value", 0).driver.expression = "frame"
    assert re.search(r"poses to sample; the limit is 3,000,000. Shorten", refusal())


def test_the_format_and_the_manual_have_the_same_limits():
    manual = (Path(__file__).parents[2] / "docs/export.md").read_text()
    for things in ("OBJECTS", "CONSTRAINTS", "MATERIALS", "LIGHTS", "PORTALS", "BODIES"):
        limit = getattr(constants, f"MAX_{things}")
        assert re.search(rf"^\|[^|]*{things.lower()}[^|]*\| {limit:,} \|", manual, re.MULTILINE)
