"""The editor under the mouse and keyboard, in Blender's real window."""

from pathlib import Path

import numpy as np
from PIL import Image

from support.window import run_in_window


def pink_pixels(path):
    red, green, blue = np.moveaxis(np.array(Image.open(path).convert("RGB"), int), 2, 0)
    return ((red > 220) & (green < 110) & (blue > 150) & (blue < 220)).sum()


def test_a_rule_of_the_example_is_written_by_clicks_and_keys(archive, tmp_path):
    seen = run_in_window(Path(__file__).with_name("rule_session.py"), archive, tmp_path, 600)

    assert seen["by hand"] == [seen["scripted"]]
    assert seen["undone"] == [seen["scripted"].replace(", destroy itself", "")]
    assert seen["typed"] == ["court", "ke", "key", "tries", "won"]
    assert seen["renamed"] == ["ke", "key", "room", "tries", "won"]
    assert pink_pixels(tmp_path / "arrows.png") > pink_pixels(tmp_path / "no_arrows.png") + 200
