"""The page that is shipped: what is in it, where it works, and what it says when it cannot."""

import re
import threading
from dataclasses import replace
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from web_support import RADIANS_PER_PIXEL

from liminal64.exporters.web.page import page

HOSTILE = "</title></h1></script><script>throw 1</script><img src=x> $game &amp; <!-- \"ü' 迷宮"
# A display whose frames come when the test says.
DISPLAY = """
let waiting = [], now = 1234.5;
window.requestAnimationFrame = (callback) => waiting.push(callback);
window.showFrames = (count, hertz) => {
  for (let i = 0; i < count; i++) {
    now += 1000 / hertz;
    for (const callback of waiting.splice(0)) callback(Math.round(now));
  }
};
"""


def test_it_waits_with_its_controls_shown_and_asks_for_nothing(tab, index):
    assert tab.state == "ready" and tab.steps == []
    assert all(word in tab.words for word in ("Play", "Move", "Look", "Jump", "Use", "Pause"))
    tab.page.keyboard.press("w")
    tab.wait(30)
    assert tab.beacon() == pytest.approx((0, 0), abs=1)
    assert tab.requests == [index.as_uri()]
    assert not re.search(r"latest\.js|liminal64 place", index.read_text())


def test_the_player_adds_at_most_400_kb(probe):
    assert len(page(probe.wasm, "", {})) <= 400_000


def test_users_text_stays_text(new_tab, probe, tmp_path):
    game = replace(probe, title=HOSTILE, files={**probe.files, HOSTILE: b"", "__proto__": b""})
    path = game.write(tmp_path, notices=f"--> --!> {HOSTILE}")
    tab = new_tab().open(path)
    assert tab.page.title() == tab.page.get_by_role("heading").text_content() == HOSTILE
    assert tab.words.count("throw") == 1
    tab.play()
    assert (tab.errors, tab.log, tab.requests) == ([], [], [path.as_uri()])


def test_the_games_code_reads_its_own_files(new_tab, probe, tmp_path):
    files = {**probe.files, "notes/café.txt": "one\ntwo\nthré\n".encode()}
    tab = new_tab().open(replace(probe, files=files).write(tmp_path))
    assert tab.log == ["14 bytes", "read two", "read thré", "missing 1, writable 0"]


def test_the_picture_is_the_consoles_and_fills_the_window_at_4_to_3(tab):
    canvas = tab.page.locator("canvas")
    assert canvas.evaluate("c => [c.width, c.height]") == [320, 240]
    for width, height, box in ((1000, 600, (100, 0, 800, 600)), (400, 500, (0, 100, 400, 300))):
        tab.page.set_viewport_size({"width": width, "height": height})
        assert tuple(canvas.bounding_box().values()) == pytest.approx(box, abs=0.1)
    for is_full in (True, False):
        tab.page.get_by_role("button", name="Full screen").click()
        tab.wait_until(lambda: tab.page.evaluate("!!document.fullscreenElement") == is_full)  # noqa: B023


def test_steps_come_at_60_hz_on_any_display(new_tab, index):
    tab = new_tab()
    tab.page.add_init_script(DISPLAY)
    tab.open(index).page.keyboard.press("w")

    def steps_in(frames, hertz):
        before = len(tab.steps)
        tab.page.evaluate(f"showFrames({frames}, {hertz})")
        return len(tab.steps) - before

    steps_in(1, 60)
    assert {steps_in(1, 60) for _ in range(30)} == {1}, "though the times are rounded"
    for hertz in (30, 50, 75, 144, 240):
        assert steps_in(hertz, hertz) == pytest.approx(60, abs=1)
    assert steps_in(1, 0.1) == 4, "after a stall, the game does not race to catch up"


def test_escape_pauses_and_lets_go_of_the_keys(tab):
    tab.play()
    tab.page.keyboard.down("w")
    tab.wait()
    tab.page.keyboard.press("Escape")
    assert tab.state == "paused" and "Resume" in tab.words
    count = len(tab.steps)
    tab.page.wait_for_timeout(200)
    assert len(tab.steps) == count
    assert tab.play().stick == (0, 0)


@pytest.fixture
def host(index):
    """The address of a static host for the page's folder."""
    handler = partial(SimpleHTTPRequestHandler, directory=index.parent)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@pytest.mark.parametrize(
    "attributes",
    ["allowfullscreen", 'sandbox="allow-scripts" allow="gamepad \'none\'"'],
    ids=["plain", "sandboxed"],
)
def test_it_plays_in_a_frame_on_a_static_host(new_tab, index, host, attributes):
    frame = f"<link rel=icon href=data:,><iframe src=index.html width=480 height=360 {attributes}>"
    index.with_name("host.html").write_text(f"{frame}</iframe>")
    tab = new_tab()
    tab.page.goto(f"{host}/host.html")
    tab.frame = tab.page.frames[1]
    tab.wait_until(lambda: tab.state == "ready")
    assert tab.frame.locator("#full-screen").is_visible() == ("fullscreen" in attributes)
    mouse = tab.page.mouse
    mouse.click(100, 100)
    assert tab.hold("w", 20).position.y > 0.8
    mouse.down()  # where the pointer cannot be locked, it is dragged
    mouse.move(140, 100, steps=4)
    assert tab.wait().heading == pytest.approx(-40 * RADIANS_PER_PIXEL, abs=1e-3)
    assert (tab.errors, tab.requests) == ([], [f"{host}/host.html", f"{host}/index.html"])


def test_it_says_so_with_no_javascript(new_tab, index):
    tab = new_tab(java_script_enabled=False)
    tab.page.goto(index.as_uri())
    assert "needs JavaScript" in tab.words and "Loading" not in tab.words


def test_it_says_so_in_an_old_browser(new_tab, index):
    tab = new_tab()
    tab.page.add_init_script("delete window.DecompressionStream")
    assert "browser is too old" in tab.open(index).words


@pytest.mark.parametrize("damage", ["cut short", "a letter of the player", "a letter of the scene"])
def test_it_says_so_when_the_file_is_damaged(new_tab, index, damage):
    text = index.read_text()
    at = text.index('"scene.l64"' if "scene" in damage else '"player"') + 200
    rest = "" if damage == "cut short" else "AB"[text[at] == "A"] + text[at + 1 :]
    index.write_text(text[:at] + rest)
    assert "damaged or incomplete" in new_tab().open(index).words


def test_it_shows_the_runtimes_own_errors(new_tab, probe, tmp_path):
    path = replace(probe, files={"scene.l64": probe.files["scene.l64"][:200]}).write(tmp_path)
    tab = new_tab().open(path)
    (logged,) = tab.log
    assert "scene.l64" in logged and logged.removeprefix("@error ") in tab.words


def test_it_says_so_when_the_game_crashes(tab):
    tab.play()
    tab.page.keyboard.down("r")
    tab.page.keyboard.down("Enter")
    tab.wait_until(lambda: "The game crashed" in tab.words)
    assert tab.state == "stopped" and tab.errors == []


def test_it_says_so_when_the_context_is_lost_and_goes_on_when_it_is_back(tab):
    tab.play()
    place, seen = tab.hold("d", 20).position, tab.beacon()
    tab.page.evaluate(
        "window.losing = picture.getContext('webgl').getExtension('WEBGL_lose_context')"
    )
    tab.page.evaluate("losing.loseContext()")
    tab.wait_until(lambda: "taken the graphics away" in tab.words)
    tab.page.evaluate("losing.restoreContext()")
    assert tab.play().position == place
    assert tab.beacon() == pytest.approx(seen, abs=0.01)
