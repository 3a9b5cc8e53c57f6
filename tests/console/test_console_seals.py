"""Close to a portal most of its seal is cleared and not drawn, yet all before it is still seen."""

import random

import bpy
import pytest
from console_support import (
    BLUE,
    GREEN,
    RED,
    TOLERANCE,
    YELLOW,
    add_pair,
    add_two_rooms,
    agreement,
    at,
    block,
    new_scene,
    where,
)

from support.build import add_camera, glow
from support.game import play
from support.physics import key
from support.validator import rdp_errors

VIEWS = {"desktop": 60, "ares": 4}
FAR = at((40, 10, 5), (0, 0, 70))


def clutter():
    """Small things just before the door, of which one is blended and one is another portal."""
    block(RED, (0.45, -0.1, 1.2), (0.03, 0.03, 2.4), "Pole")
    block(GREEN, (-0.3, -0.03, 1.5), (0.05, 0.02, 0.05), "Speck")
    glass = glow(YELLOW)
    shader = glass.node_tree.nodes["Principled BSDF"]
    glass.node_tree.links.new(shader.outputs[0], glass.node_tree.nodes["Material Output"].inputs[0])
    shader.inputs["Alpha"].default_value = 0.5
    block(YELLOW, (0.1, -0.2, 0.7), (0.2, 0.01, 0.1), "Glass").data.materials[0] = glass
    add_pair(at((-0.5, -0.15, 0.9)), at((900, 0, 0), (0, 0, 180)), "Hatch", size=(0.1, 0.1))
    block(BLUE, (900, 2, 0), (90, 1, 90))


def hover(count):
    """Key a camera to a new place near the door on every step, at any tilt."""
    chance, camera = random.Random(4), add_camera(lens=24, clip_start=0.05)
    bpy.context.scene.render.fps = 60
    spread, frames = chance.uniform, range(1, count + 1)
    places = {n: (spread(-0.5, 0.5), spread(-1.3, -0.3), spread(0.8, 1.6)) for n in frames}
    key(camera, "location", places)
    turns = {n: (spread(1.3, 1.8), spread(-0.4, 0.4), spread(-0.4, 0.4)) for n in frames}
    key(camera, "rotation_euler", turns)


@pytest.mark.parametrize("on", ["desktop", "ares"])
@pytest.mark.parametrize("shape", ["RECTANGLE", "ELLIPSE"])
def test_what_is_before_a_portal_is_seen_as_before_a_doorway(on, shape):
    runs, steps = [], range(VIEWS[on])
    for far in (None, FAR):
        new_scene()
        add_two_rooms(far, shape)
        clutter()
        hover(len(steps))
        runs.append(play(steps[-1], on=on, pictures=steps).frames)
    for real, fake in zip(*runs, strict=True):
        assert agreement(real.picture, fake.picture, TOLERANCE[on]) > 0.99, real.step
        for color in (RED, GREEN, BLUE):
            pixels = [where(frame.picture, color, on).sum() for frame in (real, fake)]
            assert pixels[1] == pytest.approx(pixels[0], rel=0.1, abs=6), (real.step, color)


@pytest.mark.console
def test_clearing_depth_is_right_on_a_real_console_too(scene):
    add_two_rooms(FAR)
    clutter()
    hover(6)
    assert rdp_errors(range(6)) == []
