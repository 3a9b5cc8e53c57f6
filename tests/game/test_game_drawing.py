"""The `draw` callback on the console, against the same triangle as a mesh of the scene."""

from pathlib import Path

import bpy
import numpy as np
import pytest
from mathutils import Vector
from PIL import Image

from support.build import add, add_box, add_camera, glow
from support.game import picture, play

CENTER = Vector((10, 20, 3))
CODE = Path(__file__).with_name("game_drawing.c").read_text()


def build_scene(scene, center=CENTER):
    """A perspective view and then an orthographic one, of boxes before and behind the triangle."""
    eye = center + Vector((2, -7, 1.5))
    flat = add_camera(eye, center, "Flat", type="ORTHO", ortho_scale=6)
    camera = add_camera(eye, center, lens=40, shift_x=0.1)
    scene.timeline_markers.new("Deep", frame=1).camera = camera
    scene.timeline_markers.new("Flat", frame=3).camera = flat
    red, blue = glow((1, 0, 0)), glow((0, 0, 1))
    add_box("Before", (0.5, 0.2, 3), red, location=center + Vector((-0.7, -0.2, 0)))
    add_box("Behind", (0.5, 0.2, 3), blue, location=center + Vector((0.7, 0.2, 0)))
    add_box("Through", (0.4, 2, 0.4), red, location=center)
    add_box("Lit", location=center + Vector((2.5, 1, 1)))
    add("Sun", bpy.data.lights.new("Sun", "SUN"), rotation_euler=(1, 0.3, 0))


def add_triangle(center):
    mesh = bpy.data.meshes.new("Triangle")
    mesh.from_pydata([(-2, 0, -1), (2, 0, -1), (0, 0, 1.5)], [], [(0, 1, 2)])
    mesh.materials.append(glow((0, 1, 0)))
    add("Triangle", mesh, location=center)


def green(pixels):
    return (pixels[..., 1] > 128) & (pixels[..., 0] < 100) & (pixels[..., 2] < 100)


def test_a_game_draws_in_the_world_and_on_the_screen_and_cannot_spoil_the_next_frame(
    scene, tmp_path
):
    build_scene(scene)
    first, second, flat = (
        frame.picture for frame in play(10, on="ares", code=CODE, pictures=[0, 1, 10]).frames
    )
    Image.fromarray(np.hstack([first, second, flat])).save(tmp_path / "console.png")
    assert (first == second).all()
    assert (first[16:32, 16:80] == (255, 255, 0)).all()

    add_triangle(CENTER)
    for drawn, step in ((first, 0), (flat, 10)):
        expected = green(picture(step))
        assert expected.sum() > 5000
        assert (green(drawn) != expected).sum() < 0.05 * expected.sum()


@pytest.mark.parametrize("metres", [600, 99_000])
def test_a_game_draws_far_from_the_origin(scene, metres):
    build_scene(scene, CENTER + Vector((metres, 0, 0)))
    origin = f"lm_draw_set_origin((lm_vec3){{{metres}, 0, 0}});"
    code = CODE.replace("t3d_matrix_push(", f"{origin} t3d_matrix_push(")
    drawn = green(picture(on="ares", code=code))
    add_triangle(CENTER + Vector((metres, 0, 0)))
    expected = green(picture())
    assert expected.sum() > 5000 and (drawn != expected).sum() < 0.05 * expected.sum()


def test_what_a_game_draws_near_the_origin_is_seen_from_afar(scene):
    add_camera(CENTER + Vector((0, -600, 0)), CENTER, lens=300, clip_start=10, clip_end=1000)
    drawn = green(picture(on="ares", code=CODE))
    add_triangle(CENTER)
    expected = green(picture())
    assert expected.sum() > 80 and (drawn != expected).sum() < 0.5 * expected.sum()
