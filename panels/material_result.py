"""Keeps what the exporter makes of the active material, for its panel to show.

Fitting a large image takes too long for a redraw, so a timer does it once edits have paused.
"""

from dataclasses import dataclass
from typing import Any

import bpy
import bpy.utils.previews
import numpy as np
from bpy.types import Depsgraph, Object, Scene

from ..addon import handlers
from ..addon.problems import Problem
from ..exporters.compile.materials.texels import Texels
from ..exporters.compile.materials.textures import TextureFitter
from ..exporters.model.material import Material
from ..exporters.read.arrays import integers
from ..exporters.read.materials.parts import read_parts
from ..exporters.read.materials.reader import MaterialReader

_PAUSE = 0.25  # seconds
_ICON_SIDE = 256


@dataclass(frozen=True)
class Result:
    key: tuple[int, int]
    material: Material
    problems: list[Problem]
    fitted: list[Texels]
    icons: list[int]


_result: Result | None = None
_is_stale = False
_previews: Any = None


def result_for(obj: Object) -> Result | None:
    """Return the last result for the object's active material. A new one brings a redraw."""
    result = _result if _result and _result.key == _key(obj) else None
    if (_is_stale or not result) and not bpy.app.timers.is_registered(_refresh):
        bpy.app.timers.register(_refresh, first_interval=_PAUSE if result else 0)
    return result


def _key(obj: Object) -> tuple[int, int]:
    return obj.session_uid, obj.active_material.session_uid


def _refresh() -> None:
    global _result, _is_stale
    for window in bpy.context.window_manager.windows:
        obj = window.view_layer.objects.active
        if obj and obj.active_material:
            _result, _is_stale = _work_out(obj), False
            break
    for window in bpy.context.window_manager.windows:
        for area in window.screen.areas:
            for region in area.regions:
                if area.type == "VIEW_3D" and region.type == "UI":
                    region.tag_redraw()


def _as_used(reader: MaterialReader, obj: Object) -> Material:
    """Return the active material with the part of its image that most of the mesh's faces show."""
    if obj.type != "MESH" or obj.mode == "EDIT" or obj.modifiers:
        return reader.read(obj.active_material, obj)
    mesh: Any = obj.data
    triangles = mesh.loop_triangles
    is_own = integers(triangles, "material_index") == obj.active_material_index
    if not is_own.any():
        return reader.read(obj.active_material, obj)
    loops = integers(triangles, "loops", 3)[is_own]
    parts = read_parts(reader, obj.active_material, obj, mesh, loops)
    return max(parts, key=lambda part: (bool(part.material.textures), len(part.loops))).material


def _work_out(obj: Object) -> Result:
    problems: list[Problem] = []
    material = _as_used(MaterialReader(problems), obj)
    fitted = TextureFitter().fit(material)
    _previews.clear()
    shows_alpha = material.blended or material.alpha_threshold > 0
    icons = [_icon(str(index), texels, shows_alpha) for index, texels in enumerate(fitted)]
    return Result(_key(obj), material, problems, fitted, icons)


def _icon(name: str, texels: Texels, shows_alpha: bool) -> int:
    zoom = _ICON_SIDE // max(texels.size)
    pixels = texels.shown[::-1].repeat(zoom, axis=0).repeat(zoom, axis=1) / np.float32(255)
    if not shows_alpha:
        pixels[..., 3] = 1
    pixels[..., :3] *= pixels[..., 3:]
    preview = _previews.new(name)
    preview.image_size = pixels.shape[1::-1]
    preview.image_pixels_float.foreach_set(pixels.ravel())
    return preview.icon_id


def _on_update(_scene: Scene, depsgraph: Depsgraph) -> None:
    global _is_stale
    if any(depsgraph.id_type_updated(kind) for kind in ("MATERIAL", "NODETREE", "IMAGE", "MESH")):
        _is_stale = True
        if bpy.app.timers.is_registered(_refresh):
            bpy.app.timers.unregister(_refresh)
            bpy.app.timers.register(_refresh, first_interval=_PAUSE)


def register() -> None:
    global _previews
    _previews = bpy.utils.previews.new()
    handlers.subscribe("depsgraph_update_post", _on_update)


def unregister() -> None:
    global _result
    _result = None
    handlers.unsubscribe("depsgraph_update_post", _on_update)
    if bpy.app.timers.is_registered(_refresh):
        bpy.app.timers.unregister(_refresh)
    bpy.utils.previews.remove(_previews)
