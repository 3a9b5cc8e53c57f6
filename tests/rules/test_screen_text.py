"""Text on the screen: what it says, where it breaks, and what it looks like."""

import random
from pathlib import Path

import bpy
import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont

from support.build import add, add_camera, add_world
from support.game import play, prepare
from support.rules import count, do, wait, when
from support.scene_file import SceneFile

FONTS = Path(bpy.utils.system_resource("DATAFILES", path="fonts"))
SAFE = 16


@pytest.fixture(autouse=True)
def dark(scene):
    add_camera()
    add_world((0, 0, 0))


def say(text, **settings):
    return do("SAY", text=text, **settings)


def lines_of(text, **settings):
    bpy.context.scene.liminal64.rules.clear()
    when(None, "START", say(text, **settings), count("keys", 3))
    return play().last.text


def ink(run):
    """How white each pixel is, from 0 to 1, above the dark panel."""
    return ((run.frames[-1].picture[..., 1] - 24.0) / 231).clip(0, 1)


def cropped(levels):
    rows, columns = np.nonzero(levels > 0.3)
    return levels[rows.min() : rows.max() + 1, columns.min() : columns.max() + 1]


def test_text_stays_for_its_time_or_until_it_is_replaced_at_its_position():
    corner = say("Corner", position="TOP_RIGHT")
    when(None, "START", say("One", seconds=0.5), corner, wait(0.25), say("Two", seconds=0.5))
    when(None, "START", wait(1), say("", position="TOP_RIGHT"))
    shown = [state.text for state in play(60, states=[14, 15, 44, 45]).states]
    assert shown == [["One", "Corner"], ["Two", "Corner"], ["Two", "Corner"], ["Corner"], []]


@pytest.mark.parametrize("on", ["sanitized", "big-endian", "ares"])
def test_a_variable_is_shown_as_it_changes(on):
    when(None, "START", say("Clés: {clés}/{ clés }"))
    when(None, "TIMER", count("clés", -7), seconds=0.1)
    assert [s.text for s in play(12, states=[0], on=on).states] == [
        ["Clés: 0/0"],
        ["Clés: -14/-14"],
    ]


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("100% \"%s\" %n '$(x)' \\d", "100% \"%s\" %n '$(x)' \\d"),
        ("{other} {} }{ {keys", "{other} {} }{ {keys"),
        ("{{keys}} {keys}{keys}", "{3} 33"),
        ("<b>&amp;</b> @end", "<b>&amp;</b> @end"),
        ("e\u0301\u200b\tx", "\u00e9 x"),
    ],
)
def test_users_text_stays_text(text, shown):
    assert lines_of(text) == [shown]


@pytest.mark.parametrize("line_break", ["\n", "\r\n", "\\n"])
def test_a_line_break_is_the_same_however_it_was_typed(line_break):
    assert lines_of(f"One{line_break}{line_break}Two") == ["One", "", "Two"]


def test_lines_break_between_words_or_within_one_that_is_too_long():
    text = "The quick brown fox jumps over the lazy dog, and then over the other lazy dog."
    lines = lines_of(text)
    assert len(lines) == 2 and " ".join(lines) == text
    assert len(lines_of(text, position="TOP_LEFT")) >= 4
    lines = lines_of("m" * 60)
    assert len(lines) == 3 and "".join(lines) == "m" * 60


def test_japanese_breaks_between_any_characters_but_not_before_a_full_stop():
    for length in range(18, 23):
        text = "鍵" * length + "。「扉」" + "鍵" * 5
        first, second = lines_of(text)
        assert first + second == text and second[0] not in "。」" and first[-1] != "「"


def test_check_refuses_exactly_the_texts_that_the_game_could_not_show(scene):
    chance = random.Random(0)
    words = ["a", "door", "extraordinarily", "WWWWWWWWWWWWWW", "(it)", "\n", "  "]
    action = when(add("Sign"), "START", say("", position="BOTTOM_LEFT")).actions[0]
    for _ in range(4):
        text = "x"
        while not (errors := prepare().messages("ERROR")):
            fitting, text = text, f"{text} {' '.join(chance.choices(words, k=2))}"
            action.text = text
        assert '"Sign"' in errors[0] and "too long for the screen" in errors[0]
        action.text = fitting
        run = play()
        assert run.log == [] and 8 <= len(run.last.text) <= 11
        assert "".join("".join(run.last.text).split()) == "".join(fitting.split())


@pytest.mark.parametrize("on", ["desktop", "ares"])
def test_each_position_is_in_its_part_of_the_safe_area(on):
    places = {"SUBTITLE": (1, 2), "CENTER": (1, 1), "TOP_LEFT": (0, 0), "TOP_RIGHT": (2, 0)}
    places |= {"BOTTOM_LEFT": (0, 2), "BOTTOM_RIGHT": (2, 2)}
    steps = [(say("ÅgjW", position=name, seconds=1 / 60), wait(0)) for name in places]
    full = say("Wide words wrap well " * 18, position="CENTER")
    when(None, "START", *(action for pair in steps for action in pair), full)
    frames = play(len(places), on=on, pictures=range(len(places) + 1)).frames
    for frame, place in zip(frames, [*places.values(), (1, 1)], strict=True):
        rows, columns = np.nonzero(frame.picture.max(axis=2) > 8)
        assert (columns.mean() * 3 // 320, rows.mean() * 3 // 240) == place
        assert min(rows.min(), columns.min(), 239 - rows.max(), 319 - columns.max()) >= SAFE


def by_freetype(character, font, shape):
    """The character as another rasterizer draws it, scaled to `shape`."""
    image = Image.new("L", (400, 400))
    ImageDraw.Draw(image).text((50, 50), character, 255, ImageFont.truetype(FONTS / font, 200))
    return np.array(image.crop(image.getbbox()).resize(shape[::-1], Image.BOX)) / 255


@pytest.mark.parametrize(
    ("character", "font", "chosen", "on"),
    [
        ("k", "Inter.woff2", False, "desktop"),
        ("Ж", "Inter.woff2", False, "ares"),
        ("ש", "NotoSansHebrew-Regular.woff2", False, "desktop"),
        ("鍵", "Noto Sans CJK Regular.woff2", False, "desktop"),
        ("l", "DejaVuSansMono.woff2", True, "desktop"),
    ],
)
def test_a_character_looks_as_its_font_has_it(scene, character, font, chosen, on):
    scene.liminal64.text.size = 40
    if chosen:
        scene.liminal64.text.font = bpy.data.fonts.load(str(FONTS / font))
    when(None, "START", say(character))
    drawn = cropped(ink(play(on=on, pictures=[0])))
    assert 20 < len(drawn) < 44
    assert np.corrcoef(drawn.ravel(), by_freetype(character, font, drawn.shape).ravel())[0, 1] > 0.8


def test_hebrew_runs_from_the_right_with_its_numbers_and_brackets_the_right_way_round():
    pieces = ["א", "(12)", "ם"]
    texts = [" ".join(pieces), *pieces]
    when(None, "START", *(action for text in texts for action in (say(text), wait(0))))
    frames = play(3, on="desktop", pictures=range(4)).frames
    whole, *parts = (frame.picture[..., 1] > 128 for frame in frames)

    def place_of(part):
        columns = np.flatnonzero(part.any(axis=0))
        part = part[:, columns[0] : columns[-1] + 1]
        width = part.shape[1]
        return next(x for x in range(320 - width) if (whole[:, x : x + width] == part).all())

    first, number, last = map(place_of, parts)
    assert first > number > last


def test_arabic_letters_join():
    when(None, "START", say("سلم"))
    run = play(on="desktop", pictures=[0])
    assert run.last.text == ["سلم"]
    assert (cropped(ink(run)).max(axis=0) > 0.3).all()


def test_only_the_characters_in_use_are_exported_and_the_file_is_left_as_it_was(scene):
    assert "GLYP" not in SceneFile(prepare().checked().scene).sections
    when(None, "START", say("Hello"))
    file = SceneFile(prepare().checked().scene)
    assert {chr(record[0]) for record in file.records("GLYP", ">11I")} == set("Helo□")
    assert (len(bpy.data.fonts), len(bpy.data.curves), len(bpy.data.objects)) == (0, 0, 1)


@pytest.mark.parametrize(("text", "words"), [("\u0378", "U+0378"), ("नमस्ते", "Devanagari")])
def test_text_that_cannot_be_shown_rightly_gets_a_warning(text, words):
    when(add("Sign"), "START", say(text))
    [warning] = prepare().messages("WARNING")
    assert '"Sign"' in warning and words in warning


def test_a_missing_font_file_gets_a_warning(scene):
    font = scene.liminal64.text.font = bpy.data.fonts.load(str(FONTS / "DejaVuSansMono.woff2"))
    font.filepath = "//gone.ttf"
    when(None, "START", say("Hello"))
    assert ["gone" in each or font.name in each for each in prepare().messages("WARNING")] == [True]


SAYS = r"""
#include <string.h>
#include "liminal.h"
static void start(void)
{
    static char long_text[2000];
    lm_variable_set("lives", 0);
    lm_screen_say("ab {lives}", LM_TOP_LEFT, 0);
    lm_screen_say("a\xff\xe2z", LM_TOP_RIGHT, 0);
    lm_screen_say(memset(long_text, 'a', sizeof long_text - 1), LM_CENTER, 0);
}
int main(void) { return lm_game_run(&(lm_game){.start = start}); }
"""


def test_c_code_shows_the_extra_characters_and_hears_of_what_does_not_fit(scene):
    scene.liminal64.text.characters = "ab"
    run = play(1, code=SAYS, frames=[0])
    assert run.last.text[-2] == "ab 0" and len(run.last.text) == 11 + 2
    assert sorted(line.split(":")[0] for line in run.log) == [
        "Over budget (characters)",
        "Over budget (text)",
    ]
