"""The player's body, its clips and the camera that follows it."""

import math
from itertools import pairwise

import bpy
import numpy as np
import pytest
from mathutils import Matrix, Vector

from support.build import activate, add, add_box, add_camera, glow
from support.characters import act, add_sky, add_worm, blender_triangles, open_character, outline
from support.game import picture, play, prepare
from support.physics import add_body, add_floor, add_pair, add_player, add_room, through
from support.playback import key

pytestmark = pytest.mark.usefixtures("scene")
HEAD = Vector((0, 0, 1.5))


def add_hero(at=(0, 0, 0), **settings):
    """A worm as the player. Its clips lift an empty at its top by 1, 2, 3 and 4 m."""
    add_camera(lens=24)
    rig, _ = add_worm()
    add("Tip", parent=rig, parent_type="BONE", parent_bone="Neck")
    clips = {
        f"{gait}_clip": act(rig, gait, {("Neck", "location"): {1: (0, n, 0), 9: (0, n, 0)}})
        for n, gait in enumerate(("stand", "walk", "jump", "carry"), 1)
    }
    rig.parent = add_player(at, **{"view": "THIRD", **clips, **settings})
    return rig.parent


def player_at(state):
    return state.objects["Player"].matrix


@pytest.mark.parametrize(
    ("file", "clips"),
    [
        ("Fox.glb", ("Survey", "Walk", None)),
        ("robot.blend", ("Robot_Idle", "Robot_Walking", "Robot_Jump")),
        ("snake.blend", ("Snake_Idle", "Snake_Walk", "Snake_Jump")),
        pytest.param(
            "character.glb",
            ("idle", "walk", "jump"),
            marks=pytest.mark.skipif(bpy.app.version < (4, 4), reason="its clips need slots"),
        ),
    ],
)
def test_one_click_makes_a_real_character_the_player(file, clips):
    root = open_character(file)
    before = blender_triangles()
    activate(next(obj for obj in root.children_recursive if obj.type == "MESH"))
    assert bpy.ops.liminal64.player_use_character() == {"FINISHED"}
    player = bpy.context.object
    settings = player.liminal64.player
    found = (settings.stand_clip, settings.walk_clip, settings.jump_clip)
    assert tuple(each and each.name.removesuffix("_root") for each in found) == clips
    assert np.allclose(np.sort(blender_triangles(), None), np.sort(before, None), atol=1e-3)
    assert settings.height == pytest.approx(np.ptp(before[..., 2]), rel=0.01)
    add_sky()
    add_floor(5000, location=player.location).hide_render = True
    bpy.data.objects["Floor"].liminal64.physics.collision = "ALWAYS"
    assert not [each for each in prepare().messages("WARNING") if "keyframes" in each]
    run = play(68, on="desktop", script="68 forward", pictures=[60, 68])
    assert player_at(run.last).translation.y < -2 * settings.height  # the way that it faced
    first, second = (outline(frame.picture) for frame in run.frames)
    assert 0.01 < first.mean() < 0.4 and (first ^ second).sum() > 0.03 * first.sum()


@pytest.mark.quick
def test_the_click_keeps_an_existing_player_and_the_character_in_place():
    player = add_player((5, 5, 0))
    rig, skin = add_worm(location=(1, 2, 3), rotation_euler=(0, 0, 1))
    act(rig, "mixamo|Run Cycle", {("Hip", "location"): {1: (0, 0, 0)}})
    act(rig, "Trunk", {("Hip", "location"): {1: (0, 0, 0)}})
    activate(skin)
    before = skin.matrix_world.copy()
    bpy.ops.liminal64.player_use_character()
    bpy.context.view_layer.update()
    settings = player.liminal64.player
    assert rig.parent == player and np.allclose(skin.matrix_world, before, atol=1e-5)
    assert (settings.view, settings.walk_clip.name) == ("THIRD", "mixamo|Run Cycle")
    assert player.matrix_world.translation[:] == pytest.approx((1, 2, 3), abs=1e-5)
    assert player.rotation_euler.z == pytest.approx(1 - math.pi)


def test_it_stands_walks_jumps_and_carries_with_its_clips():
    add_floor(60)
    add_hero()
    add_body("Crate", (0, 6.7, 0.2), size=0.4)
    script = "30 wait\n30 forward\n1 a\n90 wait\n1 b\n30 wait"
    run = play(182, script=script, states=[29, 59, 85, 150])
    lifts = [s.objects["Tip"].matrix.translation.z - player_at(s).translation.z for s in run.states]
    assert lifts == pytest.approx([1.8 + n for n in (1, 2, 3, 1, 4)], abs=0.02)


def test_the_stick_walks_as_the_camera_sees_and_the_buttons_orbit():
    add_floor(60)
    add_hero(camera_distance=5)
    start, walked, orbited = play(120, script="60 right\n30 wait\n30 c-left", states=[0, 90]).states
    for state in (start, walked, orbited):
        head = player_at(state).translation + HEAD
        assert (head - state.eye.translation).length == pytest.approx(5, abs=0.01)
        assert (state.eye.inverted() @ head).xy.length < 0.01
    assert player_at(walked).translation[:] == pytest.approx((4, 0, 0), abs=0.05)
    assert player_at(walked).col[1].x > 0.999
    assert np.allclose(player_at(orbited), player_at(walked), atol=1e-3)
    turn = orbited.eye.to_euler().z - walked.eye.to_euler().z
    assert turn == pytest.approx(2.5 / 2, abs=0.01)


@pytest.mark.parametrize("on", ["sanitized", "ares"])
def test_the_camera_stays_out_of_walls(on):
    add_room((0, 0, 0), (5, 5, 2.6))
    add_hero()
    script = "100 c-left\n60 back c-up\n100 c-right left\n100 c-down forward"
    every = 1 if on == "sanitized" else 10
    eyes = np.array(
        [
            s.eye.translation
            for s in play(360, on=on, script=script, states=range(0, 360, every)).states
        ]
    )
    clearance = (2.5, 2.5, 1.3) - np.abs(eyes - (0, 0, 1.3))
    assert clearance.min() > 0.1 and np.median(clearance.min(axis=1)) < 0.3


def assert_no_cut(run, entry):
    """From step to step the camera moves a little, or goes through the pair and moves a little."""
    bpy.context.view_layer.update()
    ways = [Matrix(through(end)) for end in (entry, entry.liminal64.portal.partner)]
    crossings = []
    for before, after in pairwise(run.states):
        moves = [
            after.eye.inverted() @ eye for eye in (before.eye, *(w @ before.eye for w in ways))
        ]
        move = min(moves, key=lambda m: m.translation.length)
        assert move.translation.length < 0.5, after.step
        angle = move.to_quaternion().angle
        assert min(angle, math.tau - angle) < 0.25, after.step
        assert move.to_scale().x == pytest.approx(1, abs=1e-3)
        if move is not moves[0]:
            local = (
                entry.matrix_world.inverted()
                @ (before if move is moves[1] else after).eye.translation
            )
            assert (
                abs(local.x) < 1
                and abs(local.z) < entry.liminal64.portal.height / 2 + 0.1
                and abs(local.y) < 0.5
            ), after.step
            crossings.append(after.step)
    return crossings


SCRIPTS = {
    "straight": "200 forward",
    "aside": "60 forward\n140 right",
    "orbiting": "60 forward\n70 c-left\n70 wait",
}


@pytest.mark.parametrize("script", SCRIPTS)
@pytest.mark.parametrize(
    ("turn", "size", "carries"),
    [
        ((0, 0, 90), 1, False),
        ((0, 0, 0), 0.25, False),
        ((0, 0, 0), 3, False),
        ((0, 90, 0), 1, True),
    ],
)
def test_the_camera_follows_through_a_portal_after_the_player(script, turn, size, carries):
    add_floor(40)
    add_hero()
    ends = ((0, 3, 1.2), (0, 0, 0)), ((100, 0, 20), turn, size)
    entry, leave = add_pair(*ends, width=1.8, height=2.4, carry_gravity=carries)
    add_box("Far floor", (60, 60, 1), parent=leave, location=(0, 0, -1.7))
    run = play(200, script=SCRIPTS[script], states=range(200))
    (crossing,) = assert_no_cut(run, entry)
    assert crossing > 5 + next(s.step for s in run.states if player_at(s).translation.x > 50)
    head = player_at(run.last) @ HEAD
    assert (head - run.last.eye.translation).length == pytest.approx(4 * size, rel=0.05)


@pytest.mark.parametrize("height", [3, 2])
def test_the_camera_backs_through_first(height):
    """It passes over the lower one, and has to come back round."""
    add_floor(300)
    add_hero()
    ends = ((0, -6, height / 2), (0, 0, 180)), ((100, 0, height / 2), (0, 0, 0))
    entry, _ = add_pair(*ends, width=1.8, height=height)
    run = play(150, script="150 back", states=range(150))
    (crossing,) = assert_no_cut(run, entry)
    assert crossing + 5 < next(s.step for s in run.states if player_at(s).translation.x > 50)


@pytest.mark.parametrize("on", ["desktop", "ares"])
def test_the_picture_does_not_jump_when_the_player_goes_into_another_time(scene, on):
    scene.frame_start, scene.frame_end = 0, 240
    add_sky()
    add_floor(300).data.materials.append(glow((0, 0, 1)))
    add_hero(stand_clip=None, walk_clip=None, jump_clip=None, carry_clip=None)
    scene.liminal64.history = 0
    key(
        add_box("Cart", material=glow((0, 1, 0))),
        "location",
        {0: (-3, 3, 1), 240: (-3, 3, 9)},
        "LINEAR",
    )
    add_pair(((0, 3, 1.5), (0, 0, 0)), ((100, 0, 1.5), (0, 0, 0)), width=2, height=3, time_offset=4)
    steps = range(44, 53, 2)
    run = play(54, on=on, script="54 forward", pictures=steps, states=steps)
    assert player_at(run.states[0]).translation.x < 50 < player_at(run.last).translation.x
    for color in (0, 1):  # the player, and the cart
        shown = [frame.picture[..., color] > 128 for frame in run.frames]
        for before, after in pairwise(shown):
            assert (before & after).sum() > 0.7 * (before | after).sum() > 0


def test_in_first_person_the_body_shows_only_through_a_portal():
    add_sky()
    add_floor(300).data.materials.append(glow((0, 0, 1)))
    add_hero(view="FIRST", stand_clip=None, walk_clip=None)
    assert not outline(picture(70, script="70 c-down")).any()
    add_pair(((0, 2, 1.5), (0, 0, 0)), ((0, -2, 1.5), (0, 0, 180)), width=2, height=3)
    assert (picture(5)[..., 0] > 200).mean() > 0.01


@pytest.mark.parametrize("rigged", [True, False])
def test_an_earlier_self_plays_the_clip_that_it_was_playing(scene, rigged):
    """It jumped, and so was 3 m taller. Now it stands, and looks 2 s back from far behind."""
    add_sky()
    add_floor(300).data.materials.append(glow((0, 0, 1)))
    player = add_hero(view="FIRST", jump=0.3)
    if not rigged:
        bpy.data.objects.remove(bpy.data.objects["Worm Skin"])
        head = add_box("Head", (0.3,) * 3, glow((1, 0, 0)), parent=player)
        for gait, top in (("stand", 2.8), ("jump", 4.8)):
            key(head, "location", dict.fromkeys((1, 9), (0, 0, top - 0.15)))
            setattr(player.liminal64.player, f"{gait}_clip", head.animation_data.action)
            head.animation_data.nla_tracks.new().strips.new(gait, 1, head.animation_data.action)
            head.animation_data.action, head.animation_data.nla_tracks[-1].mute = None, True
    ends = ((0, 1, 1.5), (0, 0, 0)), ((0, -9, 1.5), (0, 0, 180))
    add_pair(*ends, width=4, height=3, time_offset=-2)
    scene.liminal64.portals.depth = 1
    run = play(165, on="desktop", script="30 wait\n1 a\n134 wait", pictures=[140, 165])
    focal = 320 * 24 / 36
    tops = [np.flatnonzero((frame.picture[..., 0] > 200).any(axis=1))[0] for frame in run.frames]
    assert [1.5 + (120 - top) * 10 / focal for top in tops] == pytest.approx([2.8, 5.1], abs=0.2)
