"""The page that Run opens follows each new export, with no server."""

import os
from dataclasses import replace

import pytest
from web_support import add_yard

from liminal64.addon.problems import LiminalError
from liminal64.exporters.web.preview import publish
from support.game import prepare

GREEN = (0, 255, 0)


@pytest.fixture
def repainted(probe):
    add_yard(color=(0, 1, 0))
    return replace(probe, files={"scene.l64": prepare().checked().scene})


def run(game, folder, **options):
    return publish(folder, game.wasm, game.title, game.files, **options)


@pytest.fixture
def walked(new_tab, probe, tmp_path):
    """A tab in which the player has walked, turned and looked up. It needed no click to start."""
    tab = new_tab().open(run(probe, tmp_path))
    assert tab.wait().position.length < 0.01
    for key in ("w", "ArrowLeft", "PageUp"):
        tab.hold(key, 3)
    return tab


def reloaded(tab, action):
    with tab.page.expect_navigation():
        result = action()
    tab.wait_until(lambda: tab.state == "playing")
    tab.wait()
    return result


def test_an_open_tab_is_updated_and_keeps_the_players_place(walked, repainted, tmp_path):
    before, seen = walked.wait(), walked.beacon()
    assert before.position.y > 0.1 and seen[0] > 10 and seen[1] < -10
    reloaded(walked, lambda: run(repainted, tmp_path))
    assert walked.steps[-1].position[:] == pytest.approx(before.position[:], abs=1e-3)
    assert walked.beacon(GREEN) == pytest.approx(seen, abs=0.1)
    assert walked.errors == walked.log == []


def test_run_from_view_and_a_reload_start_afresh(walked, repainted, tmp_path):
    reloaded(walked, lambda: run(repainted, tmp_path, keep_place=False))
    assert walked.beacon(GREEN) == pytest.approx((0, 0), abs=1)
    reloaded(walked, lambda: run(repainted, tmp_path))
    assert walked.hold("w", 10).position.y > 0.3
    reloaded(walked, walked.page.reload)
    assert walked.steps[-1].position.length < 0.01


def test_a_page_is_to_be_opened_only_if_no_tab_reads_it(walked, probe, tmp_path, monkeypatch):
    sample = tmp_path / "sample"
    sample.write_text("text")
    os.utime(sample, (0, 0))
    if sample.read_text() and not sample.stat().st_atime:
        pytest.skip("this disk keeps no access times")
    with monkeypatch.context() as patch:
        patch.setattr(f"{publish.__module__}._PATIENCE", 30)  # a busy machine is not a closed tab
        assert run(probe, tmp_path) is None
    walked.page.close()
    assert run(probe, tmp_path) == tmp_path / "index.html"


def test_a_tab_that_shows_an_error_is_updated_too(walked, probe, tmp_path):
    place = walked.wait().position
    with walked.page.expect_navigation():
        run(replace(probe, files={}), tmp_path)
    walked.wait_until(lambda: "scene.l64 is missing" in walked.words)
    reloaded(walked, lambda: run(probe, tmp_path))
    assert walked.steps[-1].position[:] == pytest.approx(place[:], abs=1e-3)


def test_a_folder_that_cannot_be_written_is_named(probe, tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(LiminalError, match=r"Cannot write the game to .*file"):
        run(probe, tmp_path / "file/preview")
