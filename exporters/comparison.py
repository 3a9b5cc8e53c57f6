"""The two sides of Compare: a still of the game from the active camera, and Blender's render."""

import tempfile
from pathlib import Path
from typing import Any

import bpy
from bpy.types import Scene, ViewLayer

from ..addon.problems import LiminalError, Problem
from .bake.cycles import Scratch
from .compile import checks
from .compile.scene import compile_scene
from .format.constants import SCREEN_HEIGHT, SCREEN_WIDTH
from .model import scene as model
from .model.physics import ObjectPhysics
from .read.instances import relative
from .read.scene import read_scene
from .write import project, scene_file

_SAMPLES = 32


def _hold_still(scene: model.Scene, shapeless: set[str]) -> None:
    """Leave out the player's view and the rules, and keep bodies where Blender has them.

    A player among the `shapeless` objects loses the capsule that the game gives it.
    """
    begun = [camera for frame, camera in scene.cuts if frame <= 0]
    scene.camera = begun[-1] if begun else scene.camera
    scene.rules, scene.cuts = [], []
    for obj in scene.objects:
        obj.rules = []
        if obj.physics and obj.physics.is_free:
            obj.local = relative(obj.parent.world, obj.world) if obj.parent else obj.world
            obj.constraints = []
            if obj.physics.is_player and obj.name in shapeless:
                obj.mesh = None
        obj.physics = ObjectPhysics(collision="NONE")


def still(scene: Scene, view_layer: ViewLayer) -> project.Contents:
    """Return a game whose first frame is the current one, seen from the active camera."""
    problems: list[Problem] = []
    with Scratch() as scratch:
        scratch.callback(setattr, scene, "frame_end", scene.frame_end)
        scratch.set(scene, "frame_start", scene.frame_current)
        scene.frame_end = scene.frame_start
        read = read_scene(scene, view_layer, problems)
    checks.require_limits(read)
    if errors := [each.message for each in checks.problems(read) if each.severity == "ERROR"]:
        raise LiminalError("\n".join(errors))
    _hold_still(read, {obj.name for obj in scene.objects if obj.type != "MESH"})
    data = scene_file.pack(compile_scene(read, problems).sections)
    return project.Contents(read.title, data, [], 0, files=read.audio.files())


def render(scene: Any, view_layer: ViewLayer) -> bytes:
    """Return Cycles' picture as a PNG that fits the console's screen. Only Cycles shows portals."""
    if not hasattr(scene, "cycles"):
        raise LiminalError("Compare needs Cycles. Enable it under Preferences > Add-ons.")
    settings = scene.render
    width = settings.resolution_x * settings.pixel_aspect_x
    height = settings.resolution_y * settings.pixel_aspect_y
    zoom = min(SCREEN_WIDTH / width, SCREEN_HEIGHT / height)
    changes = {
        "engine": "CYCLES",
        "resolution_x": round(width * zoom),
        "resolution_y": round(height * zoom),
        "resolution_percentage": 100,
        "pixel_aspect_x": 1,
        "pixel_aspect_y": 1,
        **dict.fromkeys(("use_border", "use_sequencer", "use_stamp", "use_multiview"), False),
    }
    with Scratch() as scratch, tempfile.TemporaryDirectory() as folder:
        for name, value in changes.items():
            scratch.set(settings, name, value)
        scratch.set(scene.cycles, "samples", min(scene.cycles.samples, _SAMPLES))
        scratch.set(scene.cycles, "use_denoising", False)
        _write_png(settings.image_settings, scratch)
        path = Path(folder, "render.png")
        scratch.set(settings, "filepath", str(path))
        try:
            bpy.ops.render.render(write_still=True, scene=scene.name, layer=view_layer.name)
        except RuntimeError as error:
            raise LiminalError(f"Cycles could not render. {str(error).strip()}") from error
        return path.read_bytes()


def _write_png(image: Any, scratch: Scratch) -> None:
    """A change of format resets the depth and the mode, so those are put back last."""
    for name in ("color_depth", "color_mode", "file_format"):
        scratch.callback(setattr, image, name, getattr(image, name))
    if hasattr(image, "media_type"):
        scratch.set(image, "media_type", "IMAGE")
    image.file_format = "PNG"


def remark(scene: Any) -> str:
    """Return what explains the commonest differences."""
    view = scene.view_settings.view_transform
    toned = "" if view == "Standard" else f" Its view is {view}, and the game's is Standard."
    return f"Cycles, on frame {scene.frame_current}. For its shadows, use Bake Lighting.{toned}"
