"""The Player and Rigid Body panels under the mouse, in Blender's real window."""

from pathlib import Path

from support.window import run_in_window


def test_the_buttons_add_a_body_and_a_player(archive, tmp_path):
    seen = run_in_window(Path(__file__).with_name("physics_session.py"), archive, tmp_path)
    assert seen == {"players": ["Player"], "undone": True, "body": "ACTIVE", "removed": True}
