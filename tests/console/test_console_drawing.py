"""The two back ends draw the same picture, and it is the one that Blender renders."""

import math

import bpy
import numpy as np
import pytest
from console_support import GREEN, RED, TOLERANCE, agreement, block, matte, where
from PIL import Image

from liminal64.exporters.model.pixels import srgb_to_linear
from support.build import add, add_box, add_camera, add_world
from support.game import picture, play

both = pytest.mark.parametrize("on", ["desktop", "ares"])


def cycles(scene, folder):
    """Direct light alone, with no shadows, as the console has it."""
    scene.render.engine, scene.view_settings.view_transform = "CYCLES", "Standard"
    scene.cycles.samples, scene.cycles.use_denoising, scene.cycles.max_bounces = 8, False, 0
    for obj in scene.objects:
        obj.visible_shadow = obj.visible_diffuse = obj.type == "LIGHT"
    scene.render.filepath = str(folder / "cycles.png")
    bpy.ops.render.render(write_still=True)
    return np.array(Image.open(scene.render.filepath).convert("RGB"))


def lit_scene(kind, energy):
    add_world((0.05, 0.06, 0.08))
    add_box("Floor", (10, 10, 0.2), matte((0.8, 0.8, 0.8)), location=(0, 0, -0.1))
    add_box("Box", (1, 1, 1), matte((0.8, 0.3, 0.1)), location=(-1, 0, 1), scale=(-1, 2, 2))
    bpy.ops.mesh.primitive_uv_sphere_add(location=(1.5, 0, 1))
    bpy.ops.object.shade_smooth()
    bpy.context.object.data.materials.append(matte((0.2, 0.5, 0.9)))
    light = bpy.data.lights.new("Light", kind)
    light.energy, light.color = energy, (1, 0.9, 0.7)
    add("Light", light, location=(1, -2.5, 3), rotation_euler=(0.7, 0.4, 0))
    add_camera((3, -7, 3.5), (0, 0, 0.5), lens=35)


@both
@pytest.mark.parametrize(("kind", "energy"), [("SUN", 2.5), ("POINT", 300)])
def test_lighting_is_near_cycles(scene, tmp_path, on, kind, energy):
    lit_scene(kind, energy)
    ours, theirs = picture(on=on).astype(int), cycles(scene, tmp_path)
    assert np.abs(ours - theirs).mean() < 9
    light = srgb_to_linear(ours / 255).sum() / srgb_to_linear(theirs / 255).sum()
    assert 0.9 < light < 1.03, "it adds encoded values, which makes slanted faces a little dark"


def test_a_lamp_is_as_bright_whatever_the_order_of_the_faces(scene):
    lit_scene("POINT", 300)
    sums = []
    for seed in range(3):
        bpy.ops.object.mode_set(mode="EDIT")
        bpy.ops.mesh.select_all(action="SELECT")
        bpy.ops.mesh.sort_elements(type="RANDOMIZE", elements={"FACE"}, seed=seed)
        bpy.ops.object.mode_set(mode="OBJECT")
        sums.append(picture().sum())
    assert sums == pytest.approx([sums[0]] * 3, rel=1e-4)


@pytest.mark.parametrize("fog", [False, True])
def test_ares_lights_and_fogs_as_the_desktop_does(scene, fog):
    lit_scene("POINT", 300)
    add("Far lamp", bpy.data.lights.new("Far", "POINT"), location=(-15, 0, 9)).data.energy = 3000
    scene.liminal64.use_fog, scene.liminal64.fog_start = fog, 5
    assert agreement(picture(on="ares"), picture(), TOLERANCE["ares"]) > 0.97


@both
def test_fog_leaves_the_inverse_square(scene, on):
    settings = scene.liminal64
    settings.use_fog, settings.fog_start, settings.fog_color = True, 5, (0, 0, 0)
    for x, distance in ((-0.3, 4), (0, 10), (0.3, 15)):
        block(GREEN, (x * distance, math.sqrt(1 - x * x) * distance, 0), (distance / 20,) * 3)
    add_camera((0, 0, 0), (0, 1, 0), lens=36)
    seen = picture(on=on)[120, [160 - 100, 160, 160 + 100], 1]
    assert seen.tolist() == pytest.approx([255, 255 / 4, 255 / 9], abs=12)


@both
def test_each_part_of_a_mesh_gets_the_lights_that_are_near_it(scene, on):
    """One long floor under ten lamps, which is more than the console can use at once."""
    bpy.ops.mesh.primitive_grid_add(x_subdivisions=200, y_subdivisions=4, size=1)
    bpy.context.object.scale = (100, 2, 1)
    for number in range(10):
        lamp = bpy.data.lights.new("Lamp", "POINT")
        add("Lamp", lamp, location=(10 * number - 45, 0, 1)).data.energy = 25
    add_camera((0, 0, 20), (0, 0, 0), type="ORTHO", ortho_scale=100)
    row = picture(on=on)[120, :, 0].astype(int)
    assert row[16::32].min() > 1.5 * row[::32].max()


def test_what_is_out_of_view_is_not_drawn(scene):
    for location in ((0, 5, 0), (0, -5, 0), (20, 5, 0), (0, 5, 20), (0, 500, 0)):
        block(RED, location)
    add_camera((0, 0, 0), (0, 1, 0), clip_end=100)
    assert play(frames=[0]).frames[0].triangles == 12


def test_a_large_mesh_is_culled_in_parts_and_loses_no_pixel(scene):
    bpy.ops.mesh.primitive_grid_add(x_subdivisions=64, y_subdivisions=64, size=30)
    bpy.context.object.data.materials.append(block(RED, (0, 0, -50)).data.materials[0])
    add_camera((2, 3, 4), (2, 3, 0))
    frame = play(on="desktop", pictures=[0]).frames[0]
    assert where(frame.picture, RED).all()
    assert frame.triangles < 2 * 64 * 64 / 10


def test_a_frame_of_another_shape_fits_inside_the_picture(scene):
    block(RED, (0, 10, 0), (5, 0.001, 10))
    add_camera((0, 0, 0), (0, 1, 0), lens=36)
    scene.render.resolution_x, scene.render.resolution_y = 500, 1000
    assert where(picture(), RED).sum() == 120 * 240


def test_a_frame_without_clearing_writes_a_screen_less(scene):
    block(RED, (0, 5, 0), (20, 1, 20))
    add_camera((0, 0, 0), (0, 1, 0))
    counts = []
    for scene.liminal64.use_clear in (True, False):
        counts.append(play(on="desktop", frames=[0]).frames[0].pixels)
    assert counts[0] - counts[1] == 320 * 240 and counts[1] >= 2 * 320 * 240


def test_l_toggles_the_figures(scene):
    block(RED, (0, 5, 0))
    add_camera((0, 0, 0), (0, 1, 0))
    run = play(6, script="1 wait\n2 l\n2 wait\n1 l", frames=range(7))
    assert run.log == [f"-- ms  1 views  12 tris  {run.frames[0].memory // 1024} KB"] * 4


def test_the_figures_are_on_the_consoles_screen(scene):
    add_camera()
    off, shown = play(2, on="ares", script="1 wait\n1 l", pictures=[1, 2]).frames
    assert off.picture.max() == 0 and (shown.picture[16:24] == 255).mean() > 0.05
