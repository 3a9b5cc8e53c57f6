"""Pictures, menus, fades and the crosshair."""

import bpy
import numpy as np
import pytest

from support.build import add, add_camera, add_world
from support.game import play, prepare
from support.physics import add_floor, add_player
from support.rules import count, do, wait, when
from support.validator import rdp_errors

DRAWN = pytest.mark.parametrize("on", ["desktop", "ares"])
BLUE = (0, 0, 255)


@pytest.fixture(autouse=True)
def blue_sky(scene):
    add_world((0, 0, 1))


def image_of(rgba, name="Picture"):
    """An image from sRGB bytes, in rows from the top."""
    image = bpy.data.images.new(name, rgba.shape[1], rgba.shape[0], alpha=True)
    image.pixels[:] = (rgba[::-1] / 255).ravel()
    return image


def gradient(width, height):
    y, x = np.mgrid[:height, :width]
    return np.dstack([x * 255 // width, y * 255 // height, x * 0 + 90, x * 0 + 255])


@DRAWN
def test_a_picture_fills_the_screen_until_its_time_is_up(on):
    when(None, "START", do("SHOW_IMAGE", image=image_of(gradient(640, 480)), seconds=0.1))
    shown, gone = (f.picture.astype(int) for f in play(6, on=on, pictures=[5, 6]).frames)
    miss = shown - gradient(320, 240)[..., :3]
    assert np.abs(miss).max() <= 12 and np.abs(miss.reshape(60, 4, 80, 4, 3).mean((1, 3))).max() < 5
    assert (np.abs(gone - BLUE) <= 8).all()


@DRAWN
def test_a_small_picture_keeps_its_size_and_its_alpha(on):
    rgba = np.tile((255, 0, 0, 255), (37, 51, 1))
    rgba[:, 17:34, 3], rgba[:, 34:, 3] = 128, 0
    when(None, "START", do("SHOW_IMAGE", image=image_of(rgba), use_fill=False, position="TOP_LEFT"))
    picture = play(on=on, pictures=[0]).frames[0].picture.astype(int)
    expected = np.tile(BLUE, (240, 320, 1))
    expected[16:53, 16:33], expected[16:53, 33:50] = (255, 0, 0), (128, 0, 127)
    assert np.abs(picture - expected).max() <= 10


def test_a_wide_picture_is_cut_to_fill_the_screen_with_a_note():
    rgba = np.tile((0, 255, 0, 255), (240, 480, 1))
    rgba[:, :80] = rgba[:, -80:] = 255, 0, 0, 255
    when(None, "START", do("SHOW_IMAGE", image=image_of(rgba, "Banner")))
    assert any('"Banner"' in note and "4:3" in note for note in prepare().messages("NOTE"))
    assert play(on="desktop", pictures=[0]).frames[0].picture[..., 0].max() <= 8


def test_a_missing_picture_is_an_error_that_names_the_rule():
    image = bpy.data.images.new("Lost", 4, 4)
    image.source, image.filepath = "FILE", "//lost.png"
    when(add("Poster"), "START", do("SHOW_IMAGE", image=image))
    [error] = prepare().messages("ERROR")
    assert '"Poster"' in error and '"Lost"' in error


@DRAWN
def test_a_fade_covers_the_world_evenly_in_time_waits_and_leaves_text_in_front(on):
    out, back = (do("FADE", color=(1, 0, 0), seconds=1, backward=each) for each in (False, True))
    when(None, "START", do("SAY", text="End"), out, count("x"), wait(0.5), back)
    run = play(150, on=on, pictures=[15, 70, 120, 150], states=[59, 60])
    for frame, share in zip(run.frames, (0.25, 1, 0.5, 0), strict=True):
        assert (
            np.abs(frame.picture[:150] - np.array([255 * share, 0, 255 * (1 - share)])).max() <= 12
        )
        assert frame.picture[190:, :, 1].max() > 240
    assert [state.variables["x"] for state in run.states] == [0, 1, 1]


@pytest.fixture
def menu():
    add_floor()
    add_player()
    choose = do("CHOOSE", text=" Red |Green {n}\\nBlue|", variable="colour")
    when(None, "BUTTON", count("n"), choose, count("chosen"))


@pytest.mark.parametrize(
    ("presses", "choice"),
    [("", 1), ("9 d-down", 2), ("1 back\n1 wait\n1 c-down", 3), ("9 forward", 3)],
)
def test_a_menu_waits_for_a_choice_while_the_player_stands_still(menu, presses, choice):
    script = f"3 a\n60 wait\n{presses}\n20 wait\n9 a\n20 wait"
    steps = sum(int(line.split()[0]) for line in script.splitlines() if line)
    offered, waiting, after = play(steps, script=script, states=[63, steps - 29]).states
    assert offered.text == waiting.text == ["Red", "Green 1", "Blue"] and after.text == []
    assert waiting.variables == {"n": 1, "colour": 0, "chosen": 0}
    assert after.variables == {"n": 1, "colour": choice, "chosen": 1}
    assert np.array(after.eye) == pytest.approx(np.array(offered.eye), abs=0.01)


def test_two_menus_take_their_turns():
    for name in ("first", "second"):
        when(
            None, "START", do("CHOOSE", text=f"{name}|other", variable=name), count(f"{name} done")
        )
    run = play(5, script="1 a\n1 wait\n1 d-up\n1 start", states=[0, 2])
    assert [state.text[:1] for state in run.states] == [["first"], ["second"], []]
    assert run.states[1].variables == {"first": 1, "first done": 1, "second": 0, "second done": 0}
    assert run.last.variables["second"] == 2


@DRAWN
def test_the_option_in_hand_is_highlighted(menu, on):
    frames = play(3, on=on, script="1 a\n1 wait\n1 d-down", pictures=[2, 3]).frames
    yellow = [(np.abs(f.picture - np.array((255, 210, 74))) < 12).all(axis=2) for f in frames]
    first, second = (np.flatnonzero(each.sum(axis=1) > 10) for each in yellow)
    assert len(first) == len(second) == 18 and second[0] == first[-1] + 1


@DRAWN
def test_the_crosshair_marks_the_middle_while_the_picture_is_the_players(on):
    add_player(use_crosshair=True)
    when(add_camera(), "START", wait(0), do("CAMERA"))
    own, other = (f.picture[..., 1] > 200 for f in play(1, on=on, pictures=[0, 1]).frames)
    assert np.mean(np.nonzero(own), axis=1).tolist() == [119.5, 159.5] and not other[110:130].any()


@pytest.mark.console
def test_a_real_console_would_draw_it_all(menu):
    picture = do("SHOW_IMAGE", image=image_of(gradient(64, 48)))
    glass = do("SHOW_IMAGE", image=image_of(gradient(9, 9) // 2), use_fill=False)
    when(None, "START", picture, do("SAY", text="Hello"), wait(0), glass, do("FADE", seconds=1))
    assert rdp_errors((0, 30), "1 a") == []
