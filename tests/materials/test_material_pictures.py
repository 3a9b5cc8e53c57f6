"""Materials look as in Cycles, on the desktop runtime and in ares."""

import functools
import itertools
import tempfile
from pathlib import Path

import bpy
import numpy as np
import pytest
from material_gallery import FAST64, ORDINARY, wave_at
from material_support import (
    QUADRANTS,
    SQUARE,
    TEXEL0,
    Nodes,
    card,
    fast64,
    glowing,
    quadrants,
    slot,
    smoothed,
    waves,
)
from PIL import Image

from support.build import add, add_camera, add_world
from support.game import picture, prepare, require
from support.validator import rdp_errors

CELL, CARD = 40, 36  # pixels
COLUMNS = 320 // CELL
BACKDROP = np.array([64, 96, 128])
PLATFORMS = ("desktop", "ares")
# Few colours cannot hold a smooth image, and Cycles is noisy where it blends.
COARSE = {"CI4": 35, "CI8": 9, "IA4": 12, "three_by_three": 12, "blended_image": 12}


def lay_out(gallery, order=1):
    """Put the cards before a wall, in white light from all round, and return their answers."""
    bpy.ops.wm.read_homefile(use_empty=True, use_factory_startup=True)
    add_world((1, 1, 1))
    add("No sun", bpy.data.lights.new("No sun", "SUN")).data.energy = 0
    answers = {}
    for index, name in list(enumerate(gallery))[::order]:
        made = gallery[name]()
        obj, answers[name] = made if isinstance(made, tuple) else (made, None)
        obj.name = f"{index * order % 100:02} {name}"
        row, column = divmod(index, COLUMNS)
        obj.location = (column * CELL / CARD, 0, -row * CELL / CARD - 1)
    n = Nodes()
    wall = n.show(n.Emission(((BACKDROP / 255 + 0.055) / 1.055) ** 2.4))
    card(wall, name="Wall", location=(-1, 1, -9), scale=(12, 1, 12))
    x, z = 160 / CARD, -120 / CARD
    add_camera((x, -320 / CARD, z), (x, 0, z), lens=36)
    return answers


def cell(image, gallery, name):
    row, column = divmod(list(gallery).index(name), COLUMNS)
    return image[row * CELL :, column * CELL :][1 : CARD - 1, 1 : CARD - 1].astype(float)


def over_backdrop(pixels):
    """The console blends sRGB values."""
    alpha = pixels[..., 3:] / 255 if pixels.shape[2] == 4 else 1
    return pixels[..., :3] * alpha + BACKDROP * (1 - alpha)


@functools.cache
def in_cycles():
    lay_out(ORDINARY)
    scene = bpy.context.scene
    bpy.data.objects["Wall"].hide_render = True
    scene.render.engine, scene.render.film_transparent = "CYCLES", True
    scene.render.dither_intensity, scene.view_settings.view_transform = 0, "Standard"
    scene.cycles.samples, scene.cycles.use_denoising, scene.cycles.filter_width = 16, False, 0.01
    scene.world.cycles.sampling_method = "NONE"
    with tempfile.TemporaryDirectory() as folder:
        scene.render.filepath = str(Path(folder, "cycles.png"))
        bpy.ops.render.render(write_still=True)
        return over_backdrop(np.array(Image.open(scene.render.filepath)))


@functools.cache
def drawn(kind, on, order=1):
    require(on)
    answers = lay_out({"ordinary": ORDINARY, "fast64": FAST64}[kind], order)
    export = prepare()
    assert [problem for problem in export.problems if problem.severity != "NOTE"] == []
    return smoothed(picture(on=on, contents=export.checked()), on), answers


def assert_alike(found, expected, name, on):
    """Sharp edges may fall a pixel apart, so the worst quarter counts only toward the mean."""
    within = COARSE.get(name, 7) + (6 if on == "ares" else 0)
    errors = np.abs(found - expected)
    if on == "ares":  # whose vertices lie on quarters of a pixel
        errors -= np.hypot(*np.gradient(expected, axis=(0, 1))) / 4
    errors = errors.max(axis=2).clip(0)
    if on == "ares" and name == "two_by_two":  # which is a third edges
        errors = errors[::6, ::6]
    assert np.percentile(errors, 75) <= within and errors.mean() <= 1.5 * within


@pytest.mark.parametrize("on", PLATFORMS)
@pytest.mark.parametrize("name", ORDINARY)
def test_an_ordinary_material_looks_as_in_cycles(name, on):
    found = cell(drawn("ordinary", on)[0], ORDINARY, name)
    assert_alike(found, cell(in_cycles(), ORDINARY, name), name, on)


@pytest.mark.parametrize("on", PLATFORMS)
@pytest.mark.parametrize("name", FAST64)
def test_a_fast64_material_follows_its_formula(name, on):
    image, answers = drawn("fast64", on)
    rows, columns = (np.mgrid[1 : CARD - 1, 1 : CARD - 1] + 0.5) / CARD
    expected = over_backdrop(answers[name](columns, 1 - rows))
    assert_alike(cell(image, FAST64, name), expected, name, on)


@pytest.mark.console
@pytest.mark.parametrize("fog", [False, True], ids=["clear", "fog"])
@pytest.mark.parametrize("gallery", [ORDINARY, FAST64], ids=["ordinary", "fast64"])
def test_a_real_rdp_can_draw_every_material(gallery, fog):
    lay_out(gallery)
    bpy.context.scene.liminal64.use_fog = fog
    assert rdp_errors() == []


@pytest.mark.parametrize("on", PLATFORMS)
def test_no_state_leaks_from_one_material_to_the_next(on):
    assert np.array_equal(drawn("fast64", on)[0], drawn("fast64", on, order=-1)[0])


@pytest.mark.parametrize("on", PLATFORMS)
def test_blended_panes_are_drawn_from_far_to_near_in_any_order(scene, on):
    """Each column has a red, a green and a blue pane before a white wall, in another order."""

    def pane(color, alpha):
        n = Nodes()
        return n.show(n.MixShader(alpha, n.BsdfTransparent(), n.Emission(color)))

    colors = np.identity(3)
    panes = [pane(color, 0.5) for color in colors]
    orders = list(itertools.permutations(range(3)))
    for column, order in enumerate(orders):
        for material, depth in zip(panes, order, strict=True):
            card(material, location=(column - 3, 0.05 * depth, -0.5))
    card(pane((1, 1, 1), 1), location=(-4, 0.2, -3), scale=(8, 1, 6))
    add_camera((0, -8, 0), lens=36)
    image = smoothed(picture(on=on), on)
    for column, order in enumerate(orders):
        expected = 255 * (1 / 8 + 0.5 ** (1 + np.array(order)))
        assert np.abs(image[120, 60 + 40 * column] - expected).max() <= 14


@pytest.mark.parametrize("on", PLATFORMS)
def test_a_sphere_map_faces_the_camera_and_fog_spares_a_sky(scene, on):
    bpy.ops.mesh.primitive_uv_sphere_add(rotation=(1, 2, 3))
    bpy.ops.object.shade_smooth()
    texture = slot(quadrants(44, 22), S={"clamp": 1}, T={"clamp": 1})
    mirror = fast64((8, 8, 16, TEXEL0), rdp={"g_tex_gen": 1}, tex0=texture, tex_scale=(0.03, 0.03))
    mirror.liminal64.use_fog = False
    bpy.context.object.data.materials.append(mirror)
    camera = add_camera((4, -4, 3), lens=36)
    for x, alpha in ((-4, 1), (3, 0.5)):
        n = Nodes()
        material = n.show(n.MixShader(alpha, n.BsdfTransparent(), n.Emission((1, 1, 1))))
        card(material, parent=camera, location=(x, -0.5, -10), rotation_euler=(-np.pi / 2, 0, 0))
    settings = scene.liminal64
    settings.use_fog, settings.fog_color = True, (0, 0, 1)
    settings.fog_start = np.hypot(3.5, 10) / 2

    image = smoothed(picture(on=on), on)
    assert np.abs(image[100:141:40, 140:181:40] - QUADRANTS).max() <= 10
    assert np.abs(image[120, 48] - (64, 64, 255)).max() <= 10
    assert np.abs(image[120, 272] - (32, 32, 255)).max() <= 10


@pytest.mark.parametrize("on", PLATFORMS)
def test_a_hundred_repeats_tile_as_in_blender(scene, on):
    """The camera sees the last few tiles of a card whose UVs run from 0 to 100."""
    card(glowing(waves()), SQUARE * 100, scale=(100, 1, 100))
    add_camera((97, -4, 98), (97, 0, 98), lens=36)
    rows, columns = (np.mgrid[:240, :320] + 0.5) / 80
    errors = np.abs(smoothed(picture(on=on), on) - wave_at(95 + columns, 99.5 - rows))
    assert np.percentile(errors, 99) <= 14
