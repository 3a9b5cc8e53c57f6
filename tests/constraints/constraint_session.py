"""What test_constraint_window.py does in Blender's real window."""

import bpy

from support.build import activate, add_box, add_camera
from support.constraints import constrain


def position(name):
    return bpy.data.objects[name].matrix_world.translation[:]


def main(window):
    seen = {}
    scene = bpy.context.scene
    with window.in_viewport():
        hand = add_box("Hand", location=(0, -4, 2))
        constrain(hand, "RELATIVE_OFFSET", bpy.data.objects["Cube"])
        constrain(add_box("Dome"), "COPY_CAMERA")
        activate(hand)
    yield from window.show_sidebar("OBJECT")
    yield from window.screenshot("offset.png")
    window.area.spaces.active.overlay.show_relationship_lines = False
    yield from window.screenshot("no_lines.png")
    window.area.spaces.active.overlay.show_relationship_lines = True

    with window.in_viewport():
        activate(bpy.data.objects["Cube"])
        bpy.ops.ed.undo_push()
    yield from window.press("G")
    yield from window.move(window.mouse[0] - 100, window.mouse[1] + 50)
    seen["dragging"] = position("Cube"), position("Hand")
    yield from window.press("RET")
    yield from window.press("DEL")
    activate(bpy.data.objects["Hand"])
    yield from window.screenshot("deleted.png")
    seen["deleted"] = position("Hand")
    yield from window.press("Z", ctrl=True)
    seen["undone"] = position("Hand")

    scene = bpy.context.scene
    first = scene.camera
    scene.timeline_markers.new("First", frame=1).camera = first
    cut = scene.timeline_markers.new("Second", frame=10)
    cut.camera = add_camera((0, 9, 0), name="Second")
    scene.frame_set(3)
    yield from window.redraw()
    cut.frame = 2
    yield 0.5
    yield
    seen["marker moved"] = position("Dome")

    scene.render.engine = "CYCLES"
    scene.cycles.samples, scene.cycles.use_denoising = 1, False
    scene.render.resolution_percentage, scene.frame_end = 10, 3
    scene.render.use_lock_interface = False
    scene.render.filepath = str(window.folder / "frame#")
    bpy.context.preferences.view.render_display_type = "NONE"
    yield from window.press("F12", ctrl=True)
    while bpy.app.is_job_running("RENDER"):
        yield

    with window.in_viewport():
        constrain(bpy.data.objects["Hand"], "COPY_OBJECT", bpy.data.objects["Dome"])
        constrain(bpy.data.objects["Dome"], "COPY_OBJECT", bpy.data.objects["Hand"])
    yield from window.screenshot("cycle.png")
    return seen
