"""Each piece, added by its operator and played in the real runtime. Most are added twice."""

import math

import bpy
import pytest
from mathutils import Vector

from liminal64.addon.pieces.recipes import PIECES
from support.build import add, add_box
from support.game import play, prepare

FAR = (30, 0, 0)  # where the second of a piece goes, which the player never visits


@pytest.fixture
def player(scene):
    add_box("Floor", (100, 100, 1), location=(0, 0, -0.5))
    player = add("Player", location=(0, -4, 0))
    player.liminal64.player.enabled = True
    return player


def add_piece(kind, *places):
    for bpy.context.scene.cursor.location in places or ((0, 0, 0), FAR):
        bpy.ops.liminal64.piece_add(type=kind)


def play_legs(*legs, **options):
    """Play each script in turn, and return the state after each."""
    ends = []
    for leg in legs:
        ends.append(sum(int(line.split()[0]) for line in leg.split(",")) + sum(ends[-1:]))
    script = ",".join(legs).replace(",", "\n")
    return play(ends[-1], script=script, states=ends, **options).states


def place(state, name="Player"):
    return state.objects[name].matrix.translation


def text(state):
    return " ".join(state.text)


@pytest.mark.quick
@pytest.mark.parametrize("kind", PIECES)
def test_a_piece_is_small_selected_at_the_cursor_and_passes_check(player, scene, kind):
    before = set(scene.objects)
    add_piece(kind, FAR)
    new = set(scene.objects) - before
    assert set(bpy.context.selected_objects) == new and bpy.context.object.liminal64.rules
    assert max((obj.matrix_world.translation - Vector(FAR)).length for obj in new) < 6
    drawn = [obj.data for obj in new if obj.data and not obj.liminal64.portal.enabled]
    assert sum(len(mesh.loop_triangles) for mesh in drawn) <= 200
    export = prepare()
    assert export.messages("ERROR") == export.messages("WARNING") == []


def test_a_key_opens_its_own_door_alone(player):
    add_piece("KEY_AND_DOOR", (0, 0, 0), (6, 0, 0))
    bpy.data.objects["Key.001"].location.x = 30
    locked, found, other, through = play_legs(
        "90 forward",
        "40 back, 37 c-left",
        "127 c-right, 70 forward",
        "40 back, 90 c-left, 150 forward",
    )
    assert place(locked).y < 0 and "locked" in text(locked)
    assert found.variables == {"key": 1, "key 2": 0} and "Key" not in found.objects
    assert place(other).y < 0 and place(other).x == pytest.approx(6, abs=0.4)
    assert place(through).y > 2


def test_a_plate_holds_its_door_open_under_the_player_or_the_crate(player):
    add_piece("PLATE_AND_DOOR")
    player.location = (2.5, -6, 0)
    states = play_legs(
        "75 c-left, 22 forward, 40 wait",
        "22 back, 75 c-right",
        "25 c-up, 50 c-down, 1 b, 30 wait, 75 c-left, 30 wait, 1 b, 60 wait",
        "37 c-right, 150 forward",
    )
    heights = [place(state, "Plate Door").z for state in states]
    assert heights == pytest.approx([-2.42, 0, -2.42, -2.42], abs=0.01)
    assert place(states[-1]).y > 2
    assert [place(state, "Plate Door.001").z for state in states] == pytest.approx(
        [0] * 4, abs=1e-3
    )


def test_a_duplicated_plate_opens_the_duplicated_door(player):
    add_piece("PLATE_AND_DOOR", FAR)
    bpy.ops.object.duplicate()
    for obj in bpy.context.selected_objects:
        obj.location.x -= 0 if obj.parent else 30
    player.location = (-2.5, -4.5, 0)
    [state] = play_legs("60 wait")
    heights = [place(state, name).z for name in ("Plate Door", "Plate Door.001")]
    assert heights == pytest.approx([0, -2.42], abs=0.01)


def test_a_button_sinks_and_counts_its_own_presses(player):
    add_piece("BUTTON")
    near, down, up = play_legs("45 forward, 10 wait", "1 b, 10 wait", "30 wait, 1 b, 40 wait")
    caps = [place(state, "Button Cap").y for state in (near, down, up)]
    assert caps == pytest.approx([-0.15, -0.04, -0.15], abs=0.005)
    assert up.variables == {"presses": 2, "presses 2": 0} and text(up) == "Presses: 2"


def test_coins_spin_and_share_a_counter(player):
    add_piece("COLLECTABLE", (0, 0, 0), (0, 2, 0), FAR)
    states = play_legs("30 wait", "60 forward", "60 forward")
    assert list(map(text, states)) == ["Coins: 0", "Coins: 1", "Coins: 2"]
    assert [name for name in states[-1].objects if "Coin" in name] == ["Coin.002"]
    turns = [state.objects["Coin.002"].matrix.to_euler().z for state in states]
    assert turns == pytest.approx([math.pi / 2, -math.pi / 2, math.pi / 2], abs=0.1)


def test_a_platform_carries_the_player_there_and_back_for_ever(player):
    add_piece("MOVING_PLATFORM")
    player.location = (0, 0, 0.2)
    states = play_legs("270 wait", "240 wait", "240 wait")
    assert [place(state).y for state in states] == pytest.approx([5, 0, 5], abs=0.05)
    assert place(states[0], "Platform.001")[:] == pytest.approx((30, 5, 0.2), abs=0.01)


def test_lava_sends_the_player_to_the_start_and_then_to_the_last_checkpoint(player):
    add_piece("KILL_ZONE", (0, 0, 0), (6, 0, 0))
    add_piece("CHECKPOINT", (6, -4, 0), FAR)
    first, reached, second, free = play_legs(
        "45 forward, 60 wait", "90 c-right, 45 wait", "45 forward, 60 wait", "30 back"
    )
    assert place(first)[:] == pytest.approx((0, -4, 0), abs=0.05)
    assert text(reached) == "Checkpoint"
    flags = [place(reached, name).z for name in ("Flag", "Flag.001")]
    assert flags == pytest.approx([1.65, 0.3], abs=0.01)
    assert place(second)[:] == pytest.approx((6, -4, 0), abs=0.05)
    assert place(free).y < -5


def test_a_sign_shows_its_own_words_for_a_while(player):
    add_piece("SIGN")
    bpy.context.object.liminal64.rules[0].actions[0].text = "Elsewhere"
    states = play_legs("10 wait", "45 forward", "300 wait")
    assert list(map(text, states)) == ["", "Type your own words here.", ""]


def test_the_goal_ends_the_game(player):
    add_piece("GOAL")
    won, later = play_legs("80 forward", "60 forward")
    assert text(later) == "You win!" and later.variables["won"] == 1
    assert (place(later) - place(won)).length < 0.01


def test_a_gun_shoots_its_own_pair_once_it_is_held(player):
    add_box("North", (20, 1, 6), location=(0, 8.5, 3))
    add_piece("PORTAL_GUN")
    early, shot, through = play_legs(
        "1 z, 5 wait", "60 forward, 1 z, 75 c-right, 10 wait, 1 r, 5 wait", "170 forward"
    )

    def shown(state):
        names = ("Portal", "Rim")
        return sorted(n for n, obj in state.objects.items() if obj.visible and n.endswith(names))

    assert shown(early) == []
    assert shown(shot) == ["Blue Portal", "Blue Rim", "Orange Portal", "Orange Rim"]
    assert not shot.objects["Blue Portal.001"].visible and not shot.objects["Portal Gun"].visible
    assert place(shot, "Blue Portal").xy[:] == pytest.approx((0, 8), abs=0.05)
    assert place(shot, "Orange Portal").xy[:] == pytest.approx((5, 8), abs=0.2)
    assert abs(place(through).x) < 0.5 and place(through).y < 7
