"""Random cameras, and their planes as Blender's own projection matrix gives them."""

import bpy
import numpy as np

from support.build import add, add_camera


def random_camera(rng, name="Camera"):
    """An active camera of any kind, which may be scaled, mirrored or sheared by a parent."""

    def triple(low, high):
        return [rng.uniform(low, high) for _ in range(3)]

    camera = add_camera(
        name=name,
        type=rng.choice(["PERSP", "ORTHO"]),
        sensor_fit=rng.choice(["AUTO", "HORIZONTAL", "VERTICAL"]),
        lens=rng.uniform(10, 150),
        ortho_scale=rng.uniform(1, 30),
        sensor_width=rng.uniform(10, 60),
        sensor_height=rng.uniform(10, 60),
        shift_x=rng.choice([0, rng.uniform(-1.8, 1.8)]),
        shift_y=rng.choice([0, rng.uniform(-1.8, 1.8)]),
        clip_start=rng.uniform(0.5, 2),
        clip_end=rng.uniform(5, 50),
    )
    camera.location, camera.rotation_euler = triple(-20, 20), triple(-3.2, 3.2)
    if rng.random() < 0.5:
        camera.scale = [size * rng.choice([1, 1, -1]) for size in triple(0.2, 4)]
    if rng.random() < 0.5:
        camera.parent = add(
            "Rig", location=triple(-5, 5), rotation_euler=triple(-3, 3), scale=triple(0.5, 2)
        )
    render = bpy.context.scene.render
    render.resolution_x, render.resolution_y = rng.randint(100, 640), rng.randint(100, 640)
    render.pixel_aspect_x = rng.choice([1, rng.uniform(1, 2)])
    render.pixel_aspect_y = rng.choice([1, rng.uniform(1, 2)])
    bpy.context.view_layer.update()
    return camera


def blender_planes(camera):
    """Rows of (normal, constant), taken from the clip-space inequalities."""
    render = bpy.context.scene.render
    projection = camera.calc_matrix_camera(
        bpy.context.evaluated_depsgraph_get(),
        x=render.resolution_x,
        y=render.resolution_y,
        scale_x=render.pixel_aspect_x,
        scale_y=render.pixel_aspect_y,
    )
    x, y, z, w = np.array(projection) @ np.linalg.inv(np.array(camera.matrix_world.normalized()))
    rows = np.array([w + x, w - x, w - y, w + y, w + z, w - z])
    return rows / np.linalg.norm(rows[:, :3], axis=1, keepdims=True)


def as_rows(planes):
    return np.array([(*plane.normal, plane.constant) for plane in planes])


def assert_same_planes(rows, expected):
    np.testing.assert_allclose(rows[:, :3], expected[:, :3], atol=2e-5)
    np.testing.assert_allclose(rows[:, 3], expected[:, 3], rtol=1e-3, atol=1e-3)
