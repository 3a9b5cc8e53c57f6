"""Each recipe of docs/recipes.md, built with the rules that it prints, and played both ways."""

import re

import bpy
import pytest

from liminal64.addon.rules import sentences
from support.build import add_box
from support.game import play, prepare
from support.install import ROOT
from support.physics import add_body, add_floor, add_pair, add_player
from support.rules import add_trigger, count, do, wait, when

PAGE = (ROOT / "docs/recipes.md").read_text()
RECIPES = dict(part.split("\n", 1) for part in PAGE.split("\n## ")[1:])
DOOR_Y = 10
AHEAD, BEHIND = (0, 0, 0), (0, 0, 180)


def function_for(title):
    return "test_" + title.lower().replace(" ", "_")


@pytest.fixture(autouse=True)
def as_printed(scene, request):
    """Start with a floor, a player and a door, and end with the rules of the test's recipe."""
    add_floor(100)
    add_player()
    add_box("Door", (6, 0.2, 3), location=(0, DOOR_Y, 1.5))
    yield
    text = next((RECIPES[t] for t in RECIPES if function_for(t) == request.node.name), None)
    if text:
        rows = re.findall(r"^\| (.+?) \| (.+) \|$", text.replace("\\|", "|"), re.MULTILINE)[1:]
        printed = [(name, rule) for names, rule in rows for name in names.split(", ")]
        owners = [each for each in (*bpy.data.objects, *bpy.data.scenes) if "Coin" not in each.name]
        built = [(o.name, sentences.of_rule(rule)) for o in owners for rule in o.liminal64.rules]
        assert sorted(built, key=lambda row: row[0]) == sorted(printed, key=lambda row: row[0])


def door():
    return bpy.data.objects["Door"]


def hide_door():
    return do("HIDE", target=door())


def as_soon_as(owner, variable, test, value, action):
    when(owner, "BECOMES_TRUE", action, conditions=[(variable, test, value)])


def end_of(script, **options):
    export = prepare()
    assert export.messages("WARNING") == []
    steps = sum(int(line.split()[0]) for line in script.split(","))
    return play(steps, script=script.replace(",", "\n"), contents=export.checked(), **options)


def place(script):
    return end_of(script).last.objects["Player"].matrix.translation


def passes(script):
    return place(script).y > DOOR_Y


def test_every_recipe_is_played():
    assert [title for title in RECIPES if function_for(title) not in globals()] == []


def test_collect_them_all(scene):
    for scene.cursor.location in ((0, 2, 0), (0, 4, 0), (0, -2, 0)):
        bpy.ops.liminal64.piece_add(type="COLLECTABLE")
    as_soon_as(door(), "coins", "AT_LEAST", 3, do("HIDE"))
    assert not passes("200 forward")
    assert passes("35 back, 230 forward")


def test_a_race_to_the_door():
    switch = add_box("Switch", (0.3,) * 3, location=(0, 1.2, 1.4))
    when(switch, "USE", hide_door(), wait(3), do("SHOW", target=door()))
    assert passes("2 wait, 2 b, 12 c-right, 200 forward")
    assert not passes("2 wait, 2 b, 12 c-right, 60 wait, 200 forward")


def test_two_plates_at_once():
    for name, x in (("Left", 0), ("Right", 2)):
        plate = add_trigger(name, (x, 4, 0), half=0.7)
        when(plate, "OCCUPIED", count("plates"), visitor="ANY")
        when(plate, "EMPTIED", count("plates", -1), visitor="ANY")
    as_soon_as(door(), "plates", "EQUAL", 2, do("HIDE"))
    add_body("Crate", (0, 1.2, 0.2), size=0.4)
    assert not passes("30 c-right, 60 forward, 30 c-left, 150 forward")
    assert passes("5 wait, 2 b, 42 forward, 20 wait, 2 b, 30 c-right, 200 forward")


def test_steps_in_the_right_order():
    red, green, blue = (
        add_trigger(name, (0, y, 0)) for name, y in (("Red", 2), ("Green", 4), ("Blue", 6))
    )

    def step(value):
        return do("SET", variable="step", value=value)

    when(red, "ENTER", step(1))
    when(green, "ENTER", step(0), conditions=[("step", "NOT_EQUAL", 1)])
    when(green, "ENTER", step(2), conditions=[("step", "EQUAL", 1)])
    when(blue, "ENTER", hide_door(), conditions=[("step", "EQUAL", 2)])
    when(blue, "ENTER", step(0))
    assert passes("200 forward")
    for first, second in ((red, green), (red, blue)):
        first.location.y, second.location.y = second.location.y, first.location.y
        assert not passes("200 forward")


def test_a_riddle():
    question = do("SAY", text="What is bigger inside?")
    when(door(), "USE", question, do("CHOOSE", text="A box | This hut", variable="answer"))
    as_soon_as(door(), "answer", "EQUAL", 2, do("HIDE"))
    ask = "150 forward, 5 wait, 2 b, 5 wait"
    assert not passes(f"{ask}, 2 a, 5 wait, 60 forward")
    assert passes(f"{ask}, 2 d-down, 5 wait, 2 a, 5 wait, 60 forward")


def test_a_jump_pad():
    push = do("PUSH", use_visitor=True, vector=(0, 0, 9))
    when(add_trigger("Pad", (0, 7, 0)), "ENTER", push, visitor="ANY")
    assert passes("220 forward")
    assert not passes("30 c-right, 120 forward, 1 forward a, 100 forward")


def test_only_for_the_small():
    add_pair(((0, 2, 1.1), AHEAD), ((0, 4, 0.55), BEHIND, 0.5))
    when(add_trigger("Scales", (0, 7, 0)), "ENTER", hide_door(), max_size=0.6)
    assert passes("260 forward")
    assert not passes("30 c-right, 75 forward, 30 c-left, 150 forward")


def test_a_corridor_with_no_end():
    far, _ = add_pair(((0, 4, 1.1), AHEAD), ((0, -1, 1.1), BEHIND))
    far.name = "Far End"
    when(far, "CROSS", count("laps"))
    as_soon_as(far, "laps", "EQUAL", 3, do("CLOSE_PORTAL"))
    assert place("270 forward").y < 4
    assert place("320 forward").y == pytest.approx(320 / 60 * 4 - 3 * 5, abs=0.4)


def test_hold_the_plate_for_yourself(scene):
    scene.liminal64.use_loop = False
    plate = add_trigger("Plate", (0, 2, 0))
    when(plate, "OCCUPIED", hide_door(), visitor="ANY")
    when(plate, "EMPTIED", do("SHOW", target=door()), visitor="ANY")
    add_pair(((0, 5, 1.1), AHEAD), ((0, 7, 1.1), BEHIND), time_offset=-4)
    assert passes("30 forward, 240 wait, 130 forward")
    assert not passes("30 forward, 240 wait, 30 c-right, 90 forward, 30 c-left, 60 forward")


def test_on_to_the_next_level(scene):
    bpy.ops.liminal64.level_add(type="ROOM")
    cellar = bpy.context.scene
    cellar.name = "Cellar"
    when(cellar, "START", do("SAVE"))
    bpy.context.window.scene = scene
    when(add_trigger("Exit", (0, 2, 0)), "ENTER", do("GO_TO_LEVEL", level=cellar))
    arrived = end_of("40 forward, 120 wait", save=b"")
    assert arrived.last.level == "Cellar"

    bpy.ops.liminal64.level_add(type="TITLE")
    title = bpy.context.scene
    went_on = end_of("5 wait, 2 d-down, 5 wait, 2 a, 60 wait", save=arrived.save)
    assert went_on.last.level == "Cellar"
    title.liminal64.rules.clear()
