"""What each action does to the world."""

from math import pi

import bpy
import numpy as np
import pytest
from mathutils import Vector

from support.build import add, add_box, add_camera
from support.game import play
from support.physics import add_body, add_floor, add_pair, add_player
from support.playback import assert_placed
from support.rules import add_trigger, count, do, wait, when

pytestmark = pytest.mark.usefixtures("scene")


def place_of(state, name):
    return state.objects[name].matrix.translation[:]


def near(*values, within=1e-3):
    return pytest.approx(values, abs=within)


def test_show_hide_and_destroy_take_the_children_along():
    door = add_box("Door")
    add_box("Knob", parent=add_box("Panel", parent=door, hide_render=True))
    add_box("Other")
    when(door, "START", wait(0.1), do("HIDE"), wait(0.1), do("SHOW"), wait(0.1), do("DESTROY"))
    states = play(18, states=[0, 6, 12]).states
    shown = [
        {name for name, obj in s.objects.items() if obj.visible and name in bpy.data.objects}
        for s in states
    ]
    assert shown == [
        {"Door", "Knob", "Other"},
        {"Other"},
        {"Door", "Panel", "Knob", "Other"},
        {"Other"},
    ]
    assert not {"Door", "Panel", "Knob"} & states[-1].objects.keys()


def test_a_rule_runs_on_to_its_end_after_its_object_is_destroyed():
    coin = add_box("Coin")
    when(coin, "START", do("DESTROY"), count("x"), wait(0.1), do("SHOW"), count("x"))
    when(coin, "START", count("never"))
    when(coin, "TIMER", count("never"), seconds=0.05)
    assert play(10).last.variables == {"x": 2, "never": 0}


def test_spawn_makes_a_shown_copy_at_the_place_with_the_models_size():
    model = add_box("Model", scale=(2, 2, 2), hide_render=True)
    add_box("Part", parent=model, location=(0, 0, 1), hide_render=True)
    place = add("Place", location=(3, 4, 5), rotation_euler=(pi / 2, 0, 0), scale=(9, 9, 9))
    when(None, "START", do("SPAWN", target=model, place=place))
    objects = play().last.objects
    assert [objects[name].visible for name in ("Model", "Model#2", "Part#2")] == [False, True, True]
    assert objects["Model#2"].matrix.median_scale == pytest.approx(2)
    assert objects["Part#2"].matrix.translation[:] == near(3, 2, 5)


def test_a_copys_rules_name_its_own_children_and_the_scenes_other_objects():
    model, lamp = add("Model"), add_box("Lamp")
    flag = add_box("Flag", parent=model)
    when(model, "TIMER", do("HIDE", target=flag), do("HIDE", target=lamp), seconds=0.5, once=True)
    when(model, "START", count("starts"))
    when(None, "START", wait(0.25), do("SPAWN", target=model), wait(0.3), do("SHOW", target=lamp))
    between, after = play(46, states=[40]).states
    assert [between.objects[name].visible for name in ("Flag", "Flag#2", "Lamp")] == [0, 1, 1]
    assert [after.objects[name].visible for name in ("Flag", "Flag#2", "Lamp")] == [0, 0, 0]
    assert after.variables == {"starts": 1}


def test_a_copy_whose_child_is_gone_does_not_act_on_the_originals():
    model = add("Model")
    flag = add_box("Flag", parent=model)
    when(None, "START", wait(0.2), do("SPAWN", target=model), do("DESTROY", target=model))
    when(model, "TIMER", do("DESTROY", target=flag), count("x"), seconds=0.25)
    run = play(60)
    assert run.last.variables == {"x": 3} and "Flag" not in run.last.objects


def test_a_rule_that_spawns_and_destroys_its_own_object_runs_once_a_press(scene):
    scene.liminal64.spare_objects = 2
    when(add("Cell"), "BUTTON", do("SPAWN"), do("DESTROY"), count("x"))
    run = play(200, script="1 a\n1 wait\n" * 100)
    assert run.last.variables == {"x": 100}
    assert sum(name.startswith("Cell") for name in run.last.objects) == 1


def test_push_and_gravity_are_in_the_places_axes(scene):
    scene.use_gravity = False
    group = add("Group")
    add_body("Child", (5, 0, 0), damped=False).parent = group
    ball = add_body("Ball", (0, 0, 0), "SPHERE", damped=False)
    tilted = add("Tilted", rotation_euler=(0, pi / 2, 0), scale=(3, 3, 3))
    when(group, "START", do("PUSH", vector=(0, 1, 0)), do("PUSH", vector=(0, 0, 2), place=tilted))
    when(ball, "START", do("SET_GRAVITY", vector=(0, 0, -4), place=tilted))
    objects = play(30).last.objects
    assert objects["Child"].velocity[:] == near(2, 1, 0)
    assert objects["Ball"].gravity[:] == near(-4, 0, 0) and objects["Ball"].velocity[:] == near(
        -2, 0, 0
    )


def test_a_pad_throws_its_visitor_up():
    add_floor()
    add_player()
    when(add_trigger("Pad", (0, 2, 0)), "ENTER", do("PUSH", use_visitor=True, vector=(0, 0, 7)))
    run = play(90, script="30 forward", states=range(90))
    assert max(place_of(s, "Player")[2] for s in run.states) == pytest.approx(49 / 19.62, abs=0.15)


def test_teleport_takes_position_and_rotation_and_stops_a_body():
    add_floor(60)
    add_player()
    ball = add_body("Ball", (5, 0, 9), "SPHERE")
    ledge = add("Ledge", location=(9, 9, 0), rotation_euler=(0, 0, 1), scale=(3, 3, 3))
    high = add("High", location=(0, 5, 20))
    when(
        None,
        "START",
        wait(0.5),
        do("TELEPORT", place=ledge),
        do("TELEPORT", target=ball, place=high),
    )
    state = play(30, script="30 forward").last
    assert_placed(state.objects["Player"].matrix, ledge.matrix_world.normalized())
    assert place_of(state, "Ball") == near(0, 5, 20)
    assert state.objects["Ball"].velocity.length == state.objects["Player"].velocity.length == 0


@pytest.mark.parametrize("named", [False, True])
def test_a_respawn_comes_back_to_the_checkpoint_with_its_size_and_gravity(named):
    add_floor(100)
    add_player()
    add_pair(((0, 2, 1.1), (0, 0, 0)), ((20, 0, 0.55), (0, 0, 180), 0.5))
    flag = add("Flag", location=(-9, 0, 0)) if named else None
    when(None, "BUTTON", do("CHECKPOINT", place=flag), button="R")
    when(None, "BUTTON", do("SET_GRAVITY", use_visitor=True, vector=(3, 0, -9)), button="D_UP")
    when(None, "BUTTON", do("RESPAWN"), button="START")
    script = "50 forward\n20 wait\n1 r\n60 back\n1 d-up\n20 wait\n1 start"
    saved, away, back = play(153, script=script, states=[71, 131]).states
    assert away.objects["Player"].matrix.median_scale == pytest.approx(1)
    assert back.objects["Player"].matrix.median_scale == pytest.approx(0.5)
    assert back.objects["Player"].gravity[:] == near(0, 0, -9.81 / 2)
    assert place_of(back, "Player") == near(
        *(flag.location if named else place_of(saved, "Player"))
    )


def test_falling_out_of_the_world_comes_back_to_the_checkpoint():
    add_floor(8)
    add_player()
    when(
        add_trigger("Flag", (0, 2, 0)),
        "ENTER",
        do("CHECKPOINT", place=add("At", location=(1, 2, 0))),
    )
    assert place_of(play(400, script="100 forward").last, "Player") == near(1, 2, 0, within=0.01)


def test_a_frozen_player_stands_still_and_rules_still_hear_the_pad():
    add_floor()
    add_player()
    when(None, "START", do("FREEZE"))
    when(None, "BUTTON", do("UNFREEZE"), button="R")
    start, frozen, freed = play(
        61, script="30 forward left a c-up\n1 r\n30 forward", states=[1, 30]
    ).states
    assert np.array(frozen.eye) == pytest.approx(np.array(start.eye), abs=1e-4)
    assert place_of(freed, "Player")[1] > 1.5


def test_portals_are_closed_opened_and_linked():
    add_floor(100)
    add_player()
    entry, _ = add_pair(((0, 2, 1.1), (0, 0, 0)), ((20, 0, 1.1), (0, 0, 180)))
    other, _ = add_pair(((-20, 0, 1.1), (0, 0, 180)), ((40, 0, 1.1), (0, 0, 0)), "Far ")
    when(entry, "START", do("CLOSE_PORTAL"))
    when(entry, "BUTTON", do("OPEN_PORTAL"), button="R")
    when(entry, "BUTTON", do("LINK_PORTAL", place=other), button="START")
    when(entry, "BUTTON", do("LINK_PORTAL"), button="D_UP")

    def ends_at(first):
        return round(place_of(play(63, script=f"{first}\n60 forward").last, "Player")[0])

    assert [ends_at(s) for s in ("1 wait", "1 r", "1 start", "1 r\n1 d-up")] == [0, 20, -20, 0]


def test_the_clock_is_set_and_slowed():
    when(None, "START", do("SET_CLOCK", seconds=2), do("CLOCK_RATE", rate=-0.25))
    assert play(60).last.clock == pytest.approx(1.75)


def test_the_camera_changes_and_comes_back():
    add_floor()
    add_player()
    camera = add_camera((4, 5, 6))
    when(camera, "START", do("CAMERA"))
    when(None, "BUTTON", do("CAMERA"))
    away, back = play(2, script="1 wait\n1 a", states=[1]).states
    assert away.eye.translation[:] == near(4, 5, 6) and back.eye.translation.xy.length < 1e-3


def test_walls_go_up_and_come_down():
    add_camera((0, -8, 0))
    add_body("Ball", (0, 0, 0), "SPHERE")
    when(None, "START", do("WALLS_UP"), wait(1.5), do("WALLS_DOWN"))
    held, fallen = play(200, states=[89]).states
    assert place_of(held, "Ball")[2] > -4 and place_of(fallen, "Ball")[2] < -15


def test_an_object_follows_the_visitor_until_it_is_released():
    add_floor(40)
    add_player()
    key = add_box("Key", (0.1,) * 3, location=(1, 2, 1))
    when(
        add_trigger("Zone", (0, 2, 1)),
        "ENTER",
        do("CONSTRAIN", target=key),
        wait(0.5),
        do("RELEASE", target=key),
    )
    run = play(90, script="90 forward", states=range(90))
    places = [Vector(place_of(state, "Key")) for state in run.states]
    moved = [step for step in range(1, 91) if (places[step] - places[step - 1]).length > 1e-4]
    assert len(moved) in (29, 30) and moved == list(range(moved[0], moved[-1] + 1))
    assert places[-1][:] == near(1, 4, 1, within=0.07)
