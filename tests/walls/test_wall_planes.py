"""The plane maths, against Blender's own projection."""

import random
import shutil
import subprocess
import sys

import bpy
import numpy as np
import pytest
from bpy_extras.object_utils import world_to_camera_view
from mathutils import Vector
from PIL import Image

from liminal64.addon import frustum
from liminal64.addon.problems import LiminalError
from liminal64.addon.walls import api
from support.build import add, add_camera
from support.walls import as_rows, assert_same_planes, blender_planes, random_camera


@pytest.mark.quick
def test_planes_agree_with_blenders_projection_matrix(scene):
    rng = random.Random(1)
    for _ in range(200):
        camera = random_camera(rng)
        assert_same_planes(as_rows(api.planes(scene)), blender_planes(camera))


@pytest.mark.parametrize("fit", ["AUTO", "HORIZONTAL", "VERTICAL"])
def test_corners_of_a_portrait_frame_are_the_corners_of_the_picture(scene, fit):
    camera = add_camera((3, -4, 2), sensor_fit=fit, shift_x=1.3, clip_start=1, clip_end=9)
    scene.render.resolution_x, scene.render.resolution_y = 240, 320
    bpy.context.view_layer.update()
    corners = frustum.corners(api.planes(scene))
    seen = [world_to_camera_view(scene, camera, Vector(corner)) for corner in corners]
    expected = [(x, y, z) for z in (1, 9) for x, y in ((0, 0), (1, 0), (1, 1), (0, 1))]
    np.testing.assert_allclose(seen, expected, atol=1e-5)


def test_a_scaled_sheared_camera_renders_what_the_planes_enclose(scene, tmp_path):
    camera = add_camera((1, -6, 2), clip_start=2, clip_end=8, shift_y=0.2)
    camera.scale = (3, -0.5, 2)
    camera.parent = add("Parent", scale=(1.8, 1, 0.6))
    bpy.context.view_layer.update()
    corners = np.array(frustum.corners(api.planes(scene)))
    render = scene.render
    render.engine, scene.cycles.samples, scene.cycles.use_denoising = "CYCLES", 1, False
    render.resolution_percentage, render.film_transparent = 10, True
    render.filepath, scene.cycles.filter_width = str(tmp_path / "card.png"), 0.01

    # A card just inside the far plane, over the middle half of the picture each way.
    ring = 0.98 * corners[4:] + 0.02 * corners[:4]
    card = bpy.data.meshes.new("Card")
    card.from_pydata(((ring + ring.mean(axis=0)) / 2).tolist(), (), [(0, 1, 2, 3)])
    add("Card", card)
    bpy.ops.render.render(write_still=True)
    assert Image.open(render.filepath).getchannel("A").getbbox() == (8, 6, 24, 18)


def test_near_is_clamped_above_zero(scene):
    add_camera((0, 0, 0), (0, 0, -1))
    bpy.context.view_layer.update()
    for near in (0, -3):
        assert api.planes(scene, near=near)[4].distance((0, 0, 0)) == pytest.approx(-1e-6)


@pytest.mark.parametrize("far", [2, 3, float("nan"), float("inf")])
def test_a_bad_far_is_refused_with_both_numbers(scene, far):
    add_camera(name="Eye")
    with pytest.raises(LiminalError, match=rf'"Eye".*\({far}\).*\(3\)'):
        api.planes(scene, near=3, far=far)


def test_the_maths_imports_no_blender(archive, tmp_path):
    shutil.unpack_archive(archive, tmp_path / "unpacked")
    code = "import sys, unpacked.addon.frustum; print({'bpy', 'mathutils'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path).strip() == b"set()"
