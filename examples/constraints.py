"""Constraints: a lamplighter, a mill and a balloon, on an island in the evening sky.

No object here has a parent. The hand keeps its offset from the arm, the wheel copies the axle's
rotation, the star copies the balloon's position, and the sky follows the camera round the island.
The game's code, constraints.c, bursts the balloon.
"""

import math

import bpy

from .kit import architecture as parts
from .kit import stage
from .kit.light import DUSK
from .kit.model import Model
from .kit.paints import BOARDS, FLAME, GOLD, IRON, ROOF, STONE, TILES, TRIM, Paint

FRAMES = 360
TURN = f"(frame - 1) * {math.tau / FRAMES:.8f}"  # once round in a loop of the clock
MILL, LAMPLIGHTER, PLINTH = (-2.6, 1.6, 0), (2.2, -0.6, 0), (0, -1.8, 0)
CLOAK = Paint(0xE04858)


def build() -> None:
    scene = bpy.context.scene
    scene.frame_start, scene.frame_end = 1, FRAMES
    bpy.data.objects.remove(stage.begin("Constraints", (0, 0, 0)))
    scene.frame_set(1)
    add_island()
    add_lamplighter()
    add_wheel()
    add_balloon()
    fly_camera()
    stage.sky("Sky")


def add_island() -> None:
    island = Model("Island")
    parts.crag(island, 6.5)
    island.lathe([(6.5, 0), (4.6, 0)], TRIM.tinted(0x58A890))
    for across in range(6):
        with island.at(turn=60 * across):
            corners = [(0, 0, 0), (3.984, -2.3, 0), (3.984, 2.3, 0)]
            island.face(corners, TILES, [(x / 2, y / 2) for x, y, _ in corners])
    for x, y, height in ((1.5, 4.6, 4.5), (4.2, 2.8, 3.5), (-5, -1, 3)):
        with island.at(x, y):
            parts.cypress(island, height)
    with island.at(*MILL):
        island.lathe([(1.5, 0), (1.2, 2), (1, 4)], STONE, sides=8)
        island.lathe([(0, 4), (1.35, 3.9), (0, 5.6)], ROOF, sides=8)
    with island.at(*PLINTH):
        parts.column(island, 0.2, 0.9)
        island.lathe([(0.38, 0.9), (0, 0.9)], GOLD, sides=4)
    island.finish(DUSK)


def add_lamplighter() -> None:
    body = Model("Lamplighter", LAMPLIGHTER)
    body.lathe([(0.75, 0), (0.45, 1.7), (0.15, 2.1)], CLOAK, sides=8)
    body.lathe([(0.12, 2), (0.34, 2.3), (0.28, 2.6)], IRON, sides=8)
    body.lathe([(0, 2.5), (0.65, 2.52), (0.28, 2.7), (0, 3.4)], CLOAK, sides=8)
    for x in (-0.13, 0.13):
        body.wall((x - 0.05, x + 0.05), (2.28, 2.42), FLAME, y=-0.34)
    body.finish()

    x, y, _ = LAMPLIGHTER
    sleeve = Model("Arm", (x + 0.35, y, 1.7))
    with sleeve.at(roll=90):
        sleeve.lathe([(0.12, 0), (0.24, 0.9), (0, 0.8)], CLOAK)
    arm = sleeve.finish()

    glove = Model("Hand", (x + 1.65, y, 1.7))
    glove.lathe([(0, -0.2), (0.2, -0.1), (0.2, 0.1), (0, 0.2)], TRIM)
    glove.lathe([(0.04, -0.4), (0.04, 0.6)], IRON, sides=3)
    with glove.at(z=0.85, scale=1.3):
        parts.lantern(glove, 1)
    stage.follow(glove.finish(), "RELATIVE_OFFSET", arm, use_rotation=True)
    stage.drive(arm, "rotation_euler", 1, f"-0.5 * sin(4 * {TURN})")
    stage.drive(arm, "rotation_euler", 2, f"0.3 * cos(4 * {TURN}) - 0.3")


def add_wheel() -> None:
    x, y, _ = MILL
    shaft = Model("Axle", (x, y, 3.2))
    shaft.box((-0.12, 0.12), (-1.7, 0), (-0.12, 0.12), IRON)
    axle = shaft.finish()

    sails = Model("Wheel", (x, y - 1.7, 3.2))
    sails.box((-0.25, 0.25), (-0.15, 0.1), (-0.25, 0.25), GOLD)
    for blade in range(6):
        with sails.at(roll=60 * blade):
            sails.box((-0.05, 0.05), (-0.08, 0.05), (0.2, 2.1), BOARDS, omit="bottom")
            sails.box((0.05, 0.6), (-0.02, 0.02), (0.8, 2.1), TRIM, omit="left")
    stage.follow(sails.finish(), "COPY_OBJECT", axle, use_position=False, use_rotation=True)
    stage.drive(axle, "rotation_euler", 1, f"2 * {TURN}")


def add_balloon() -> None:
    silk = Model("Balloon")
    silk.lathe([(0.02, 0.3), (0.02, 1.1)], IRON, sides=3)
    profile = [(0.05, 1.1), (0.5, 1.6), (0.65, 2.05), (0.45, 2.5), (0, 2.65)]
    silk.lathe(profile, Paint(0x58C0C0), sides=8)
    balloon = silk.finish(solid=False)
    balloon["seconds"] = 4.0  # until it bursts
    stage.drive(balloon, "location", 0, f"0.3 + 0.8 * sin(2 * {TURN})")
    stage.drive(balloon, "location", 2, f"2.7 + 0.4 * sin(3 * {TURN})")

    x, y, _ = PLINTH
    stage.follow(stage.star("Star", (x, y, 1.3), 0.45), "COPY_OBJECT", balloon)


def fly_camera() -> None:
    """Swing the camera round the island, on a Relative Offset from a turning pivot."""
    camera = bpy.context.scene.camera
    camera.location, camera.rotation_euler = (0, -11, 3.4), (math.radians(86), 0, 0)
    camera.data.lens = 32
    pivot = stage.add("Pivot")
    stage.follow(camera, "RELATIVE_OFFSET", pivot, use_rotation=True)
    stage.drive(pivot, "rotation_euler", 2, f"0.6 * sin({TURN})")
