"""Scenes with portals in them, and the pictures that the preview and Cycles make of them."""

import random
from math import radians

import bpy
import numpy as np

from liminal64.addon.portals.preview.picture import draw_preview
from support.build import add, add_box, glow

WIDTH, HEIGHT = 160, 120
RED, GREEN, BLUE, YELLOW = (1, 0, 0), (0, 1, 0), (0, 0, 1), (1, 1, 0)


def place(obj, location, turn=0, scale=1):
    """`turn` is in degrees: about Z, or about all three axes."""
    obj.location = location
    obj.rotation_euler = [radians(a) for a in (turn if isinstance(turn, tuple) else (0, 0, turn))]
    obj.scale = (scale,) * 3
    return obj


def add_pair(entry, leave, **settings):
    """Each end is the arguments of `place`. With no turn, a portal faces -Y."""
    a, b = (place(add(n, bpy.data.meshes.new(n)), *at) for n, at in (("A", entry), ("B", leave)))
    a.liminal64.portal.partner = b
    for name, value in settings.items():
        setattr(a.liminal64.portal, name, value)
    bpy.context.view_layer.update()
    return a, b


def block(color, location, size=(1, 1, 1), name="Block"):
    return add_box(name, size, glow(color), location=location)


def add_room(centre, size=(8, 8, 4), seed=0, without=()):
    """Thin slabs of random colours around a space whose floor has its middle at `centre`."""
    chance = random.Random(seed)
    middle = np.add(centre, (0, 0, size[2] / 2))
    for axis, letter in enumerate("xyz"):
        for sign in (-1, 1):
            color = [chance.uniform(0.05, 1) for _ in range(3)]
            if f"{'+' if sign > 0 else '-'}{letter}" not in without:
                across = np.eye(3)[axis]
                extent = np.where(across, 0.1, size)
                block(color, middle + sign * across * (size[axis] / 2 + 0.05), extent, "Wall")


def add_clutter(centre, spread=3, count=6, seed=0):
    chance = random.Random(seed)
    for _ in range(count):
        offset = [chance.uniform(-spread, spread), chance.uniform(-spread, spread), 0.5]
        size = [chance.uniform(0.3, 0.7), chance.uniform(0.3, 0.7), chance.uniform(1, 3)]
        block([chance.random() for _ in range(3)], np.add(centre, offset), size)


def preview(**options):
    return draw_preview(bpy.context.scene, WIDTH, HEIGHT, **options).astype(int)


def use_cycles(scene):
    """One ray through the middle of each pixel, and colours left as they are."""
    render = scene.render
    render.engine = "CYCLES"
    render.resolution_x, render.resolution_y, render.dither_intensity = WIDTH, HEIGHT, 0
    scene.cycles.samples, scene.cycles.filter_width, scene.cycles.use_denoising = 1, 0.01, False
    scene.cycles.min_transparent_bounces = scene.cycles.transparent_max_bounces
    scene.view_settings.view_transform = "Standard"


def read_png(path):
    from PIL import Image  # Blender's own Python, which runs the window's tests, has none

    return np.array(Image.open(path).convert("RGB")).astype(int)


def cycles(folder):
    scene = bpy.context.scene
    use_cycles(scene)
    scene.render.filepath = str(folder / "cycles.png")
    bpy.ops.render.render(write_still=True)
    return read_png(scene.render.filepath)


def agreement(one, other, within=3):
    return (np.abs(one - other).max(axis=-1) <= within).mean()


def share(picture, color):
    """The part of a picture that has a linear colour."""
    linear = np.array(color, dtype=float)
    srgb = np.where(linear <= 0.0031308, linear * 12.92, 1.055 * linear ** (1 / 2.4) - 0.055)
    return agreement(picture, srgb * 255)
