"""The walls under the mouse and keyboard, in Blender's real window."""

from pathlib import Path

import numpy as np
from PIL import Image

from support.window import run_in_window


def test_dragging_playing_baking_and_rendering_in_the_window(archive, tmp_path):
    seen = run_in_window(Path(__file__).with_name("wall_session.py"), archive, tmp_path)

    assert seen["dragged"] > 0.5
    assert seen["dragging"] < 1e-3 and seen["undone"] < 1e-3
    assert seen["played"] > 0.3 and not seen["outdated"]
    assert seen["baked"] > 0.3
    assert len(list(tmp_path.glob("frame?.png"))) == 3

    def blue(name):
        picture = np.array(Image.open(tmp_path / name)).astype(int)
        return (picture[..., 2] - picture[..., 0] > 120).sum()

    assert blue("volume.png") - blue("no_volume.png") > 500
