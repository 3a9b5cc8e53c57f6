"""The walk's motion, against plain geometry."""

from itertools import pairwise
from math import pi

import bpy
import numpy as np
import pytest
from mathutils import Matrix, Vector
from portal_support import RED, add_pair, add_room, block

from liminal64.addon.portals.walk import controls
from liminal64.addon.portals.walk.stage import Stage
from liminal64.addon.portals.walk.walker import Character, Walker
from support import physics

HEIGHT = 1.8
EYES = 1.5
AHEAD, STILL = (0, 1, 0), (0, 0, 0)


class Trip:
    def __init__(self, feet=(0, 0, 0), turn=0, speed=4):
        self.stage = Stage(bpy.context)
        place = Matrix.Translation(feet) @ Matrix.Rotation(turn, 4, "Z")
        self.walker = Walker.standing(
            place, Vector((0, 0, -9.81)), Character(HEIGHT, 0.3, speed, 1)
        )

    def go(self, seconds, stick=AHEAD):
        for _ in range(round(seconds * 60)):
            self.walker.step(self.stage, 1 / 60, Vector(stick))
        return self.walker


def near(*values, by=0.02):
    return pytest.approx(values, abs=by)


def sight(walker):
    return (walker.view @ Vector((0, 0, -1)))[:]


@pytest.fixture
def room(scene):
    add_room((0, 0, 0))
    return scene


def test_walls_stop_it_and_it_slides_along_them_into_a_corner(room):
    assert Trip(turn=-0.5).go(5).eye[:] == near(3.7, 3.7, EYES)


def test_it_climbs_a_step_jumps_and_lands(room):
    block(RED, (0, 3, 0.15), (8, 2, 0.3))
    trip = Trip()
    assert trip.go(2).eye.z == pytest.approx(EYES + 0.3, abs=0.01)
    trip.walker.jump()
    heights = [trip.go(1 / 60, STILL).eye.z - EYES - 0.3 for _ in range(70)]
    assert (max(heights), heights[-1]) == near(1, 0, by=0.05)


def test_with_no_floor_it_hovers(scene):
    walker = Trip().go(1)
    assert (walker.eye.z, *walker.velocity) == near(EYES, 0, 4, 0)


def test_it_keeps_its_distance_from_a_wall_that_it_brushes(room):
    assert Trip((3.6, -3, 0), turn=-0.1).go(1.5).eye.x == pytest.approx(3.7, abs=0.01)


@pytest.mark.quick
@pytest.mark.parametrize("speed", [1.1, 4, 300])
def test_it_passes_through_an_uncut_wall_and_turns(scene, speed):
    add_room((0, 0, 0))
    add_room((40, 0, 0), (16, 8, 4))
    add_pair(((0, 4, 1.1),), ((32, 1, 1.1), 90))
    seconds = round(5 / speed * 60) / 60
    trip = Trip((0.2, 0, 0), speed=speed)
    trip.go(1 / 60, STILL).velocity.y = speed
    walker = trip.go(seconds)
    assert walker.eye[:] == near(32 + speed * seconds - 4, 0.8, EYES)
    assert sight(walker) == near(1, 0, 0) and walker.velocity[:] == near(speed, 0, 0)


@pytest.mark.parametrize("x, turn, direction", [(0.8, 0, "BOTH"), (0, 180, "BOTH"), (0, 0, "EXIT")])
def test_beside_behind_and_against_a_one_way_portal_nothing_happens(room, x, turn, direction):
    add_pair(((0, 2, 1.1), turn), ((40, 0, 1.1),), direction=direction)
    assert Trip((x, 0, 0)).go(2).eye[:] == near(x, 3.7, EYES)


def test_what_stands_before_the_exit_blocks_the_entry(room):
    add_room((40, 0, 0))
    block(RED, (40, -3.4, 1), (2, 1, 2))
    add_pair(((0, 4, 1.1),), ((40, -4, 1.1), 180))
    assert Trip().go(2).eye[:] == near(0, 3.8, EYES)


def test_size_scales_height_and_speed(room):
    add_room((40, 0, 0), (16, 16, 8))
    add_pair(((0, 4, 1.1),), ((40, -8, 2.2), 180, 2))
    walker = Trip().go(1.5)
    assert walker.size == pytest.approx(2)
    assert walker.eye[:] == near(40, -4.33, 2 * EYES) and walker.velocity[:] == near(0, 8, 0)


@pytest.mark.parametrize("ratio, limit, steps", [(0.5, 1 / 16, 1400), (2, 16, 24)])
def test_size_stops_at_its_limits(scene, ratio, limit, steps):
    add_pair(((0, 1, EYES),), ((0, -1, EYES), 180, ratio), width=50, height=50)
    trip = Trip(speed=10)
    sizes = {round(trip.go(1 / 60).size, 3) for _ in range(steps)}
    assert trip.walker.size == pytest.approx(limit) and len(sizes) == 5
    assert abs(trip.walker.eye.y) <= 1.001


def test_carried_gravity_lets_it_stand_on_a_wall(room):
    add_room((40, 0, 0))
    add_pair(((0, 4, 1.1),), ((37.1, -4, 2), (0, -90, 180)), carry_gravity=True)
    trip = Trip()
    trip.go(2)
    walker = trip.go(1, STILL)
    assert walker.up[:] == near(1, 0, 0) and walker.eye[:] == near(36 + EYES, 0, 2)
    assert (walker.view @ Vector((0, 1, 0)))[:] == near(1, 0, 0)


def test_without_it_the_view_rights_itself_smoothly(room):
    add_room((40, 0, 0))
    add_pair(((0, 4, 1.1),), ((40, -4, 2), (0, -90, 180)))
    trip = Trip((0, 3.5, 0))
    views = [trip.go(1 / 60).view for _ in range(100)]
    tops = [(view @ Vector((0, 1, 0))).angle((0, 0, 1)) for view in views]
    after = tops[tops.index(max(tops)) :]
    assert after[0] == pytest.approx(pi / 2, abs=0.01) and after[-1] < 0.01
    assert all(-1e-3 < a - b < 0.25 for a, b in pairwise(after))
    assert trip.walker.eye.z == pytest.approx(EYES, abs=0.01)


def test_an_endless_fall_has_a_top_speed(room):
    add_pair(((0, 0, 0), (-90, 0, 0)), ((0, 0, 4), (90, 0, 0)))
    walker = Trip().go(8, STILL)
    assert walker.velocity[:] == near(0, 0, -9.81 * 5.0, by=0.2) and 0 <= walker.eye.z <= 4


def test_a_floor_portal_throws_it_out_of_a_wall(room):
    add_pair(((0, 0, 0), (-90, 0, 0)), ((3, 4, 2),))
    walker = Trip().go(3, STILL)
    assert walker.eye.z == pytest.approx(EYES, abs=0.01)
    assert walker.eye.x == pytest.approx(3, abs=0.01) and -3.71 < walker.eye.y < 3


def test_it_is_lifted_clear_of_a_floor_exit(room):
    add_pair(((0, 4, 1.1),), ((2, 0, 0), (-90, 0, 0)))
    trip = Trip((0, 3.5, 0))
    trip.go(0.15)
    assert max(trip.go(1 / 60, STILL).eye.z for _ in range(50)) > HEIGHT


def test_a_portal_that_sweeps_over_it_takes_it_once(room):
    add_room((40, 0, 0))
    entry, _ = add_pair(((0, 2, 1.1),), ((40, 0, 1.1), 180))
    for frame, y in ((1, 2), (25, -2)):
        entry.location.y = y
        entry.keyframe_insert("location", frame=frame)
    room.frame_set(1)
    trip = Trip()
    for _ in range(60):
        trip.stage.run(1 / 60)
        trip.go(1 / 60, STILL)
    assert trip.walker.eye[:] == near(40, 0.15, EYES, by=0.16)


def test_crossing_sets_the_clock_and_crossing_back_restores_it(room):
    add_room((40, 0, 0))
    add_pair(((0, 4, 1.1),), ((40, -4, 1.1), 180), time_offset=-3)
    room.frame_set(100)
    trip = Trip()
    assert trip.go(1.2).eye.x == pytest.approx(40) and room.frame_current == 28
    assert trip.go(1, (0, -1, 0)).eye.x == pytest.approx(0, abs=1e-3) and room.frame_current == 100


def test_the_players_own_meshes_neither_block_it_nor_fill_its_view(room):
    coat = block(RED, (0, 0, 1), (1, 1, 2))
    coat.parent = physics.add_player()
    trip = Trip()
    assert trip.go(2).eye[:] == near(0, 3.7, EYES)
    world = Stage(bpy.context, as_player=True).world
    shown = coat.evaluated_get(world.depsgraph(world.now))
    with world.posed(world.now, trip.walker.camera):
        assert shown.matrix_world.median_scale < 1e-6
    assert shown.matrix_world.median_scale == pytest.approx(1)


@pytest.mark.parametrize(
    "leave, settings",
    [
        pytest.param(((32, 1, 1.1), 90), {"time_offset": 2}, id="turned and later"),
        pytest.param(((40, -8, 2.2), 180, 2), {}, id="growing"),
        pytest.param(((40, -8, 0.55), 180, 0.5), {"shape": "ELLIPSE"}, id="shrinking"),
        pytest.param(((33.1, -8, 4), (0, -90, 180)), {"carry_gravity": True}, id="onto a wall"),
        pytest.param(((40, -8, 3), (0, -90, 180)), {"width": 4}, id="righting itself"),
    ],
)
def test_it_goes_where_the_games_player_does(room, leave, settings):
    add_room((40, 0, 0), (16, 16, 8))
    add_pair(((0, 4, 1.1),), leave, **settings)
    physics.add_player((0.1, 1, 0))
    run = physics.play(10, physics.walk(90), 80, every=10)

    trip = Trip((0.1, 1, 0))
    for step, eye, clock in zip(run.steps[1:], run.eye[1:], run.clock[1:], strict=True):
        trip.stage.run(1 / 6)
        walker = trip.go(1 / 6, AHEAD if 10 < step <= 100 else STILL)
        assert walker.eye[:] == near(*eye[:3, 3], by=0.1 * walker.size), step
        assert np.abs(walker.camera - eye)[:3, :3].max() < 0.05 * walker.size, step
        assert (trip.stage.frame - 1) / 24 == pytest.approx(clock, abs=1e-3), step
    assert walker.eye.x > 30


# The console's pad, as the keyboard gives it.
PAD = {"W": "forward", "S": "back", "A": "c-left", "D": "c-right", "SPACE": "a"}
PAD |= {"LEFT_ARROW": "left", "RIGHT_ARROW": "right", "PAGE_UP": "c-up", "PAGE_DOWN": "c-down"}
ROUTES = {
    "backing": "40 S, 20",
    "strafing": "30 A, 50 D, 20",
    "diagonally": "30 S D, 30 W A, 20",
    "turning": "60 LEFT_ARROW, 20 W, 100 W RIGHT_ARROW, 20",
    "looking": "80 PAGE_UP, 20 S, 140 PAGE_DOWN, 20 D",
    "jumping": "5 SPACE, 20, 5 SPACE, 50, 5 SPACE, 60",
    "steering a jump": "15 S, 5 S SPACE, 25 D, 20 W, 30",
    "along a wall": "100 A S, 30 D",
    "jumping into a wall": "40 D, 5 D SPACE, 70 D",
    "up a stair and off it": "40 A, 40 S, 20, 40 D, 20",
    "backward through a portal": "75 LEFT_ARROW, 100 S, 20",
    "sideways through a portal": "38 LEFT_ARROW, 100 D, 20",
    "jumping through a portal": "20 W, 5 W SPACE, 60 W, 40",
}


@pytest.mark.parametrize("route", ROUTES.values(), ids=ROUTES)
def test_each_key_moves_it_as_it_moves_the_games_player(room, route):
    add_room((40, 0, 0), (16, 16, 8))
    block(RED, (-2.5, -2, 0.15), (3, 4, 0.3))
    add_pair(((0, 4, 1.9),), ((32, 1, 2.85), 90, 1.5), width=2, height=3.8)
    physics.add_player((0.1, 1, 0))
    legs = [(int(steps), keys) for steps, *keys in map(str.split, f"10, {route}".split(","))]
    run = physics.play(*(" ".join([str(steps), *map(PAD.get, keys)]) for steps, keys in legs))

    trip, eyes = Trip((0.1, 1, 0)), []
    walker = trip.walker
    for steps, keys in legs:
        if "SPACE" in keys:
            walker.jump()
        for _ in range(steps):
            controls.look(walker, set(keys), 1 / 60)
            eyes.append(trip.go(1 / 60, controls.stick(walker, set(keys))).camera)
    error = np.abs(np.array(eyes) - run.eye[1:])
    assert error[:, :3, 3].max() < 5e-3 and error[:, :3, :3].max() < 1e-3
