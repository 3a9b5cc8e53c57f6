"""However much lies across an exit, all that is in front of it is drawn, and nothing behind."""

import bpy
import pytest
from console_support import (
    BLUE,
    FACING_BACK,
    GREEN,
    RED,
    WHITE,
    YELLOW,
    add_pair,
    at,
    block,
    like_the_preview,
    over_budget,
    where,
)

from support.build import activate, add_camera, glow
from support.game import play

both = pytest.mark.parametrize("on", ["desktop", "ares"])


def beyond_a_wall():
    """An exit on a red wall, in one mesh with the floor, and a second portal in front of it."""
    add_pair(at((0, 0, 1.5)), at((100, 0, 1.5), FACING_BACK), size=(4, 3))
    add_pair(at((101, 4, 2)), at((200, 0, 0), FACING_BACK), "Inner", (1, 1))
    block(WHITE, (200, 3, 0), (30, 1, 30))
    block(BLUE, (100, 4.1, 1.5), (8, 0.2, 3), "Far wall")
    block(WHITE, (0, -5, -0.1), (8, 10, 0.2), "Near floor")
    floor = block(GREEN, (100, 0, -0.1), (8, 8, 0.2), "Zenith of the names: the room")
    activate(floor, block(RED, (100, -0.1, 1.5), (8, 0.2, 3)))
    bpy.ops.object.join()


def cylinders():
    for number in range(12):
        place = (98.5 + number % 4, 0, 0.5 + number // 4)
        bpy.ops.mesh.primitive_cylinder_add(radius=0.3, location=place, rotation=(1.4, 0, 0.2))
        bpy.context.object.data.materials.append(glow((1, number / 11, 1 - number / 11)))


def planks():
    for number in range(100):
        place = (98.2 + number % 10 * 0.4, 0, 0.15 + number // 10 * 0.3)
        block((number % 3 / 2, 0.5, number % 7 / 6), place, (0.2, 2, 0.1), "Plank")


CAMERAS = {
    "ahead": lambda: add_camera((0.3, -4, 1.6), (0, 0, 1.3), lens=26),
    "slanting": lambda: add_camera((-3, -2, 2.5), (0, 0, 1), lens=26),
    "orthographic": lambda: add_camera((1.5, -5, 3), (0, 0, 1.5), type="ORTHO", ortho_scale=6),
    "in the doorway": lambda: add_camera((0, -0.02, 2), (0.3, 1, 1.7), lens=24),
}


@pytest.mark.parametrize(
    ("on", "fill", "camera"),
    [
        *(("desktop", fill, camera) for fill in (cylinders, planks) for camera in CAMERAS),
        *(("ares", cylinders, camera) for camera in CAMERAS),
        ("ares", planks, "ahead"),
    ],
)
def test_a_crowd_across_an_exit_is_clipped_as_in_blender(scene, on, fill, camera):
    beyond_a_wall()
    fill()
    CAMERAS[camera]().data.clip_end = 50
    run = play(on=on, pictures=[0])
    seen = run.frames[0].picture
    assert run.log == [] and not where(seen, RED, on).any()
    assert like_the_preview(seen, on) > 0.97


@both
def test_no_crack_shows_where_a_floor_ends_at_a_portal(scene, on):
    beyond_a_wall()
    CAMERAS["ahead"]()
    assert (play(on=on, pictures=[0]).frames[0].picture[160:, 70:260].max(axis=2) > 200).all()


@both
def test_too_many_bodies_in_a_doorway_are_all_drawn_and_the_nearest_are_cut(scene, on):
    add_pair(at((0, 0, 0), (0, 0, 90)), at((100, 0, 0)), size=(60, 30))
    scene.use_gravity = False
    for number in range(12):  # the nearest comes last
        place = (0.5, 22 - 2 * number, 2 * number - 9)
        bpy.ops.mesh.primitive_cylinder_add(radius=0.4, location=place, rotation=(0, 1.5708, 0))
        bpy.context.object.data.materials.append(glow(YELLOW))
        bpy.ops.rigidbody.object_add()
    add_camera((0, -20, 2), (0, 0, 2), type="ORTHO", ortho_scale=32)
    run = play(on=on, pictures=[0])
    rows = where(run.frames[0].picture, YELLOW, on)[230:9:-20]
    assert over_budget(run) == ["cuts"]
    assert rows[:, 162:173].all() and rows[0, 156:159].all() and not rows[-4:, :159].any()
