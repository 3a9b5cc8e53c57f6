"""Constraints under the mouse and keyboard, in Blender's real window."""

from pathlib import Path

import numpy as np
from PIL import Image

from support.constraints import assert_close
from support.window import run_in_window


def test_dragging_deleting_undoing_and_rendering_in_the_window(archive, tmp_path):
    seen = run_in_window(Path(__file__).with_name("constraint_session.py"), archive, tmp_path)

    cube, hand = np.array(seen["dragging"])
    assert np.linalg.norm(cube) > 0.5
    assert_close(hand - cube, (0, -4, 2))
    assert_close(seen["deleted"], (0, -4, 2))
    assert_close(seen["undone"], hand)
    assert_close(seen["marker moved"], (0, 9, 0))
    assert len(list(tmp_path.glob("frame?.png"))) == 3

    lines, plain = (
        np.array(Image.open(tmp_path / name)) for name in ("offset.png", "no_lines.png")
    )
    blue = lines[..., 2].astype(int) - lines[..., 0] > 20  # the light's own line is black
    assert (blue & (lines != plain).any(axis=2)).sum() > 30
