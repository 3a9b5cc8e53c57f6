"""Real events of the keyboard, the mouse and a touch screen move the player. So does a gamepad."""

from dataclasses import replace
from itertools import pairwise
from math import tan

import pytest
import web_support as web
from web_support import FOCAL_LENGTH, RADIANS_PER_PIXEL

from support.game import prepare
from support.rules import do, when

PHONE = {"viewport": {"width": 390, "height": 780}, "has_touch": True, "is_mobile": True}
# No tool can plug a gamepad into Chromium, so this stands in for the browser's list of them.
GAMEPAD = """
const buttons = Array.from({ length: 17 }, () => ({ pressed: false }));
window.pad = { axes: [0, 0, 0, 0], buttons };
navigator.getGamepads = () => [null, pad];
"""


def test_wasd_walks_and_sidesteps_and_the_arrows_turn(tab):
    before = tab.play()
    for key, way in (("w", (0, 1)), ("d", (1, 0)), ("s", (0, -1)), ("a", (-1, 0))):
        after = tab.hold(key, 20)
        moved = after.position - before.position
        assert moved.length > 0.8 and moved.xy.normalized()[:] == pytest.approx(way, abs=0.01)
        before = after
    turned = tab.hold("ArrowLeft", 10)
    steps = sum(step.stick == (-1, 0) for step in tab.steps)
    assert turned.heading == pytest.approx(steps * 2.5 / 60, abs=1e-3)
    assert tab.errors == tab.log == []


def test_each_key_and_click_presses_its_button_however_briefly(tab):
    keys = {"Space": web.A, "e": web.B, "z": web.Z, "Enter": web.START, "Tab": web.L, "r": web.R}
    keys |= {"PageUp": web.C_UP, "PageDown": web.C_DOWN, "a": web.C_LEFT, "d": web.C_RIGHT}
    keys |= {"i": web.D_UP, "k": web.D_DOWN, "j": web.D_LEFT, "l": web.D_RIGHT}
    tab.play()
    for key in keys:
        tab.page.keyboard.press(key)
        tab.wait()
    for button in ("left", "right"):
        tab.page.mouse.down(button=button)
        tab.page.mouse.up(button=button)
        tab.wait()
    held = [0, *(step.held for step in tab.steps)]
    pressed = [now for last, now in pairwise(held) if now & ~last]
    assert pressed == [*keys.values(), web.B, web.Z]
    assert max(step.position.z for step in tab.steps) > 0.3, "Space jumps"


def test_the_mouse_looks_round_by_its_travel(tab):
    tab.page.mouse.click(100, 100)
    tab.wait_until(lambda: tab.page.evaluate("document.pointerLockElement !== null"))
    assert tab.wait().heading == 0
    tab.page.mouse.move(200, 100, steps=5)
    assert tab.wait().heading == pytest.approx(-100 * RADIANS_PER_PIXEL, abs=1e-4)
    assert tab.beacon() == pytest.approx((-FOCAL_LENGTH * tan(0.25), 0), abs=1)
    tab.page.mouse.move(100, 20, steps=5)
    tab.wait()
    assert tab.beacon() == pytest.approx((0, -FOCAL_LENGTH * tan(80 * RADIANS_PER_PIXEL)), abs=1)


def test_the_mouse_does_not_look_round_while_a_menu_is_open(new_tab, probe, tmp_path):
    web.add_yard()
    when(None, "START", do("CHOOSE", text="Yes | No", variable="answer"))
    tab = new_tab().open(
        replace(probe, files={"scene.l64": prepare().checked().scene}).write(tmp_path)
    )
    tab.page.mouse.click(100, 100)
    tab.wait_until(lambda: tab.page.evaluate("document.pointerLockElement !== null"))
    tab.page.mouse.move(200, 100, steps=5)
    assert tab.wait().heading == 0
    tab.page.keyboard.press("Space")
    tab.wait()
    tab.page.mouse.move(300, 100, steps=5)
    assert tab.wait().heading == pytest.approx(-100 * RADIANS_PER_PIXEL, abs=1e-4)


def test_l_shows_the_figures(tab):
    tab.play()
    tab.hold("Tab", 1)
    assert "1 views" in tab.words
    tab.hold("Tab", 1)
    assert "views" not in tab.words


def test_a_gamepad_starts_the_game_and_is_the_consoles_controller(new_tab, index):
    tab = new_tab()
    tab.page.add_init_script(GAMEPAD)
    tab.open(index).page.evaluate("pad.buttons[0].pressed = true")
    assert tab.wait().held == web.A
    buttons = {1: web.Z, 2: web.B, 4: web.L, 5: web.R, 9: web.START}
    buttons |= {12: web.D_UP, 13: web.D_DOWN, 14: web.D_LEFT, 15: web.D_RIGHT, 16: 0}
    for number, button in buttons.items():
        tab.page.evaluate("n => pad.buttons.forEach((b, i) => { b.pressed = i === n })", number)
        assert tab.wait().held == button
    tab.page.evaluate("pad.axes = [0.1, -0.5, 1, -1]")
    step = tab.wait(30)
    assert (step.stick, step.held) == ((0, 0.5), web.C_RIGHT | web.C_UP)
    assert step.position.x > 0.3 and step.position.y > 0.15


def test_two_thumbs_walk_look_and_jump(new_tab, index):
    tab = new_tab(**PHONE).open(index)
    screen = tab.page.context.new_cdp_session(tab.page)

    def touch(kind, *points):
        fingers = [{"id": n, "x": x, "y": y} for n, (x, y) in enumerate(points)]
        screen.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": fingers})
        return tab.wait()

    def middle(selector):
        box = tab.page.locator(selector).bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    assert "Drag" in tab.words and "Mouse" not in tab.words
    tab.page.get_by_role("button", name="Play").tap()
    x, y = middle("#stick")
    assert touch("Start", (x, y)).stick == (0, 0)
    assert touch("Move", (x, y - 100)).stick == (0, 1)
    both = touch("Start", (x, y - 100), middle("#touch .a"))
    assert (both.stick, both.held) == ((0, 1), web.A) and both.position.y > 0.2
    rest = touch("End")
    assert (rest.stick, rest.held, rest.heading) == ((0, 0), 0, 0)

    x, y = middle("canvas")
    touch("Start", (x, y))
    assert touch("Move", (x - 40, y)).heading == pytest.approx(100 * RADIANS_PER_PIXEL, abs=1e-3)
