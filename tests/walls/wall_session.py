"""What test_wall_window.py does in Blender's real window."""

import runpy

import bpy
from mathutils import Euler

from support.build import activate, add_camera
from support.install import ROOT
from support.walls import blender_planes, depth_in_shot, wall_planes


def misfit():
    """The greatest difference between the walls' planes and the active camera's."""
    return abs(wall_planes() - blender_planes(bpy.context.scene.camera)).max()


def shallowest():
    scene = bpy.context.scene
    bodies = [obj for obj in scene.objects if obj.name.startswith(("Crate", "Ball"))]
    return min(depth_in_shot(body, scene.camera) for body in bodies)


def edit(window, seen):
    scene = bpy.context.scene
    scene.camera.data.clip_end = 14
    with window.in_viewport():
        bpy.ops.liminal64.walls_add()
        activate(scene.camera)
        bpy.ops.ed.undo_push()
    window.area.spaces.active.region_3d.view_distance = 32
    yield from window.show_sidebar("SCENE")
    yield from window.screenshot("volume.png")
    scene.liminal64.walls.show_volume = False
    yield from window.screenshot("no_volume.png")

    start = scene.camera.location.copy()
    yield from window.press("G")
    yield from window.move(window.mouse[0] - 100, window.mouse[1] + 50)
    seen["dragged"], seen["dragging"] = (scene.camera.location - start).length, misfit()
    yield from window.press("RET")
    yield from window.press("Z", ctrl=True)
    seen["undone"] = misfit()

    walls = bpy.context.scene.liminal64.walls
    walls.use_near, walls.near, walls.wake_include = True, 30, "(crate"
    yield from window.screenshot("problems.png")


def play_example(window, seen):
    space = window.area.spaces.active
    with window.in_viewport():
        bpy.ops.liminal64.walls_remove()
        bpy.context.scene.liminal64.property_unset("walls")
        bpy.data.batch_remove(bpy.data.objects)
        runpy.run_path(str(ROOT / "examples/walls.py"))["build"]()
    scene = bpy.context.scene
    space.shading.color_type = "TEXTURE"
    space.region_3d.view_rotation = Euler((1.1, 0, 0.7)).to_quaternion()
    space.region_3d.view_location, space.region_3d.view_distance = (0, -1, 1), 22
    yield from window.press("SPACE")
    while scene.frame_current < 75:
        yield
    yield from window.press("SPACE")
    seen["played"], seen["outdated"] = shallowest(), scene.rigidbody_world.point_cache.is_outdated
    yield from window.screenshot("example.png")


def bake_and_render(window, seen):
    scene = bpy.context.scene
    scene.frame_set(1)
    aside = add_camera((-4, -8, 3), (-3, 0, 1), "Aside", lens=32)
    scene.render.engine, scene.render.use_lock_interface = "CYCLES", False
    scene.cycles.samples, scene.cycles.use_denoising = 1, False
    scene.render.resolution_percentage, scene.render.filepath = 20, str(window.folder / "frame#")
    cache = scene.rigidbody_world.point_cache
    scene.frame_end, cache.frame_end = 3, 30
    marker = scene.timeline_markers.new("Aside", frame=100)
    marker.camera = aside
    yield 0.5
    marker.frame = 10  # for which Blender sends no update
    yield 0.5
    yield
    with bpy.context.temp_override(window=window.window, point_cache=cache):
        bpy.ops.ptcache.bake("INVOKE_DEFAULT", bake=True)
    while not cache.is_baked or bpy.context.window_manager.is_interface_locked:
        yield
    scene.frame_set(30)
    seen["baked"] = shallowest()

    bpy.context.preferences.view.render_display_type = "NONE"
    for modifiers in ({}, {"ctrl": True}):
        yield from window.press("F12", **modifiers)
        while bpy.app.is_job_running("RENDER"):
            yield


def main(window):
    seen = {}
    for part in (edit, play_example, bake_and_render):
        yield from part(window, seen)
    return seen
