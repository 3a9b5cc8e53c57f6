"""The live preview's picture from the active camera, drawn with no window."""

from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import bpy
import numpy as np
from bpy.types import (
    LayerCollection,
    Node,
    Object,
    Scene,
    ShaderNodeEmission,
    SpaceView3D,
    ViewLayer,
)
from gpu.types import GPUOffScreen
from numpy.typing import NDArray

from ... import png
from ...problems import LiminalError
from ...visibility import exported_objects
from ...writing import override
from .. import geometry
from ..query import is_portal
from . import clipping, headless, other_time
from .blanking import hide_overlays
from .plan import Rect, View, plan_views
from .renderer import Renderer, shading_fault
from .world import SceneWorld

_LARGEST = 8192


def write_preview(scene: Scene, path: str | Path, width: int, height: int) -> None:
    """Write `draw_preview` as a PNG."""
    data = png.encode(draw_preview(scene, width, height))
    try:
        Path(path).write_bytes(data)
    except OSError as error:
        raise LiminalError(
            f'Cannot write "{path}": {error.strerror}. Choose a file in a folder that you can write'
        ) from error


def draw_preview(
    scene: Scene, width: int, height: int, shading: str = "SOLID"
) -> NDArray[np.uint8]:
    """Return rows of RGB pixels from the top, of the objects that a render would include.

    Solid shading is lit by Blender's studio light, unless every surface is an Emission shader.
    """
    _check(scene, width, height, shading)
    headless.start_gpu()
    space, region = headless.find_viewport()
    layer = bpy.context.view_layer if scene == bpy.context.scene else scene.view_layers[0]
    exported = exported_objects(layer)
    with ExitStack() as undo:
        undo.callback(layer.update)
        for target, values in (
            *_visibility_settings(layer, exported),
            *_shading_settings(space, scene, exported, shading),
        ):
            override(undo, target, values)
        hide_overlays(undo, space)
        clipping.prepare(space, region)
        for obj in exported:
            if obj.hide_get(view_layer=layer):
                obj.hide_set(False, view_layer=layer)
                undo.callback(obj.hide_set, True, view_layer=layer)
        layer.update()
        undo.callback(other_time.remove_all)
        other_time.prepare(scene)

        def hidden(obj: Object) -> bool:
            return obj.hide_render or obj.original not in exported

        world = SceneWorld(layer.depsgraph, hidden)
        root = camera_view(world, Rect(0, 0, width, height))
        plan_views(root, world, scene.liminal64.portals.depth, scene.liminal64.portals.views)
        renderer = Renderer()
        undo.callback(renderer.free)
        renderer.render(root, world, space, region)
        return _pixels(renderer.draw(root, world, space, region)[0])


def _check(scene: Scene, width: int, height: int, shading: str) -> None:
    camera = scene.camera
    if camera is None or camera.type != "CAMERA":
        raise LiminalError(
            f'Scene "{scene.name}" has no active camera. Add one, or choose it in Scene Properties'
        )
    if camera.data.type not in {"PERSP", "ORTHO"}:
        raise LiminalError(f'Camera "{camera.name}" must be Perspective or Orthographic')
    if not (0 < width <= _LARGEST and 0 < height <= _LARGEST):
        raise LiminalError(f"A preview has 1 to {_LARGEST} pixels a side, not {width}x{height}")
    if fault := shading_fault(shading):
        raise LiminalError(fault)


def camera_view(world: SceneWorld, screen: Rect) -> View:
    """As in the game, all of the camera's frame shows, and more if `screen` has another shape."""
    depsgraph, render = world.depsgraph(world.now), world.scene.render
    camera = world.scene.camera.evaluated_get(depsgraph)
    if geometry.scale_fault(camera.matrix_world) == "ZERO":
        raise LiminalError(f'Camera "{camera.name}" has a scale of zero. Clear its scale (Alt+S)')
    projection = camera.calc_matrix_camera(
        depsgraph,
        x=render.resolution_x,
        y=render.resolution_y,
        scale_x=render.pixel_aspect_x,
        scale_y=render.pixel_aspect_y,
    )
    wider = projection[1][1] / projection[0][0] * screen.height / screen.width
    fit = np.diag([min(wider, 1), min(1 / wider, 1), 1, 1])
    return View(np.array(camera.matrix_world, float), fit @ np.array(projection), world.now, screen)


def _visibility_settings(
    layer: ViewLayer, exported: set[Object]
) -> Iterator[tuple[Any, dict[str, Any]]]:
    """Yield the settings that make a viewport show whatever a render would."""
    collections: list[LayerCollection] = list(layer.layer_collection.children)
    for each in collections:
        collections.extend(each.children)
        yield each, {"hide_viewport": False}
        yield each.collection, {"hide_viewport": False}
    for obj in exported:
        yield obj, {"hide_viewport": False, "show_in_front": False}
        if not is_portal(obj) and not obj.hide_render:
            yield obj, {"display_type": "TEXTURED"}


def _shading_settings(
    space: SpaceView3D, scene: Scene, exported: set[Object], shading: str
) -> Iterator[tuple[Any, dict[str, Any]]]:
    """Yield the settings that make the picture depend on the scene alone."""
    yield bpy.context.preferences.system, {"viewport_aa": "OFF"}
    yield space, {"use_local_collections": False, "show_object_viewport_mesh": True}
    yield space.shading, {"type": shading}
    if shading != "SOLID":
        yield space.shading, {"use_scene_lights": True, "use_scene_world": True}
        return
    scenery = [obj for obj in exported if not is_portal(obj) and not obj.hide_render]
    shaders = {slot.material: _shader(slot.material) for o in scenery for slot in o.material_slots}
    for material, shader in shaders.items():
        if color := _color(shader):
            yield material, {"diffuse_color": (*color, 1.0)}
    bare = any(obj.type == "MESH" and not obj.material_slots for obj in scenery)
    glowing = all(isinstance(shader, ShaderNodeEmission) for shader in shaders.values())
    sky = (_color(_shader(scene.world)) or scene.world.color[:]) if scene.world else (0, 0, 0)
    effects = ("xray", "shadows", "cavity", "object_outline", "backface_culling")
    yield space.shading, {f"show_{name}": False for name in effects}
    yield space.shading, {"light": "FLAT" if glowing and not bare else "STUDIO", "use_dof": False}
    yield space.shading, {"color_type": "TEXTURE"}
    yield space.shading, {"background_type": "VIEWPORT", "background_color": sky}


def _shader(owner: Any) -> Node | None:
    """Return the node that gives a material or a world its surface."""
    output = owner and owner.node_tree and owner.node_tree.get_output_node("ALL")
    links = output.inputs["Surface"].links if output else ()
    return links[0].from_node if links else None


def _color(shader: Node | None) -> tuple[float, ...] | None:
    socket = shader and (shader.inputs.get("Base Color") or shader.inputs.get("Color"))
    if not socket or socket.is_linked or socket.type != "RGBA":
        return None
    strength = shader.inputs["Strength"].default_value if "Strength" in shader.inputs else 1
    return tuple(min(channel * strength, 1.0) for channel in socket.default_value[:3])


def _pixels(canvas: GPUOffScreen) -> NDArray[np.uint8]:
    buffer = canvas.texture_color.read()
    buffer.dimensions = canvas.width * canvas.height * 4  # or numpy scrambles it in Blender 4
    return np.array(buffer, dtype=np.uint8).reshape(canvas.height, canvas.width, 4)[::-1, :, :3]
