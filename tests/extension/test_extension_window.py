"""The Game panel under the mouse, in Blender's real window."""

from pathlib import Path

import pytest

from support.players import zip_with_players
from support.window import run_in_window


def test_export_run_cancel_and_a_compilers_error(archive, tmp_path):
    seen = run_in_window(Path(__file__).with_name("game_session.py"), archive, tmp_path, 600)
    if seen is None:
        pytest.skip("the windowed Blender finds no make, C compiler or SDL2")
    assert seen["exported"] and seen["went on while building"] and seen["playing"]
    assert seen["cancelled"] == "The build was cancelled."
    assert "src/main.c:1" in seen["failed"]


@pytest.mark.console
def test_run_and_build_with_only_the_zip(archive, tmp_path):
    with_players = zip_with_players(archive, tmp_path)
    seen = run_in_window(Path(__file__).with_name("bare_session.py"), with_players, tmp_path, 600)
    assert len(seen["opened"]) == 2 and seen["opened with code"] == seen["opened"]
    assert Path(seen["opened"][0].removeprefix("file://")).is_file()
    assert seen["page"] == str(tmp_path / "n64/web/index.html") and Path(seen["page"]).is_file()
    assert Path(seen["rom"]).suffix == ".z64" and Path(seen["rom"]).is_file()
    assert not (tmp_path / "n64/build").exists()
