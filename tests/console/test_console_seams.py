"""No line shows where the parts of a floor meet."""

import random

import bpy
import numpy as np
import pytest
from console_support import BLUE, GREEN, RED, add_faces, at, block
from PIL import Image

from support.build import activate, add_box, add_camera, glow
from support.game import play
from support.physics import key

VIEWS = 3  # of each floor


def slabs(x):
    """Boxes with green tops. Their red sides are hidden, and are the first material by name."""
    materials = [
        bpy.data.materials.get(name) or glow(color, name)
        for name, color in zip("AB", (RED, GREEN), strict=True)
    ]
    boxes = []
    for number in range(50):
        place = (x + number % 10 * 2 - 9, number // 10 * 2 + 1, -0.25)
        boxes.append(add_box("Slab", (2, 2, 0.5), materials[0], location=place))
        boxes[-1].data.materials.append(materials[1])
        for face in boxes[-1].data.polygons:
            face.material_index = int(face.normal.z > 0.5)
    return boxes


def test_floors_of_slabs_and_of_sheets_have_no_cracks(scene):
    activate(*slabs(0))
    bpy.ops.object.join()
    slabs(200)
    sheet, square = glow(GREEN, "Sheet"), [(0, 0, 0), (2, 0, 0), (2, 2, 0), (0, 2, 0)]
    for number in range(50):
        add_faces("Sheet", [square], sheet, at((390 + number % 10 * 2, number // 10 * 2, 0)))
    block(BLUE, (400, 0, -3), (30, 30, 1))
    scene.render.fps, chance, views = 60, random.Random(1), range(3 * VIEWS)
    camera = add_camera(lens=24, clip_end=50)
    key(camera, "location", {n + 1: (n // VIEWS * 200 + 0.3, chance.random(), 1.6) for n in views})
    key(
        camera,
        "rotation_euler",
        {n + 1: (chance.uniform(1.1, 1.3), 0, n % 3 // 2 / 4) for n in views},
    )
    frames = play(views[-1], on="ares", pictures=views).frames
    stray = np.array([(f.picture[130:, :, ::2].max(axis=2) > 40).sum() for f in frames])
    joined, apart, sheets = stray.reshape(3, VIEWS).max(axis=1)
    # Objects are rounded each by itself, which leaves a few dots. A line would have 320.
    assert joined <= 2 and sheets == 0 and apart < 80


def test_nor_has_a_floor_whose_top_is_a_flip_book(scene, tmp_path):
    activate(*slabs(0))
    bpy.ops.object.join()
    for number in (1, 2, 3):
        Image.new("RGB", (8, 8), (0, 80 * number, 0)).save(tmp_path / f"grass{number}.png")
    tree = bpy.data.materials["B"].node_tree
    pages = tree.nodes.new("ShaderNodeTexImage")
    pages.image = bpy.data.images.load(str(tmp_path / "grass1.png"))
    pages.image.source, pages.image_user.frame_duration = "SEQUENCE", 3
    tree.links.new(pages.outputs[0], tree.nodes["Emission"].inputs[0])
    scene.render.fps = 60
    add_camera((0.3, 0.4, 1.6), (0.3, 4.5, 0), lens=24, clip_end=50)
    floors = [frame.picture[130:] for frame in play(2, on="ares", pictures=range(3)).frames]
    assert [np.median(floor[..., 1]) for floor in floors] == pytest.approx([80, 160, 240], abs=17)
    assert max((floor[..., 0] > 40).sum() for floor in floors) <= 2
