"""At a limit a scene plays. Past it, the refusal is quick and names it."""

import math
import re
from pathlib import Path

import bpy
import pytest
from export_support import add_grid, add_mesh, exported, scatter
from memory_scenes import bodies

from liminal64.exporters import limits, pipeline
from liminal64.exporters.format import constants
from support.build import add, add_box, add_camera
from support.game import picture, play, prepare
from support.physics import add_pair, key

pytestmark = pytest.mark.usefixtures("scene")
MANUAL = (Path(__file__).parents[2] / "docs/export.md").read_text()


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
        tile = add_mesh("Tile", [(0, 0, 0), (1, 0, 0), (0, 0, 1)], [(0, 1, 2)])
        tile.data.materials.append(material)


def instances(count):
    """With the source and the forest itself, that many objects."""
    bpy.context.scene.liminal64.spare_objects = 0
    points = [(number / count, 0, 0) for number in range(count - 2)]
    scatter(add_mesh("Forest", points), add_box("Source"))


def constraints(count):
    bpy.context.scene.liminal64.spare_objects = 0
    leader = add("Leader", location=(1, 2, 3))
    for first in range(0, count, 16):
        owner = add("Follower")
        for _ in range(min(16, count - first)):
            owner.liminal64.constraints.add().target = leader


def stated(words):
    """Return the number that comes before `words` in the manual."""
    return int(re.search(rf"([\d,]+) {words}", MANUAL)[1].replace(",", ""))


def played(steps=0, code=None):
    """Play a scene that fits the console as it is, and draws whole."""
    run = play(steps, frames=[steps], code=code)
    assert not run.frames[0].dropped
    return run


def assert_refused(message, things, limit):
    assert things in message and f"{limit:,}" in message


def test_the_last_of_the_most_lights_shines(refusal):
    add_camera()
    add_box("Box")
    lights(constants.MAX_LIGHTS)
    *others, last = sorted(bpy.data.lights, key=lambda light: light.name)
    for light in others:
        light.energy = 0
    bpy.data.objects[last.name].location, last.energy = (0, -2, 0), 100
    assert picture()[120, 160].min() > 100
    lights(1)
    assert_refused(refusal(), "lights", constants.MAX_LIGHTS)


def test_each_of_the_most_portals_is_open(refusal):
    code = """
        #include "liminal.h"
        static void start(void) {
            int open = 0;
            for (lm_object each = 0; (each = lm_object_find_tagged("door", each));)
                open += lm_portal_is_open(each);
            lm_game_log("%d", open);
        }
        int main(void) { return lm_game_run(&(lm_game){.start = start}); }
    """
    add_camera()
    portals(constants.MAX_PORTALS)
    for obj in bpy.data.objects:
        obj.liminal64.tags = "door"
    run = played(code=code)
    assert run.log[0] == str(constants.MAX_PORTALS) and run.frames[0].views > 1
    portals(1)
    assert_refused(refusal(), "portals", constants.MAX_PORTALS)


def test_each_of_the_most_materials_is_drawn(refusal):
    add_camera()
    materials(constants.MAX_MATERIALS)
    assert exported().count("MATL") == played().frames[0].triangles == constants.MAX_MATERIALS
    materials(1)
    assert_refused(refusal(), "materials", constants.MAX_MATERIALS)


def test_each_of_the_most_constraints_is_kept(refusal):
    add_camera()
    constraints(constants.MAX_CONSTRAINTS)
    assert exported().count("CONS") == constants.MAX_CONSTRAINTS
    states = played(1).last.objects
    places = [state.matrix.translation[:] for name, state in states.items() if "Follower" in name]
    assert places == [(1, 2, 3)] * (constants.MAX_CONSTRAINTS // 16)
    constraints(1)
    assert_refused(refusal(), "constraints", constants.MAX_CONSTRAINTS)


def test_each_of_the_most_bodies_falls():
    add_camera()
    bodies(constants.MAX_BODIES)
    states = played(6).last.objects.values()
    assert sum(bool(s.velocity and s.velocity[2] < -0.5) for s in states) == constants.MAX_BODIES
    bodies(1)
    assert_refused(*prepare().messages("ERROR"), "bodies", constants.MAX_BODIES)


def test_as_many_objects_fit_as_the_manual_says():
    count = stated("lit instances")
    add_camera()
    instances(count)
    assert played().frames[0].triangles == 12 * (count - 1)
    assert prepare().budget.ram_bytes > 0.85 * limits.RAM


def test_as_many_triangles_fit_as_the_manual_says():
    count = stated("smooth, solid triangles")
    add_camera((0, -1, 30))
    for number in range(4):
        add_grid(f"Hill {number}", math.ceil(math.sqrt(count / 8)), seed=number)
    assert played().frames[0].triangles >= count
    assert prepare().budget.ram_bytes > 0.85 * limits.RAM


def test_spare_objects_count(scene, refusal):
    add_camera()
    lights(1)
    instances(constants.MAX_OBJECTS - 12)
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
    for things in ("CONSTRAINTS", "MATERIALS", "LIGHTS", "PORTALS", "BODIES"):
        limit = getattr(constants, f"MAX_{things}")
        assert re.search(rf"^\|[^|]*{things.lower()}[^|]*\| {limit:,} \|", MANUAL, re.MULTILINE)
