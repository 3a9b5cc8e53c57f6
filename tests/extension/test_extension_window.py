"""The Game panel under the mouse, in Blender's real window."""

from pathlib import Path

import pytest

from support.window import run_in_window


def test_export_run_cancel_and_a_compilers_error(archive, tmp_path):
    seen = run_in_window(Path(__file__).with_name("game_session.py"), archive, tmp_path, 600)
    if seen is None:
        pytest.skip("the windowed Blender finds no make, C compiler or SDL2")
    assert seen["exported"] and seen["went on while building"] and seen["playing"]
    assert seen["cancelled"] == "The build was cancelled."
    assert "src/main.c:1" in seen["failed"]
