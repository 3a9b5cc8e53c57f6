"""What portal views cost beside plain redraws. The aim is at most 1.25 x (N + 1) for N views.

It draws offscreen at 1280x720 in Solid shading, and reports the median CPU time of all threads,
which includes the drawing itself only where OpenGL runs in software.
"""

import math
import statistics
import time
from collections.abc import Callable

import bpy
import gpu
from mathutils import Matrix

from liminal64.addon.portals.preview import clipping, headless
from liminal64.addon.portals.preview.picture import camera_view
from liminal64.addon.portals.preview.plan import Rect, plan_views
from liminal64.addon.portals.preview.renderer import Renderer
from liminal64.addon.portals.preview.world import SceneWorld
from support.build import add, add_box, add_camera

WIDTH, HEIGHT = 1280, 720
REPEATS = 5


def build(portals: int, size: float, props: int) -> None:
    """A room with a row of portals on one wall. Each leads to the opposite wall."""
    bpy.ops.wm.read_homefile(use_empty=True, use_factory_startup=True)
    add_box("Room", (16, 16, 8), location=(0, 0, 3))
    bpy.ops.mesh.primitive_monkey_add(size=0.4)
    monkey = bpy.context.object.data
    for i in range(props):
        add("Prop", monkey, location=(4 * math.sin(i), 3 + 2 * math.cos(i * 7), -0.8))
    add_camera((0, -2, 1.5), (0, 8, 1.5), lens=24)
    for i in range(portals):
        entry = add("Entry", location=(2 * i - portals + 1, 6, 1.5), scale=(size,) * 3)
        leave = add("Exit", location=(0, -6, 1.5), rotation_euler=(0, 0, math.pi))
        leave.scale = entry.scale
        entry.liminal64.portal.partner = leave
    bpy.context.view_layer.update()


def median_ms(draw: Callable[[], None]) -> float:
    times = []
    for _ in range(REPEATS + 1):
        start = time.process_time()
        draw()
        times.append(time.process_time() - start)
    return 1000 * statistics.median(times[1:])


def measure(views: int) -> tuple[float, float]:
    """Return the time of a plain picture, and of one with `views` portal views."""
    headless.start_gpu()
    space, region = headless.find_viewport()
    clipping.prepare(space, region)
    scene, layer, screen = bpy.context.scene, bpy.context.view_layer, Rect(0, 0, WIDTH, HEIGHT)
    canvas, renderer = gpu.types.GPUOffScreen(WIDTH, HEIGHT), Renderer()
    view = camera_view(SceneWorld(layer.depsgraph), screen)
    matrices = Matrix(view.view_matrix.tolist()), Matrix(view.projection.tolist())

    def finish(buffer: gpu.types.GPUOffScreen) -> None:
        with buffer.bind():
            gpu.state.active_framebuffer_get().read_color(0, 0, 1, 1, 4, 0, "UBYTE")

    def plain() -> None:
        canvas.draw_view3d(scene, layer, space, region, *matrices, do_color_management=True)
        finish(canvas)

    def with_portals() -> None:
        world = SceneWorld(layer.depsgraph)
        root = camera_view(world, screen)
        plan_views(root, world, depth=1, budget=15)
        assert len(list(root.descendants())) == views
        renderer.render(root, world, space, region)
        finish(renderer.draw(root, world, space, region)[0])

    result = median_ms(plain), median_ms(with_portals)
    renderer.free()
    return result


def main() -> None:
    bpy.context.preferences.system.viewport_aa = "FXAA"  # as while the view is being moved
    print("views  each       objects  plain ms  with views ms  / (N + 1) plain")
    for views, size, props in (
        (0, 1, 50),
        (1, 1, 50),
        (3, 1, 50),
        (6, 1, 50),
        (1, 12, 50),
        (3, 1, 2000),
    ):
        build(views, size, props)
        plain, total = measure(views)
        kind = "the screen" if size > 1 else "a door"
        share = total / plain / (views + 1)
        print(f"{views:5}  {kind:10} {props:7} {plain:9.0f} {total:14.0f} {share:16.2f}")
