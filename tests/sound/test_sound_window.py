"""Sounds are chosen with the mouse, in Blender's real window."""

from pathlib import Path

from support.window import run_in_window


def test_files_are_opened_for_music_a_speaker_and_a_rule_and_a_body_gets_ours(archive, tmp_path):
    seen = run_in_window(Path(__file__).with_name("sound_session.py"), archive, tmp_path)
    assert seen == {"music": "hum.wav", "speaker": ["hum", False], "rule": "hum", "body": "Impact"}
