"""Walk To, on plain geometry."""

import math

import bpy
import pytest
from mathutils import Matrix, Vector

from support.build import add, add_box, add_camera
from support.characters import act, add_worm
from support.game import play, prepare
from support.physics import add_body, add_floor, add_pair, add_player
from support.rules import add_trigger, changes, count, do, wait, when

pytestmark = pytest.mark.usefixtures("scene")


@pytest.fixture
def worm(scene):
    add_camera()
    add_floor(200)
    return add_worm()[0]


def path(run, name="Worm"):
    return [state.objects[name].matrix.translation for state in run.states]


def walk_to(place, **settings):
    return do("WALK_TO", place=place, **settings)


@pytest.mark.quick
@pytest.mark.parametrize("on", ["sanitized", "ares"])
def test_it_turns_walks_straight_at_its_speed_and_stops_there(worm, on):
    when(worm, "START", walk_to(add("Goal", location=(6, 0, 0)), pace=3))
    run = play(240, on=on, states=[60, 90, 200])
    first, second, there, later = path(run)
    assert (second - first).length == pytest.approx(1.5, abs=0.01)
    assert abs(second.y) < 0.15 and second.z == pytest.approx(0, abs=0.01)
    assert (there - Vector((6, 0, 0))).length < 0.1 and (later - there).length < 1e-4
    front = run.states[1].objects["Worm"].matrix.to_3x3() @ Vector((0, -1, 0))
    assert front.x > 0.99


def test_it_climbs_a_stair_and_a_wall_stops_it(worm):
    add_box("Stair", (6, 4, 0.25), location=(0, -4, 0.125))
    add_box("Wall", (6, 1, 3), location=(0, -5, 1.5))
    when(worm, "START", walk_to(add("Goal", location=(0, -9, 0))))
    assert path(play(300))[0][:] == pytest.approx((0, -4.3, 0.25), abs=0.03)


def test_a_rule_that_waits_makes_a_patrol(worm):
    posts = [add("Post", location=(0, y, 0)) for y in (-2, 2)]
    legs = [step for post in posts for step in (walk_to(post, use_wait=True), count("legs"))]
    when(worm, "START", *legs)
    run = play(260, states=range(260))
    for (step, _), y in zip(changes(run, "legs"), (-2, 2), strict=True):
        assert path(run)[step].y == pytest.approx(y, abs=0.06)


def test_a_wait_ends_if_the_walker_is_destroyed(worm):
    when(
        None,
        "START",
        walk_to(add("Far", location=(50, 0, 0)), target=worm, use_wait=True),
        count("on"),
    )
    when(worm, "START", wait(0.5), do("DESTROY"))
    assert [step for step, _ in changes(play(40, states=range(40)), "on")] == [31]


def test_it_follows_the_player_touches_it_and_is_solid(worm):
    player = add_player((0, -4, 0), rotation_euler=(0, 0, math.pi))
    when(worm, "START", walk_to(player, pace=3))
    when(worm, "TOUCH", count("caught"))
    run = play(500, script="120 wait\n60 forward\n120 wait\n200 back", states=range(500))
    apart = [(a - b).length for a, b in zip(path(run), path(run, "Player"), strict=True)]
    assert apart[119] == pytest.approx(0.5, abs=0.03) and apart[299] == pytest.approx(0.5, abs=0.03)
    assert max(apart[120:200]) > 1.2 and min(apart) > 0.45
    assert run.states[119].variables["caught"] == 1


def test_it_stops_at_a_distance_and_with_no_place(worm):
    when(worm, "START", walk_to(add("Goal", location=(0, -5, 0)), distance=2), wait(3))
    when(worm, "START", wait(3), walk_to(add("Far", location=(0, -50, 0))), wait(1), walk_to(None))
    near, stopped, later = path(play(400, states=[170, 300]))
    assert near.y == pytest.approx(-3, abs=0.06)
    assert stopped.y == pytest.approx(-5, abs=0.2) and (later - stopped).length < 1e-4


@pytest.mark.parametrize("size", [1, 0.5])
def test_it_takes_a_portal_that_is_the_shorter_way(worm, size):
    ends = ((3, -3, 1.2), (0, 0, 180)), ((60, 0, 1.2 * size), (0, 0, 90), size)
    add_pair(*ends, width=1.6, height=2.4)
    when(worm, "START", walk_to(add("Goal", location=(64, 1, 0)), pace=3))
    there = play(420).last.objects["Worm"].matrix
    assert (there.translation - Vector((64, 1, 0))).length < 0.1
    assert there.to_scale().x == pytest.approx(size, abs=1e-3)


def test_it_stands_as_it_was_imported_and_by_its_feet(scene):
    add_floor(40)
    box = add_box("Crate", (40, 100, 40), scale=(0.01,) * 3, location=(0, 0, 2))
    box.rotation_euler.x = math.pi / 2
    when(box, "START", walk_to(add("Goal", location=(3, 0, 0))))
    there = play(240).last.objects["Crate"].matrix
    assert there.translation[:] == pytest.approx((3, 0, 0.5), abs=0.05)
    wanted = Matrix.Rotation(math.pi / 2, 3, "Z") @ Matrix.Rotation(math.pi / 2, 3, "X")
    assert there.to_quaternion().rotation_difference(wanted.to_quaternion()).angle % math.tau < 0.2


def test_it_plays_the_clips_that_are_named_for_walking_and_standing(worm):
    tip = add("Tip", parent=worm, parent_type="BONE", parent_bone="Neck")
    for name, height in (("Worm|Idle", 1), ("WalkJump", 2), ("Worm|Walking", 3), ("Bow", 4)):
        act(worm, name, {("Neck", "location"): {1: (0, height, 0), 13: (0, height, 0)}})
    bow = do("PLAY_CLIP", clip=bpy.data.actions["Bow"])
    when(worm, "START", walk_to(add("Goal", location=(0, -4, 0))), wait(1), bow)
    heights = [each.z - 1.8 for each in path(play(200, states=[40, 75, 110]), tip.name)]
    assert heights == pytest.approx([3, 4, 3, 1], abs=0.02)


def test_copies_of_a_hidden_walker_walk_and_set_off_triggers(worm):
    for obj in (worm, *worm.children):
        obj.hide_render = True
    goal = add_trigger("Goal", (0, -5, 0.5), 2)
    when(goal, "ENTER", count("in"), visitor="BODY")
    when(worm, "TIMER", walk_to(goal), seconds=0.1)
    when(
        None,
        "START",
        *(do("SPAWN", target=worm, place=add("At", location=(x, 0, 0))) for x in (-2, 2)),
    )
    last = play(240).last
    assert last.variables["in"] == 2
    assert last.objects["Worm"].matrix.translation.length < 1e-4


def test_it_walks_the_player_and_then_lets_go(scene):
    add_floor()
    player = add_player()
    when(None, "START", walk_to(add("Mark", location=(-3, 0, 0)), target=player))
    there, later = path(play(260, script="200 wait\n60 forward", states=[200]), "Player")
    assert (there - Vector((-3, 0, 0))).length < 0.1 and later.x < -6


def test_a_rigid_body_cannot_walk(scene):
    when(add_body("Ball", (0, 0, 1)), "START", walk_to(add("Goal")))
    (error,) = prepare().messages("ERROR")
    assert '"Ball" is a dynamic rigid body' in error
