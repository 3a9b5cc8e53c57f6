"""No line shows where the parts of a floor meet."""

import random

import bpy
import numpy as np
from console_support import BLUE, GREEN, RED, add_faces, at, block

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
