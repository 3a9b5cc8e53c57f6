"""docs/first-level.md, followed step by step, and its game played to the end."""

from pathlib import Path

import bpy
import pytest
from mathutils import Vector
from tutorial import ENDING, GARDEN_COINS, LIFT, WALLS

from liminal64.addon.portals import placing
from liminal64.addon.portals.sight import face_in_sight
from liminal64.addon.rules import sentences
from support.game import play, prepare
from support.players import zip_with_players
from support.window import LAPTOP, run_in_window

LEGS = (
    GARDEN_COINS + "240 forward\n",  # to the locked door
    "40 back\n45 c-right\n95 forward\n",  # through the portal, to the key
    "38 c-left\n60 wait\n28 c-right\n190 back\n",  # off the balcony, and backward to the star
    "200 wait\n",
)


def assert_it_is_the_promised_game(on):
    assert sentences.of_rule(bpy.context.scene.liminal64.rules[-1]) == ENDING
    export = prepare()
    assert export.problems == []
    ends = [
        sum(int(line.split()[0]) for line in "".join(LEGS[:count]).splitlines())
        for count in range(1, len(LEGS) + 1)
    ]
    run = play(ends[-1], on=on, script="".join(LEGS), states=ends, contents=export.checked())
    locked, found, won, again = run.states
    assert "locked" in " ".join(locked.text) and locked.objects["Player"].matrix.translation.y < 14
    assert found.variables["key"] == 1 and found.objects["Player"].matrix.translation.z > 2.5
    assert won.variables["won"] == 1 and "The End" in won.text
    assert not any(again.variables.values()) and "Key" in again.objects


@pytest.mark.parametrize("on", ["sanitized", "ares"])
def test_the_steps_as_operators_make_a_game_that_can_be_won(scene, on):
    ops = bpy.ops.liminal64
    ops.starter_add()
    ops.piece_add(type="KEY_AND_DOOR")
    bpy.data.objects["Key"].location.z += float(LIFT)
    ops.portal_pair_add()
    eye = Vector((100, 1, 1.5))
    for letter, wall in zip("AB", WALLS, strict=True):
        depsgraph = bpy.context.evaluated_depsgraph_get()
        ignored = bpy.context.selected_objects
        face = face_in_sight(depsgraph, eye, (Vector(wall) - eye).normalized(), ignored)
        placing.lay(bpy.data.objects[f"Portal {letter}"], depsgraph, face, None, use_floor=True)

    bpy.context.window_manager.liminal64_rules_of = "SCENE"
    ops.rule_add(event="BECOMES_TRUE")
    for kind in ("FADE", "SAY", "WAIT", "NEW_GAME"):
        ops.rule_action_add(type=kind)
    rule = bpy.context.scene.liminal64.rules[-1]
    rule.conditions[0].variable, rule.actions[1].text, rule.actions[2].seconds = "won", "The End", 3
    assert_it_is_the_promised_game(on)


@pytest.mark.console
def test_the_steps_by_mouse_in_an_empty_profile_leave_a_page_and_a_rom(archive, tmp_path):
    session = Path(__file__).with_name("tutorial_session.py")
    seen = run_in_window(session, zip_with_players(archive, tmp_path), tmp_path, 900, LAPTOP)
    page, rom = map(Path, seen["built"])
    assert seen["opened"] and page == tmp_path / "n64/web/index.html" and page.is_file()
    assert rom.parent == tmp_path / "n64" and rom.read_bytes()[0x20:0x27] == b"My Game"

    bpy.ops.wm.open_mainfile(filepath=str(tmp_path / "My Game.blend"))
    assert bpy.context.scene.frame_current == 1, "so that the door is seen shut"
    assert bpy.data.objects["Portal A"].liminal64.portal.width == pytest.approx(1.6, abs=0.05)
    assert_it_is_the_promised_game("sanitized")
