"""A shipped page keeps its save in local storage, and plays on where the browser refuses that."""

import bpy
import pytest
from web_support import Game, compiled

from support.game import prepare
from support.levels import add_level

CODE = """
#include "liminal.h"
static void start(void)
{
    lm_game_load();
    lm_variable_add("runs", 1);
    bool saved = lm_game_save();
    lm_game_log("run %d, %d%d", (int)lm_variable_get("runs"), saved, lm_game_can_save());
}
int main(void) { return lm_game_run(&(lm_game){.start = start}); }
"""


@pytest.fixture(scope="module")
def pages(tmp_path_factory):
    """The pages of two games that differ only in their titles."""
    bpy.ops.wm.read_homefile(use_empty=True, use_factory_startup=True)
    scene, paths = add_level("Field", first=True), []
    wasm = compiled(prepare().checked(), CODE)
    for scene.liminal64.title in ("One", "Two"):
        contents = prepare().checked()
        game = Game(wasm, contents.title, {"scene.l64": contents.scene, **contents.files})
        paths.append(game.write(tmp_path_factory.mktemp("page")))
    return paths


def test_each_game_finds_its_own_save_when_it_is_opened_again(new_tab, pages):
    tab = new_tab()
    for number in (0, 0, 1, 0):
        tab.open(pages[number])
    assert tab.log == ["run 1, 11", "run 2, 11", "run 1, 11", "run 3, 11"]


@pytest.mark.parametrize("method", ["getItem", "setItem"])
def test_the_game_plays_on_and_can_tell_when_storage_is_refused(new_tab, pages, method):
    tab = new_tab()
    tab.page.add_init_script(f"Storage.prototype.{method} = () => {{ throw new DOMException() }}")
    tab.open(pages[0])
    assert (tab.log, tab.errors, tab.state) == (["run 1, 00"], [], "ready")
