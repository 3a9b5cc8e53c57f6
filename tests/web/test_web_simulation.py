"""The web player plays and draws as the native build does."""

from pathlib import Path

import numpy as np
import pytest
from web_support import Game, Tab, add_yard, compiled, open_browser, require_chromium

from liminal64.addon.problems import LiminalError
from liminal64.exporters.launch import script
from liminal64.exporters.launch.script import SCRIPT_FILE, Report
from liminal64.exporters.web import chromium
from support import examples
from support.build import add_box
from support.game import play, prepare


def simulate(contents, actions, folder, code=None, **options):
    require_chromium()
    files = {"scene.l64": contents.scene, Path(SCRIPT_FILE).name: script.pack(actions)}
    game = Game(compiled(contents, code, simulation=True, **options), contents.title, files)
    return chromium.simulate(game.write(folder), contents.rosters)


def test_the_tour_ends_in_the_same_state_and_looks_the_same(tmp_path):
    examples.build("tour")
    contents, code = prepare().checked(), examples.TOUR_CODE.read_text()
    ends, text = (
        list(examples.legs(examples.TOUR_SCRIPT).values()),
        examples.TOUR_SCRIPT.read_text(),
    )
    native = play(
        ends[-1],
        on="desktop",
        script=text,
        code=code,
        contents=contents,
        states=ends,
        pictures=ends,
    )
    actions = script.schedule(
        script.parse(text), dict.fromkeys(ends, Report.STATE | Report.PICTURE)
    )
    web = simulate(contents, actions, tmp_path, code)

    assert web.log == native.log and web.log[-1] == "Good morning! You reached the star"
    assert web.states[-1].objects == native.states[-1].objects
    for ours, theirs in zip(web.frames, native.frames, strict=True):
        difference = np.abs(ours.picture.astype(int) - theirs.picture).max(axis=2)
        assert (difference <= 1).mean() >= 0.99, ours.step


def test_a_game_in_cpp_with_the_makefiles_definitions(tmp_path):
    add_yard()
    add_box("Box")
    code = (Path(__file__).parents[1] / "game/game_program.cpp").read_text()
    code = code.replace(
        "return lm_game_run", 'lm_game_log("%s %d", WORDS, NUMBER); return lm_game_run'
    )
    makefile = """CXXFLAGS += -mfix4300 -D NUMBER=7 \\\n  -DWORDS='"a \\"b\\" ü"' # -DNUMBER=8\n"""
    actions = [script.Action(3, report=Report.STATE)]
    run = simulate(
        prepare().checked(), actions, tmp_path, code, source="game.cpp", makefile=makefile
    )
    assert run.log == ['a "b" ü 7']
    assert run.states[-1].objects["Box#3"].matrix.translation.z == pytest.approx(3)


def test_a_crash_is_reported(tmp_path):
    add_yard()
    with pytest.raises(LiminalError, match="The game crashed"):
        simulate(prepare().checked(), [], tmp_path, "int main(void) { __builtin_trap(); }")


def test_a_missing_or_failing_browser_is_named(tmp_path, monkeypatch):
    browser = tmp_path / "browser"
    monkeypatch.setenv("CHROMIUM", str(browser))
    with pytest.raises(LiminalError, match="Chromium was not found"):
        chromium.simulate(tmp_path / "index.html", [])
    browser.write_text("#!/bin/sh\necho a library is missing; exit 1")
    browser.chmod(0o755)
    with pytest.raises(LiminalError, match="a library is missing"):
        chromium.simulate(tmp_path / "index.html", [])


def test_the_page_says_so_in_a_browser_with_no_webgl(index):
    with open_browser("--disable-3d-apis") as browser:
        tab = Tab(browser.new_page()).open(index)
        assert "needs WebGL" in tab.words and "Play" not in tab.words
