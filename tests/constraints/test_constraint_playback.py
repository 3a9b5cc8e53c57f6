"""Constraints while frames change: camera switches, renders and bakes."""

import random

import bpy
import numpy as np
import pytest
from PIL import Image

from support.build import activate, add, add_box, add_camera, glow
from support.constraints import assert_close, constrain, position
from support.install import MODULE


def bind(scene, frame, camera):
    marker = scene.timeline_markers.new(camera.name, frame=frame)
    marker.camera = camera
    return marker


def assert_on_camera(scene, dome, frames):
    for frame in frames:
        scene.frame_set(frame)
        assert_close(dome.matrix_world.translation, scene.camera.location)


@pytest.fixture
def cameras(scene):
    return [add_camera((10 * number, -5, 0), name=f"Camera {number}") for number in range(1, 4)]


@pytest.fixture
def dome(cameras):
    dome = add("Dome")
    constrain(dome, "COPY_CAMERA")
    return dome


def test_copy_camera_follows_a_change_of_active_camera(scene, cameras, dome):
    scene.camera = cameras[0]
    assert_close(position(dome), cameras[0].location)
    scene.camera = cameras[1]
    assert_on_camera(scene, dome, [2])
    scene.camera = None
    assert_close(position(dome), (0, 0, 0))


@pytest.mark.quick
def test_copy_camera_switches_on_the_same_frames_as_blender(scene, cameras, dome):
    rng = random.Random(3)
    for _ in range(12):
        for _ in range(2):
            bind(scene, rng.randrange(-3, 20), rng.choice(cameras))
        scene.timeline_markers.remove(rng.choice(scene.timeline_markers[:]))
        rng.choice(scene.timeline_markers[:]).frame = rng.randrange(20)
        cameras[0].hide_render = rng.random() < 0.3
        assert_on_camera(scene, dome, rng.sample(range(22), 22))
    scene.timeline_markers.clear()
    assert_on_camera(scene, dome, range(22))
    assert len(dome.constraints) == 1 and not dome.animation_data.drivers


def test_each_scene_has_its_own_camera(scene, cameras, dome):
    other = bpy.data.scenes.new("Other")
    other.camera = cameras[0]
    other.collection.objects.link(cameras[0])
    other.collection.objects.link(second := dome.copy())
    other.frame_set(2)
    evaluated = second.evaluated_get(other.view_layers[0].depsgraph)
    assert_close(evaluated.matrix_world.translation, cameras[0].location)
    assert_close(position(dome), cameras[2].location)


def test_a_saved_file_plays_without_the_add_on_or_scripts(scene, cameras, dome, tmp_path):
    bind(scene, 1, cameras[0])
    bind(scene, 5, cameras[1])
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "play.blend"), copy=True)
    bpy.ops.preferences.addon_disable(module=MODULE)
    try:
        bpy.ops.wm.open_mainfile(filepath=str(tmp_path / "play.blend"), use_scripts=False)
        assert_on_camera(bpy.context.scene, bpy.data.objects["Dome"], range(1, 9))
    finally:
        bpy.ops.preferences.addon_enable(module=MODULE)


def test_an_animation_render_shows_the_dome_round_every_camera(scene, cameras, tmp_path):
    constrain(add_box("Dome", material=glow((1, 0, 0))), "COPY_CAMERA")
    for frame, camera in enumerate(cameras, start=1):
        bind(scene, frame, camera)
    scene.render.engine, scene.cycles.samples, scene.cycles.use_denoising = "CYCLES", 1, False
    scene.render.resolution_percentage, scene.frame_end = 5, 3
    scene.view_settings.view_transform = "Standard"
    scene.render.filepath = str(tmp_path / "#")
    bpy.ops.render.render(animation=True)
    for frame in (1, 2, 3):
        assert np.array(Image.open(tmp_path / f"{frame}.png"))[..., 0].min() > 250


def test_an_offset_follows_a_baked_body_and_an_idle_scene_is_never_written(scene, cameras, dome):
    activate(ball := add_box("Ball", location=(0, 0, 10)))
    bpy.ops.rigidbody.object_add()
    tray = add_box("Tray", location=(5, 0, 10))
    entry = constrain(tray, "RELATIVE_OFFSET", ball)
    entry.use_rotation = entry.use_scale = True
    bind(scene, 1, cameras[0])
    bind(scene, 5, cameras[1])
    bystander = add("Bystander")
    cache = scene.rigidbody_world.point_cache
    cache.frame_end = 10
    scene.frame_set(1)
    bpy.ops.ptcache.bake_all()
    scene.frame_set(10)
    assert position(ball).z < 9.5
    assert_close(position(tray) - position(ball), (5, 0, 0))

    updates = []

    def record(_, depsgraph):
        updates.append({each.id.name for each in depsgraph.updates})

    bpy.app.handlers.depsgraph_update_post.append(record)
    try:
        for obj in (bystander, tray, dome):
            obj.update_tag(refresh={"OBJECT"})
            for _ in range(3):
                bpy.context.view_layer.update()
    finally:
        bpy.app.handlers.depsgraph_update_post.remove(record)
    assert [names - {scene.name} for names in updates] == [{"Bystander"}, {"Tray"}, {"Dome"}]
    assert not cache.is_outdated
