"""The Material panel and the bakes, in Blender's real window."""

from pathlib import Path

from support.window import run_in_window


def test_the_panel_follows_a_bake_and_the_overrides(archive, tmp_path):
    result = run_in_window(Path(__file__).with_name("material_session.py"), archive, tmp_path)
    assert result == {
        "states": [[1, []], [0, [["CI4", 64, 64]]], [0, [["CI4", 16, 16]]]],
        "mode": "OBJECT",
        "scenes": ["Scene"],
    }
