"""Cycles with direct light only, as the reference for the game's pictures."""

import tempfile
from pathlib import Path

import bpy
import numpy as np
from PIL import Image

from .game import picture, require

BLOCK = 4  # pixels a side, over which dithering and noise even out


def use_cycles(samples=4):
    scene = bpy.context.scene
    scene.render.engine, scene.render.dither_intensity = "CYCLES", 0
    scene.view_settings.view_transform = "Standard"
    settings = scene.cycles
    settings.samples, settings.use_denoising, settings.filter_width = samples, False, 0.01
    settings.max_bounces, settings.transparent_max_bounces = 0, 32
    settings.sample_clamp_indirect = 0


def render(samples=4):
    """Return the scene's picture as sRGB bytes. Meshes give no light and cast no shadow."""
    use_cycles(samples)
    for light in bpy.data.lights:
        light.use_shadow = False
    for obj in bpy.data.objects:
        obj.visible_diffuse &= obj.type == "LIGHT"
    with tempfile.TemporaryDirectory() as folder:
        path = bpy.context.scene.render.filepath = str(Path(folder, "cycles.png"))
        bpy.ops.render.render(write_still=True)
        return np.array(Image.open(path).convert("RGB")).astype(float)


def blocks(image):
    return image.reshape(240 // BLOCK, BLOCK, 320 // BLOCK, BLOCK, 3).mean(axis=(1, 3))


def errors(found, expected):
    """Return how far off each block is, or 0 for those that an edge runs through or beside."""
    near = [np.roll(expected, (y, x), (0, 1)) for y in (-1, 0, 1) for x in (-1, 0, 1)]
    is_smooth = blocks(np.ptp(near, axis=0) > 40).max(axis=2) == 0
    assert is_smooth.mean() > 0.4
    return np.abs(blocks(found.astype(float)) - blocks(expected)).max(axis=2) * is_smooth


def assert_as_in_cycles(on, within=8, samples=4, steps=0):
    """All but a thousandth of the picture is within so many levels. Returns Cycles' picture."""
    require(on)
    use_cycles()
    found, expected = picture(steps, on=on), render(samples)
    assert expected.max() > 60, "there is nothing to see"
    allowed = within + (4 if on == "ares" else 0)  # which has five bits a channel
    off = errors(found, expected)
    worst = np.unravel_index(off.argmax(), off.shape)
    assert (off > allowed).mean() <= 0.001, (worst, blocks(found)[worst], blocks(expected)[worst])
    return expected
