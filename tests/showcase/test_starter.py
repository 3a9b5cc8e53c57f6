"""The starter scene."""

from pathlib import Path

import bpy
import pytest
from PIL import Image

from support.game import play, prepare
from support.window import HEIGHT, run_in_window


@pytest.mark.quick
def test_it_is_a_new_scene_and_leaves_the_users_alone(scene):
    bpy.ops.mesh.primitive_monkey_add()
    mine, material = bpy.context.object, bpy.data.materials.new("Gold")
    mine.name, color = "Hut", material.diffuse_color[:]
    for _ in range(2):
        assert bpy.ops.liminal64.starter_add() == {"FINISHED"}

    assert len(bpy.data.scenes) == 3 and bpy.context.scene != scene
    assert list(scene.objects) == [mine] and mine.name == "Hut"
    assert (material.name, material.users, material.diffuse_color[:]) == ("Gold", 0, color)
    assert bpy.context.object.liminal64.portal.partner in bpy.context.scene.objects[:]


def test_it_waits_for_object_mode(scene):
    bpy.ops.mesh.primitive_cube_add(enter_editmode=True)
    with pytest.raises(RuntimeError, match="Object Mode"):
        bpy.ops.liminal64.starter_add()


@pytest.mark.parametrize("on", [pytest.param("sanitized", marks=pytest.mark.quick), "ares"])
def test_walking_ahead_leads_into_the_hall(scene, on):
    bpy.ops.liminal64.starter_add()
    export = prepare()
    assert export.problems == []
    run = play(180, on=on, script="180 forward", frames=[1], contents=export.checked())
    door = bpy.data.objects["Hall Door"].location
    assert run.frames[0].views == 2
    place = run.last.objects["Player"].matrix.translation
    assert place[:] == pytest.approx((door.x, door.y + 180 / 60 * 4 - 9, 0), abs=0.25)


def test_one_click_shows_the_hall_through_the_door(archive, tmp_path):
    seen = run_in_window(Path(__file__).with_name("starter_session.py"), archive, tmp_path, 400)
    assert seen["opened"] == "Starter"
    assert seen["undone"] == [["Scene", ["Camera", "Light", "Unsaved Work"]]]

    x, y = seen["door"]
    door = Image.open(tmp_path / "starter.png").crop((x - 40, HEIGHT - y - 40, x + 40, HEIGHT - y))
    purple = sum(n for n, (r, g, b, *_) in door.getcolors(80 * 41) if b > 1.3 * g and r > g > 40)
    assert purple > 1000, "the hall's far wall"
