"""A character becomes the player with the mouse, in Blender's real window."""

from pathlib import Path

from support.window import run_in_window


def test_a_click_plays_as_a_character_in_third_person(archive, tmp_path):
    seen = run_in_window(Path(__file__).with_name("character_session.py"), archive, tmp_path)
    assert seen == {"view": "THIRD", "walk": "Walk"}
