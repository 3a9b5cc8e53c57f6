"""What the runtime shows through portals, against Blender's preview and against plain geometry."""

import bpy
import numpy as np
import pytest
from console_support import (
    BLUE,
    FACING_BACK,
    GREEN,
    RED,
    WHITE,
    YELLOW,
    add_pair,
    add_player,
    add_room,
    add_two_rooms,
    at,
    block,
    like_the_preview,
    where,
)
from mathutils import Matrix

from support.build import activate, add_camera
from support.game import picture, play

both = pytest.mark.parametrize("on", ["desktop", "ares"])


def turned_and_partly_hidden():
    add_two_rooms(at((40, 10, 5), (30, 20, 70), 0.5), "ELLIPSE")
    block(RED, (0.3, -1.5, 1), (0.2, 0.2, 2), "Post")
    add_camera((1, -4, 1.4), (0, 0, 1.2), lens=30)


def blocker_behind_the_exit():
    add_two_rooms(at((40, 0, 0)))
    block(RED, (40, -1, 1), (3, 1, 3), "Blocker")
    block(YELLOW, (40.6, 0, 0.3), (0.4, 2, 0.4), "Beam through the exit")
    add_camera((-0.5, -4, 1.4), (0, 0, 1.2), lens=30)


def facing_each_other():
    add_room(-1, Matrix())
    add_pair(at((0, 0, 1.2)), at((0.5, -5.99, 1.4), FACING_BACK))
    add_camera((0.2, -2.5, 1.4), (0, 0, 1.2), lens=30)
    bpy.context.scene.liminal64.portals.depth = 3


def overlapping_on_screen():
    add_two_rooms(at((40, 0, 0)))
    add_room(1, at((80, 0, 0), (0, 180, 0)))
    add_pair(
        at((0.7, -1.5, 1), (0, 20, 25)),
        at((80, 0.5, -1), FACING_BACK),
        "Near",
        (1, 1.5),
        shape="ELLIPSE",
    )
    add_camera((0, -4.5, 1.4), (0, 0, 1.2), lens=30)


def orthographic():
    add_two_rooms(at((40, 10, 5), (0, 0, 70)))
    add_camera((1, -4, 1.8), (0, 0, 1.2), type="ORTHO", ortho_scale=4, clip_end=30)


def shifted_lens():
    add_two_rooms(at((40, 10, 5), (0, 0, 70)))
    add_camera((-1, -4, 0.5), (-1, 0, 0.5), lens=30, shift_x=0.3, shift_y=0.15)


def portrait_frame():
    shifted_lens()
    bpy.context.scene.render.resolution_x = 150


@both
@pytest.mark.parametrize(
    "build",
    [
        turned_and_partly_hidden,
        blocker_behind_the_exit,
        facing_each_other,
        overlapping_on_screen,
        orthographic,
        shifted_lens,
        portrait_frame,
    ],
)
def test_the_picture_agrees_with_blenders_preview(scene, on, build):
    build()
    frame = play(on=on, pictures=[0]).frames[0]
    assert frame.views > 1
    assert like_the_preview(frame.picture, on) >= {"desktop": 0.99, "ares": 0.97}[on]


@both
def test_a_cube_behind_the_exit_is_not_seen(scene, on):
    blocker_behind_the_exit()
    seen = picture(on=on)
    assert not where(seen, RED, on).any()
    assert where(seen, YELLOW, on).any()


@both
def test_recursion_ends_in_the_limit_colour(scene, on):
    facing_each_other()
    scene.liminal64.portals.color = RED
    scene.liminal64.portals.depth = 2
    frame = play(on=on, pictures=[0]).frames[0]
    assert frame.views == 3
    # The third portal is 14.5 m away, and the lens spans 320 pixels at 30 mm in 36.
    expected = 1.6 * 2.4 * (320 * 30 / 36 / 14.5) ** 2
    assert where(frame.picture, RED, on).sum() == pytest.approx(expected, rel=0.1)


def test_the_budget_goes_to_the_largest_on_screen(scene):
    for number, (x, distance, color) in enumerate([(-3, 9, GREEN), (0, 4, BLUE), (2.5, 6, YELLOW)]):
        beyond = 200 * (number + 1)
        add_pair(at((x, distance, 0)), at((beyond, 0, 0), FACING_BACK), f"Pair {number}")
        block(color, (beyond, 3, 0), (30, 1, 30))
    add_camera((0, 0, 0), (0, 1, 0), lens=24)
    scene.liminal64.portals.color, scene.liminal64.portals.views = RED, 2
    seen = picture()
    assert [where(seen, color).any() for color in (GREEN, BLUE, YELLOW, RED)] == [
        False,
        True,
        True,
        True,
    ]


def test_a_view_draws_only_what_its_aperture_shows(scene):
    add_pair(at((0, 8, 0)), at((500, 0, 0), FACING_BACK), size=(1, 1))
    for x in range(-10, 11):
        block(GREEN, (500 + x, 8, 0), (0.5, 0.5, 0.5))
    add_camera((0, 0, 0), (0, 1, 0), lens=24)
    frame = play(frames=[0]).frames[0]
    assert (frame.views, frame.triangles) == (2, 3 * 12)


def test_a_portal_that_faces_away_or_is_an_exit_costs_nothing(scene):
    add_pair(at((0, 4, 0), FACING_BACK), at((0, -4, 0)), "Away")
    add_pair(at((1, 4, 0)), at((500, 0, 0)), "One way", direction="EXIT")
    add_camera((0, 0, 0), (0, 1, 0), lens=24)
    assert play(frames=[0]).frames[0].views == 1


@both
def test_a_cube_halfway_through_is_drawn_on_both_sides_and_no_further(scene, on):
    add_pair(at((-2, 0, 0), (0, 0, -90)), at((2, 0, 0), (0, 0, 90)))
    cube = block(RED, (-2.2, 0, 0), (1, 1, 1), "Cube")
    activate(cube)
    bpy.ops.rigidbody.object_add()
    cube.rigid_body.collision_shape = "BOX"
    scene.use_gravity = False
    add_camera((0, -9, 0), type="ORTHO", ortho_scale=8)
    columns = np.flatnonzero(where(picture(1, on=on), RED, on)[120])
    expected = [x for x in range(320) if -2.7 < (x - 159.5) / 40 < -2 or 2 < (x - 159.5) / 40 < 2.3]
    assert len(set(columns) ^ set(expected)) <= 4


def key_visibility(obj, hidden_by_frame):
    for frame, hidden in hidden_by_frame.items():
        obj.hide_render = hidden
        obj.keyframe_insert("hide_render", frame=frame)


@both
def test_a_time_portal_shows_the_other_time(scene, on):
    scene.frame_end, scene.render.fps = 600, 60
    add_pair(at((0, 4, 0)), at((0, 4, 0), FACING_BACK), size=(2, 2), time_offset=3)
    key_visibility(block(GREEN, (0, 8, 0), (30, 1, 30), "Early"), {1: False, 120: True})
    key_visibility(block(BLUE, (0, 9, 0), (30, 1, 30), "Late"), {1: True, 120: False})
    add_camera((0, 0, 0), (0, 1, 0), lens=36)
    seen = picture(on=on)
    assert where(seen, BLUE, on)[42:198, 82:238].all()
    assert where(seen, GREEN, on).sum() == pytest.approx(320 * 240 - 160 * 160, rel=0.02)


@both
def test_after_going_back_one_sees_ones_earlier_self(scene, on):
    """The player waits, then walks into a portal that puts it behind its start, 2 s earlier."""
    scene.liminal64.use_loop = False
    block(WHITE, (0, 0, -0.5), (40, 40, 1), "Floor")
    add_pair(at((0, 2, 1.2)), at((0, -5, 1.2), FACING_BACK), time_offset=-2)
    player = add_player((0, 0, 0))
    block(RED, (0, 0, 0.6), (0.5, 0.5, 1.2), "Body").parent = player
    run = play(230, on=on, script="180 wait\n40 forward", pictures=[60, 170, 230])
    too_early, through, after = (where(frame.picture, RED, on) for frame in run.frames)
    assert run.last.clock == pytest.approx(230 / 60 - 2, abs=0.02)
    assert not too_early.any()
    for seen, distance in ((through, 7), (after, -run.last.eye.translation.y)):
        assert seen.sum(axis=1).max() == pytest.approx(
            0.5 * 320 * 24 / 36 / (distance - 0.25), abs=2
        )


RELINKS = """
#include "liminal.h"
#include "liminal_ids.h"

static void update(void)
{
    static int step;
    lm_transform moved = lm_object_get_transform(LM_ID_Green_A);
    moved.position.x += 1;
    switch (++step) {
    case 1: lm_portal_set_open(LM_ID_Green_B, false); break;
    case 2: lm_portal_set_open(LM_ID_Green_A, true); break;
    case 3: lm_portal_link(LM_ID_Green_A, LM_ID_Blue_B); break;
    case 4: lm_object_set_transform(LM_ID_Green_A, moved); break;
    case 5: lm_object_destroy(LM_ID_Blue_B); break;
    }
    lm_game_log("%d %s", lm_portal_is_open(LM_ID_Green_A),
                lm_object_get_name(lm_portal_get_partner(LM_ID_Green_A)));
}

int main(void) { return lm_game_run(&(lm_game){.update = update}); }
"""


@both
def test_game_code_closes_opens_relinks_and_moves_portals(scene, on):
    for name, color, near, beyond in (("Green", GREEN, 4, 200), ("Blue", BLUE, -9, 400)):
        add_pair(at((0, near, 0)), at((beyond, 0, 0), FACING_BACK), name, (1, 1))
        block(color, (beyond, 3, 0), (30, 1, 30))
    add_camera((0, 0, 0), (0, 1, 0), lens=36)
    run = play(5, on=on, code=RELINKS, pictures=range(1, 6))
    assert run.log == ["0 Green B", "1 Green B", "1 Blue B", "1 Blue B", "0 "]
    seen = [(where(f.picture, GREEN, on)[120], where(f.picture, BLUE, on)[120]) for f in run.frames]
    middles = [
        [round(np.flatnonzero(row).mean(), -1) if row.any() else None for row in pair]
        for pair in seen
    ]
    assert middles == [[None, None], [160, None], [None, 160], [None, 240], [None, None]]
