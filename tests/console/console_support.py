"""Rooms for the runtime's pictures, and ways to compare those."""

import math
import random
import re

import bpy
import numpy as np
from mathutils import Euler, Matrix

from liminal64.addon.portals.preview.picture import draw_preview
from support.build import add, add_box, add_camera, glow

DOOR = (1.6, 2.4)
FACING_BACK = (0, 0, 180)
RED, GREEN, BLUE, YELLOW, WHITE = (1, 0, 0), (0, 1, 0), (0, 0, 1), (1, 1, 0), (1, 1, 1)
# The console keeps five bits of each channel, and dithers them.
TOLERANCE = {"desktop": 6, "ares": 17}


def at(location, turn=(0, 0, 0), scale=1):
    """A matrix. `turn` is in degrees."""
    return Matrix.LocRotScale(location, Euler([math.radians(a) for a in turn]), [scale] * 3)


def matte(color):
    material = bpy.data.materials.new("Matte")
    material.diffuse_color = (*color, 1)
    if material.node_tree:
        inputs = material.node_tree.nodes["Principled BSDF"].inputs
        inputs["Base Color"].default_value = (*color, 1)
        inputs["Specular IOR Level"].default_value = 0
    return material


def block(color, location, size=(1, 1, 1), name="Block"):
    return add_box(name, size, glow(color), location=location)


def add_faces(name, faces, material, matrix):
    points = [point for face in faces for point in face]
    numbers = iter(range(len(points)))
    mesh = bpy.data.meshes.new(name)
    mesh.from_pydata(points, [], [[next(numbers) for _ in face] for face in faces])
    mesh.materials.append(material)
    return add(name, mesh, matrix_world=matrix)


def add_pair(entry, leave, name="Portal", size=DOOR, **settings):
    """Each end is a matrix. With no turn, a portal faces -Y."""
    a, b = add(f"{name} A", matrix_world=entry), add(f"{name} B", matrix_world=leave)
    a.liminal64.portal.partner = b
    for key, value in {"width": size[0], "height": size[1], **settings}.items():
        setattr(a.liminal64.portal, key, value)
    return a, b


def add_player(location, turn=0):
    add_camera(lens=24)
    player = add("Player", matrix_world=at(location, (0, 0, turn)))
    player.liminal64.player.enabled = True
    return player


def _end_wall(side, hole):
    """The wall at y = 0, facing the room on `side`. `hole` is None, or the doorway's shape."""
    if hole is None:
        faces = [[(-3, 0), (3, 0), (3, 3), (-3, 3)]]
    else:
        w, h = DOOR[0] / 2, DOOR[1] / 2
        faces = [[(-3, 0), (-w, 0), (-w, 3), (-3, 3)], [(w, 0), (3, 0), (3, 3), (w, 3)]]
        faces.append([(-w, 2 * h), (w, 2 * h), (w, 3), (-w, 3)])
        for k in range(96 if hole == "ELLIPSE" else 0):
            a, b, middle = (math.tau * (k + part) / 96 for part in (0, 1, 0.5))
            post = math.copysign(w, math.cos(middle)), h + math.copysign(h, math.sin(middle))
            rim = [(w * math.cos(angle), h + h * math.sin(angle)) for angle in (b, a)]
            faces.append([*rim, post])
    return [[(x, 0, z) for x, z in face[::-side]] for face in faces]


def add_room(side, matrix, hole=None, paint=glow, roof=True):
    """A room of 6 x 6 x 3 m with pillars, on the -1 or +1 side of y = 0."""
    chance = random.Random(side)

    def color():
        return paint([chance.uniform(0.1, 0.9) for _ in range(3)])

    y0, y1, end = min(0, 6 * side), max(0, 6 * side), 6 * side
    faces = [
        [(-3, y0, 0), (3, y0, 0), (3, y1, 0), (-3, y1, 0)],
        [(-3, y0, 0), (-3, y1, 0), (-3, y1, 3), (-3, y0, 3)],
        [(3, y1, 0), (3, y0, 0), (3, y0, 3), (3, y1, 3)],
        [(-3, end, 0), (3, end, 0), (3, end, 3), (-3, end, 3)][::side],
        [(-3, y1, 3), (3, y1, 3), (3, y0, 3), (-3, y0, 3)],
    ]
    for face in faces[: 4 + roof]:
        add_faces("Wall", [face], color(), matrix)
    add_faces("Door wall", _end_wall(side, hole), paint((0.6, 0.5, 0.4)), matrix)
    for x, y in ((-1.6, 1.5), (1.4, 3), (-0.9, 5), (2.2, 0.8)):
        size = (0.5, 0.5, chance.uniform(0.8, 2.4))
        add_box("Pillar", size, color(), matrix_world=matrix @ at((x, y * side, size[2] / 2)))


def add_two_rooms(far=None, shape="RECTANGLE", **options):
    """Two rooms joined by a real doorway, or, if `far` moves the second away, by a portal."""
    hole = None if far else shape
    add_room(-1, Matrix(), hole, **options)
    add_room(1, far or Matrix(), hole, **options)
    if far:
        middle = (0, 0, DOOR[1] / 2)
        return add_pair(at(middle), far @ at(middle, (0, 0, 180)), shape=shape, carry_gravity=True)
    return None


def agreement(one, other, within):
    """The share of pixels in which no channel differs by more than `within`."""
    return (np.abs(one.astype(int) - other).max(axis=-1) <= within).mean()


def like_the_preview(picture, on):
    """The share of pixels in which a picture agrees with Blender's own drawing of the scene."""
    scene = bpy.context.scene
    scene.view_settings.view_transform = "Standard"
    return agreement(picture, draw_preview(scene, 320, 240), TOLERANCE[on])


def over_budget(run):
    """The names of the budgets that a run's log speaks of."""
    return re.findall(r"^Over budget \((.+?)\): .", "\n".join(run.log), re.MULTILINE)


def where(picture, color, on="desktop"):
    """Which pixels have a linear colour."""
    linear = np.array(color, dtype=float)
    srgb = np.where(linear <= 0.0031308, linear * 12.92, 1.055 * linear ** (1 / 2.4) - 0.055)
    return np.abs(picture - srgb * 255).max(axis=-1) <= TOLERANCE[on]


def new_scene():
    bpy.ops.wm.read_homefile(use_empty=True, use_factory_startup=True)
    return bpy.context.scene
