"""Chromium, and a small game that tells what happens in it."""

from pathlib import Path

import pytest
from web_support import Game, Tab, add_yard, compiled, open_browser

from support.game import prepare


@pytest.fixture(scope="module")
def browser():
    with open_browser() as opened:
        yield opened


@pytest.fixture(scope="session")
def probe():
    """The yard, with the code of probe_game.c."""
    add_yard()
    contents = prepare().checked()
    code = Path(__file__).with_name("probe_game.c").read_text(encoding="utf-8")
    return Game(compiled(contents, code), contents.title, {"scene.l64": contents.scene})


@pytest.fixture
def new_tab(browser):
    """Makes a tab in a window of its own. The options are those of Playwright's contexts."""
    contexts = []

    def make(**options):
        contexts.append(
            browser.new_context(**{"viewport": {"width": 640, "height": 480}} | options)
        )
        return Tab(contexts[-1].new_page())

    yield make
    for context in contexts:
        context.close()


@pytest.fixture
def index(probe, tmp_path):
    """The probe's page, as it is shipped."""
    return probe.write(tmp_path)


@pytest.fixture
def tab(new_tab, index):
    """The probe's page, waiting to be played."""
    return new_tab().open(index)
