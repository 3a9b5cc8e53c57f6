"""A user's session with portals. `test_portal_window` runs it in Blender's real window."""

import sys
import time
from pathlib import Path

import bpy
import gpu
from bpy_extras.view3d_utils import location_3d_to_region_2d
from mathutils import Vector

from liminal64.addon.portals.preview import live, renderer
from support.build import activate, add_camera
from support.install import MODULE

sys.path.insert(0, str(Path(__file__).parent))
from portal_support import BLUE, GREEN, RED, add_pair, block, use_cycles

GREY = (0.2, 0.2, 0.2)
# The lower part of the aperture, a pillar in front of it, and its wall.
POINTS = {"portal": (0.3, 4, 0.7), "pillar": (-0.5, 3, 0.6), "wall": (1.4, 4, 0.6)}


def build(window):
    """A faces the view. B faces a red wall; there is a green one at x = 60, a grey one at 80."""
    for obj in list(bpy.data.objects):
        bpy.data.objects.remove(obj)
    block(GREY, (0, 4.5, 2), (12, 1, 4))
    block(BLUE, (-0.5, 3, 1), (0.3, 0.3, 2))
    block((0.5, 0.4, 0.3), (40, 0, -0.5), (100, 20, 1))
    for color, x in ((RED, 40), (GREEN, 60), (GREY, 80)):
        block(color, (x, 1.5, 2), (10, 1, 4), f"At {x}")
    add_camera((0, -2, 1.2), (0, 4, 1.2))
    entry, leave = add_pair(((0, 4, 1.1),), ((40, 0, 1.1), 180), width=2)
    activate(entry)
    bpy.context.preferences.system.viewport_aa = "FXAA"
    view = window.area.spaces.active.region_3d
    view.view_location, view.view_distance = (0, 4, 1.2), 6
    view.view_rotation = bpy.context.scene.camera.rotation_euler.to_quaternion()
    return entry, leave


class Spy:
    """Notes each redraw of a viewport, and what the add-on has just painted in the portal."""

    def __init__(self, window):
        self.window, self.redraws, self.shots = window, [], {}
        bpy.types.SpaceView3D.draw_handler_add(self.note, (), "WINDOW", "POST_PIXEL")

    def note(self):
        context = bpy.context
        at = location_3d_to_region_2d(context.region, context.region_data, POINTS["portal"])
        if at and 0 <= at.x < context.region.width and 0 <= at.y < context.region.height:
            pixel = gpu.state.active_framebuffer_get().read_color(
                *map(int, at), 1, 1, 4, 0, "FLOAT"
            )
            self.redraws.append([round(channel) for channel in pixel[0][0][:3]])

    def rest(self):
        """Wait until the viewport has stopped redrawing. Return whether it has."""
        for _ in range(30):
            count = len(self.redraws)
            yield 0.4
            yield 0.1
            if count == len(self.redraws):
                return True
        return False

    def shoot(self, name):
        """Take a screenshot at rest, and note where each viewport shows the points."""
        assert (yield from self.rest()), f"the viewport never rests: {name}"
        yield from self.window.screenshot(f"{name}.png")
        self.shots[name] = [
            {
                key: (location_3d_to_region_2d(r, r.data, point) + Vector((r.x, r.y)))[:]
                for key, point in POINTS.items()
            }
            for area in self.window.window.screen.areas
            for r in area.regions
            if area.type == "VIEW_3D" and r.type == "WINDOW"
        ]


def main(window):
    entry, leave = build(window)
    scene, space, spy = bpy.context.scene, window.area.spaces.active, Spy(window)
    view, shoot, seen = space.region_3d, spy.shoot, {"shots": spy.shots}
    space.shading.light = "FLAT"
    yield from window.show_sidebar("OBJECT")
    yield from shoot("perspective")
    space.show_region_ui = False
    yield from spy.rest()

    spy.redraws.clear()
    leave.location.x = 60
    scene.liminal64.portals.resolution = 90  # which needs new buffers
    yield from spy.rest()
    seen["first redraw"] = spy.redraws[0]
    leave.location.x = 80
    yield from shoot("grey")
    leave.location.x = 40
    for view.view_perspective in ("ORTHO", "CAMERA"):
        yield from shoot(view.view_perspective.lower())
    scene.liminal64.portals.use_console_resolution = True
    yield from shoot("console")
    low, high = (location_3d_to_region_2d(window.region(), view, (0, 4, z)).y for z in (0, 3.24))
    rows = live.viewport_of(window.region()).root.rect.height
    seen["console rows"] = rows * (high - low) / window.region().height  # 3.24 m fill the frame
    scene.liminal64.portals.use_console_resolution = False
    view.view_perspective = "PERSP"

    # No graphics card makes a buffer so large.
    covering, renderer._covering = renderer._covering, lambda rect, *_: rect._replace(width=1 << 24)
    scene.liminal64.portals.color = (1, 0, 1)
    yield from shoot("refused")
    with window.in_viewport():
        seen["refusal"] = live.fault_in(bpy.context)
    renderer._covering = covering

    # In two seconds the green wall will have come in front of the red one.
    green = bpy.data.objects["At 60"]
    green.keyframe_insert("location", frame=1)
    green.location = (40, 1.4, 2)
    green.keyframe_insert("location", frame=40)
    scene.frame_set(1)
    entry.liminal64.portal.time_offset = 2
    yield from shoot("later")
    seen["frame"] = scene.frame_current

    before = view.view_matrix.copy()
    with window.in_viewport():
        bpy.ops.liminal64.walk("INVOKE_DEFAULT")
    yield from window.press("P")
    start = scene.frame_current
    window.window.event_simulate("W", "PRESS", x=window.mouse[0], y=window.mouse[1])
    deadline = time.monotonic() + 60
    while view.view_location.x < 39 or view.view_location.y < 0.55:
        assert time.monotonic() < deadline, f"the walk stopped at {view.view_location}"
        yield
    window.window.event_simulate("W", "RELEASE", x=window.mouse[0], y=window.mouse[1])
    seen["walked"] = view.view_location[:], scene.frame_current - start
    yield from window.screenshot("walking.png")
    yield from window.press("ESC")
    yield from spy.rest()
    seen["restored"] = [view.view_matrix == before, scene.frame_current, space.show_gizmo]
    entry.liminal64.portal.time_offset = 0

    activate(leave)
    with window.in_viewport():
        bpy.ops.ed.undo_push()
        bpy.ops.object.delete("EXEC_DEFAULT", True)
    yield from shoot("deleted")
    yield from window.press("Z", ctrl=True)
    yield from shoot("undone")

    use_cycles(bpy.context.scene)
    bpy.context.scene.frame_end = 2
    bpy.context.preferences.view.render_display_type = "NONE"
    bpy.context.scene.render.use_lock_interface = False
    bpy.data.objects["A"].liminal64.portal.time_offset = 1
    yield from spy.rest()
    for name, options in (("still", {"write_still": True}), ("f#", {"animation": True})):
        bpy.context.scene.render.filepath = str(window.folder / name)
        with window.in_viewport():
            bpy.ops.render.render("INVOKE_DEFAULT", **options)
        while bpy.app.is_job_running("RENDER"):
            yield from window.redraw()
    bpy.data.objects["A"].liminal64.portal.time_offset = 0
    bpy.context.scene.frame_set(1)

    with window.in_viewport():
        bpy.ops.screen.area_split(direction="VERTICAL", factor=0.5)
    yield from window.redraw()
    window.area.spaces.active.region_3d.view_distance = 8
    bpy.ops.wm.save_as_mainfile(filepath=str(window.folder / "saved.blend"))
    bpy.ops.wm.open_mainfile(filepath=str(window.folder / "saved.blend"))
    yield from window.redraw()
    bpy.ops.preferences.addon_disable(module=MODULE)
    yield from window.redraw()
    bpy.ops.preferences.addon_enable(module=MODULE)
    yield from window.redraw()
    yield from shoot("two viewports")

    buffers = live.viewport_of(window.region()).renderer
    seen["buffers"] = [buffers.buffer_count]
    bpy.context.scene.liminal64.portals.use_preview = False
    yield from window.redraw()
    seen["buffers"].append(buffers.buffer_count)
    return seen
