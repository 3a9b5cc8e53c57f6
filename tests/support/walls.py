"""Random cameras, their planes as Blender's projection gives them, and bodies to keep in shot."""

import bpy
import numpy as np

from liminal64.addon.walls import api

from .build import add, add_box, add_camera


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


def wall_objects():
    return [bpy.context.scene.objects[name] for name in api.names(bpy.context.scene)]


def wall_planes():
    """The planes of the wall objects, as the simulation has them."""
    depsgraph = bpy.context.evaluated_depsgraph_get()
    rows = []
    for wall in wall_objects():
        location, rotation, scale = wall.evaluated_get(depsgraph).matrix_world.decompose()
        np.testing.assert_allclose(scale, 1, atol=1e-5)
        normal = rotation.to_matrix().col[2]
        rows.append((*normal, -normal.dot(location)))
    return np.array(rows)


def assert_walls_fit(camera):
    assert_same_planes(wall_planes(), blender_planes(camera))


def add_body(name, location, shape="BOX", tags="", asleep=False):
    """A dynamic body half a metre across. The scene must have a rigid-body world."""
    body = add_box(name, (0.5, 0.5, 0.5), location=location)
    body.liminal64.tags = tags
    bpy.context.scene.rigidbody_world.collection.objects.link(body)
    body.rigid_body.collision_shape = shape
    body.rigid_body.use_deactivation = body.rigid_body.use_start_deactivated = asleep
    return body


def key(owner, path, **values):
    """Insert keyframes, given as `f1=..., f20=...`."""
    for frame, value in values.items():
        setattr(owner, path, value)
        owner.keyframe_insert(path, frame=int(frame[1:]))


def cut_to(camera, frame):
    marker = bpy.context.scene.timeline_markers.new(camera.name, frame=frame)
    marker.camera = camera
    return marker


def play(last, first=1):
    """Step through the frames, yielding each."""
    for frame in range(first, last + 1):
        bpy.context.scene.frame_set(frame)
        yield frame


def depth_in_shot(body, camera):
    """How far the body's centre is inside the nearest plane of Blender's projection."""
    return (blender_planes(camera) @ (*body.matrix_world.translation, 1)).min()
