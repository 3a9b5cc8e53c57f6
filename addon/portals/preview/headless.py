"""What drawing needs when Blender has no window: a GPU context, and a 3D viewport to borrow."""

from typing import cast

import bpy
import gpu
from bpy.types import Region, RenderEngine, SpaceView3D

from ...problems import LiminalError


class _StartGPU(RenderEngine):
    """Renders nothing. Before `gpu.init`, only a render can give a script a GPU context."""

    bl_idname = "LIMINAL64_START_GPU"
    bl_label = "Start GPU"
    bl_use_gpu_context = True

    def render(self, depsgraph: bpy.types.Depsgraph) -> None:
        pass


def _has_gpu() -> bool:
    try:
        gpu.types.GPUOffScreen(1, 1).free()
    except (SystemError, RuntimeError):
        return False
    return True


def _render_nothing() -> None:
    bpy.utils.register_class(_StartGPU)
    scene = bpy.data.scenes.new("Start GPU")
    camera = bpy.data.cameras.new("Start GPU")
    try:
        scene.camera = bpy.data.objects.new("Start GPU", camera)
        scene.render.engine = _StartGPU.bl_idname  # type: ignore[assignment]
        scene.render.resolution_x = scene.render.resolution_y = 8
        bpy.ops.render.render(scene=scene.name)
    finally:
        bpy.data.scenes.remove(scene)
        bpy.data.cameras.remove(camera)
        bpy.utils.unregister_class(_StartGPU)


def start_gpu() -> None:
    if _has_gpu():
        return
    remedy = "Install a graphics driver. On Debian: apt install libegl1 libgl1 libgl1-mesa-dri"
    try:
        getattr(gpu, "init", _render_nothing)()
    except (SystemError, RuntimeError) as error:
        raise LiminalError(f"Blender cannot draw here: {error}. {remedy}") from error
    if not _has_gpu():
        raise LiminalError(f"Blender cannot draw here. {remedy}")


def find_viewport() -> tuple[SpaceView3D, Region]:
    for screen in sorted(bpy.data.screens, key=lambda screen: screen.name != "Layout"):
        for area in screen.areas:
            if area.type == "VIEW_3D" and not area.spaces.active.local_view:
                region = next(region for region in area.regions if region.type == "WINDOW")
                return cast(SpaceView3D, area.spaces.active), region
    raise LiminalError(
        "The file has no 3D viewport to draw with. Open one, outside Local View, and save again"
    )
