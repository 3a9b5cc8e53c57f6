"""The live preview and the walk, in Blender's real window."""

from pathlib import Path

import pytest
from portal_support import RED, read_png, share

from support.window import HEIGHT, run_in_window

GREY = (124, 124, 124)
THROUGH = {
    "perspective": (255, 0, 0),
    "grey": GREY,
    "ortho": (255, 0, 0),
    "camera": (255, 0, 0),
    "console": (255, 0, 0),
    "later": (0, 255, 0),
    "deleted": GREY,
    "undone": (255, 0, 0),
    "two viewports": (255, 0, 0),
}


def test_a_session_in_the_window(archive, tmp_path, capsys):
    seen = run_in_window(Path(__file__).with_name("portal_session.py"), archive, tmp_path, 400)
    assert "ERROR" not in capsys.readouterr().out

    for name, through in THROUGH.items():
        picture = read_png(tmp_path / f"{name}.png")
        assert len(seen["shots"][name]) == (2 if name == "two viewports" else 1)
        for points in seen["shots"][name]:
            found = {key: picture[HEIGHT - int(y), int(x)] for key, (x, y) in points.items()}
            for key, color in (("portal", through), ("pillar", (0, 0, 255)), ("wall", GREY)):
                assert tuple(found[key]) == pytest.approx(color, abs=2), (name, key)

    assert seen["first redraw"] == [0, 1, 0]
    assert seen["console rows"] == pytest.approx(240, abs=1)
    assert seen["frame"] == 1
    (x, _, z), frames = seen["walked"]
    assert (x, z, frames) == pytest.approx((40, 1.5, 48), abs=0.02)
    assert seen["restored"] == [True, 1, True]
    assert all(share(read_png(tmp_path / f"f{frame}.png"), RED) > 0.1 for frame in (1, 2))
    assert seen["buffers"][0] > 0 == seen["buffers"][1]
