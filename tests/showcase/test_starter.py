"""The starter scene."""

from pathlib import Path

import bpy
import pytest
from PIL import Image
from tutorial import GARDEN_COINS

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


@pytest.mark.quick
def test_everything_is_in_a_named_collection(scene):
    bpy.ops.liminal64.starter_add()
    top = bpy.context.scene.collection
    assert not top.objects and top.children.keys() == ["Garden", "Hall", "Game"]


@pytest.mark.parametrize("on", ["sanitized", "ares"])
def test_three_coins_win_the_star(scene, on):
    bpy.ops.liminal64.starter_add()
    run = play(700, on=on, script=GARDEN_COINS + "300 forward", states=[30])
    assert "three coins" in " ".join(run.states[0].text)
    assert run.last.variables == {"coins": 3, "won": 1} and "You win!" in run.last.text


def test_the_star_asks_for_the_coins_that_are_missing(scene):
    bpy.ops.liminal64.starter_add()
    last = play(420, script="420 forward").last
    assert last.variables == {"coins": 1, "won": 0} and "Bring me three coins." in last.text


def test_one_click_shows_the_hall_through_the_door(archive, tmp_path):
    seen = run_in_window(Path(__file__).with_name("starter_session.py"), archive, tmp_path, 400)
    assert seen["opened"] == "Starter"
    assert seen["undone"] == [["Scene", ["Camera", "Light", "Unsaved Work"]]]

    x, y = seen["door"]
    door = Image.open(tmp_path / "starter.png").crop((x - 40, HEIGHT - y - 40, x + 40, HEIGHT - y))
    purple = sum(n for n, (r, g, b, *_) in door.getcolors(80 * 41) if b > 1.3 * g and r > g > 40)
    assert purple > 1000, "the hall's far wall"
