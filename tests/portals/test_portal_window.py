"""The live preview and the walk, in Blender's real window."""

from pathlib import Path

import pytest
from portal_slow import SLOW
from portal_support import RED, read_png, share

from support.window import HEIGHT, run_in_window

GREY = (124, 124, 124)
THROUGH = {
    "perspective": (255, 0, 0),
    "grey": GREY,
    "ortho": (255, 0, 0),
    "camera": (255, 0, 0),
    "console": (255, 0, 0),
    "refused": (255, 0, 255),
    "later": (0, 255, 0),
    "deleted": GREY,
    "undone": (255, 0, 0),
    "two viewports": (255, 0, 0),
}


def colors(folder, seen, name):
    """Return the colours at the session's points, for each viewport of a screenshot."""
    picture = read_png(folder / f"{name}.png")
    return [
        {key: tuple(picture[HEIGHT - int(y), int(x)]) for key, (x, y) in points.items()}
        for points in seen["shots"][name]
    ]


def test_a_session_in_the_window(archive, tmp_path, capsys):
    seen = run_in_window(Path(__file__).with_name("portal_session.py"), archive, tmp_path, 900)
    assert "ERROR" not in capsys.readouterr().out

    for name, through in THROUGH.items():
        viewports = colors(tmp_path, seen, name)
        assert len(viewports) == (2 if name == "two viewports" else 1)
        for found in viewports:
            for key, color in (("portal", through), ("pillar", (0, 0, 255)), ("wall", GREY)):
                assert found[key] == pytest.approx(color, abs=2), (name, key)

    assert seen["first redraw"] == [0, 1, 0]
    assert seen["console rows"] == pytest.approx(240, abs=1)
    assert "graphics card cannot" in seen["refusal"]
    assert seen["frame"] == 1
    (x, _, z), frames = seen["walked"]
    assert (x, z, frames) == pytest.approx((40, 1.5, 48), abs=0.02)
    assert seen["restored"] == [True, 1, True]
    for name in ("still", "f1", "f2"):
        assert share(read_png(tmp_path / f"{name}.png"), RED) > 0.1
    assert seen["buffers"][0] > 0 == seen["buffers"][1]


@SLOW
def test_material_preview_has_the_direct_views_colours_or_says_why_not(archive, tmp_path):
    script = Path(__file__).with_name("portal_material_session.py")
    seen = run_in_window(script, archive, tmp_path, 1800)
    (red,), (standard,), (agx,) = (colors(tmp_path, seen, n) for n in ("red", "Standard", "AgX"))
    assert red["pillar"] == pytest.approx((0, 0, 255), abs=2)
    if seen["fault"]:
        assert "4.3 and 4.4" in seen["fault"]
        assert red["portal"] == pytest.approx((255, 0, 255), abs=2)
        return
    assert red["portal"] == pytest.approx((255, 0, 0), abs=2)
    assert standard["wall"] != agx["wall"]
    for found in (standard, agx):
        assert found["portal"] == pytest.approx(found["wall"], abs=2)
