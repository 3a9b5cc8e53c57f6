"""Compare shows the game's picture from the active camera, beside Blender's."""

import base64
import io
import webbrowser
from pathlib import Path
from urllib.request import url2pathname

import bpy
import numpy as np
import pytest
from PIL import Image

from support.build import add_box, add_camera, glow
from support.cycles import errors, use_cycles
from support.game import require
from support.physics import add_player, key
from support.players import zip_with_players
from support.window import run_in_window

AS_PNG = """picture => {
    const canvas = Object.assign(document.createElement("canvas"), {width: 320, height: 240});
    canvas.getContext("2d").drawImage(picture, 0, 0);
    return canvas.toDataURL().split(",")[1];
}"""


def settings(scene):
    render, image = scene.render, scene.render.image_settings
    frames = scene.frame_start, scene.frame_end, scene.frame_current
    return (
        *frames,
        render.engine,
        render.resolution_x,
        render.filepath,
        image.file_format,
        image.color_depth,
    )


def test_it_needs_a_camera(scene):
    with pytest.raises(RuntimeError, match="no active camera"):
        bpy.ops.liminal64.compare()


def test_both_show_the_current_frame_from_the_camera(scene, new_tab, monkeypatch, tmp_path):
    require("web")
    opened = []
    monkeypatch.setattr(webbrowser, "open", lambda address: opened.append(address) or True)
    add_player().location = (0, -3, -1)
    add_box("Wall", (9, 1, 9), glow((0.1, 0.2, 0.6)), location=(0, 2, 0))
    key(add_box("Crate", material=glow((1, 0, 0))), "location", {1: (-2, 0, 0), 300: (2, 0, 0)})
    add_camera((1, -8, 1))
    use_cycles()
    scene.render.resolution_x, scene.render.resolution_y = 1280, 960
    scene.render.image_settings.file_format = "OPEN_EXR"
    scene.frame_set(280)
    before = settings(scene)
    assert bpy.ops.liminal64.compare() == {"FINISHED"}
    assert settings(scene) == before

    tab = new_tab(viewport={"width": 1280, "height": 640}).open(Path(url2pathname(opened[0][7:])))
    tab.wait_until(lambda: "Nintendo 64" in tab.words)
    tab.page.screenshot(path=tmp_path / "compare.png")
    blenders, games = (
        np.array(Image.open(io.BytesIO(base64.b64decode(each.evaluate(AS_PNG)))))[..., :3]
        for each in tab.page.locator("figure :is(img, canvas)").all()
    )
    assert "frame 280" in tab.words and "Play" not in tab.words and tab.errors == []
    assert np.nonzero(games[..., 0] > 200)[1].mean() > 200
    assert errors(games, blenders.astype(float)).max() <= 8
    assert (games >> 5 == games & 7).all(), "five bits a channel"


@pytest.mark.console
def test_its_button_needs_only_the_zip(archive, tmp_path):
    session = Path(__file__).with_name("compare_session.py")
    result = run_in_window(session, zip_with_players(archive, tmp_path), tmp_path, 600)
    assert b'"comparison"' in (tmp_path / "page.html").read_bytes()
    assert result == {"pages": 1, "keeps its engine": True}
