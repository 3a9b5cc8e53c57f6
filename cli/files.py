"""The files that the command reads and writes."""

import math
from pathlib import Path

import bpy

from ..addon.problems import LiminalError, Problem
from ..exporters.read.materials.reader import open_named_images


def open_scene(path: Path) -> list[Problem]:
    """Make the file's active scene the current one, and return any doubts about its reading.

    Scripts in the file are not run.
    """
    suffix = path.suffix.lower()
    if not path.is_file():
        raise LiminalError(f'"{path}" is not a file. Name a .blend, .glb or .gltf file.')
    if suffix not in {".blend", ".glb", ".gltf"}:
        raise LiminalError(f'"{path.name}" is not a .blend, .glb or .gltf file.')
    try:
        if suffix == ".blend" and _crashes_blender(path):
            _append_scenes(path)
        elif suffix == ".blend":
            bpy.ops.wm.open_mainfile(filepath=str(path), load_ui=False, use_scripts=False)
            return _version_problems(path.name, bpy.data.version[:2])
        else:
            bpy.ops.wm.read_homefile(use_empty=True, use_factory_startup=True)
            bpy.ops.import_scene.gltf(filepath=str(path))
            bpy.context.scene.liminal64.title = path.stem
            _fit_frame_range(bpy.context.scene)
            open_named_images(path.absolute().parent)
    except RuntimeError as error:
        cause = [
            line for line in str(error).splitlines() if line and not line.startswith("Location")
        ][-1]
        raise LiminalError(
            f'Blender cannot open "{path.name}". {cause.removeprefix("Error: ")}'
        ) from None
    return []


def _version_problems(name: str, saved_by: tuple[int, ...]) -> list[Problem]:
    """Blender opens a newer Blender's file, and drops whatever it does not know."""
    if saved_by <= bpy.app.version[:2]:
        return []
    message = (
        f'"{name}" was saved by Blender {saved_by[0]}.{saved_by[1]}, and Blender '
        f"{bpy.app.version_string} may misread it. Use `blender -c liminal64` from the newer "
        "one, or install the command on the Python that its `bpy` wheel needs."
    )
    return [Problem("WARNING", message)]


def _fit_frame_range(scene: bpy.types.Scene) -> None:
    """glTF has no frame range, and the importer leaves Blender's default of 1 to 250."""
    animations = (obj.animation_data for obj in scene.objects)
    ranges = [each.action.frame_range for each in animations if each and each.action]
    if ranges:
        # glTF keeps seconds as 32-bit floats, so a whole frame comes back a little off.
        scene.frame_start = math.floor(min(span[0] for span in ranges) + 0.01)
        scene.frame_end = math.ceil(max(span[1] for span in ranges) - 0.01)
        scene.frame_set(scene.frame_start)


def _crashes_blender(path: Path) -> bool:
    """Blender 5.2 can crash on opening a file that lacks a library, as old Fast64 files do."""
    if bpy.app.version < (5, 2):
        return False
    try:
        with bpy.data.libraries.load(str(path.absolute())) as (stored, _):
            libraries = [library.filepath for library in stored.libraries]
    except (OSError, ValueError):  # opening it will say what is wrong
        return False
    paths = (bpy.path.abspath(each, start=str(path.parent)) for each in libraries)
    return not all(Path(each.replace("\\", "/")).is_file() for each in paths)


def _append_scenes(path: Path) -> None:
    from blend_render_info import read_blend_rend_chunk

    bpy.ops.wm.read_homefile(use_empty=True, use_factory_startup=True)
    bpy.context.preferences.filepaths.use_scripts_auto_execute = False
    empty = bpy.context.scene
    empty.name = "(empty)"
    active = [name for _, _, name in read_blend_rend_chunk(str(path))]
    with bpy.data.libraries.load(str(path.absolute())) as (stored, wanted):
        wanted.scenes = sorted(stored.scenes, key=lambda name: name not in active)
    for scene in wanted.scenes:
        scene.liminal64.title = scene.liminal64.title.strip() or path.stem
    if wanted.scenes:
        bpy.context.window.scene = wanted.scenes[0]
        bpy.data.scenes.remove(empty)


def read(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise LiminalError(f'Cannot read "{path}": {error.strerror}.') from None


def write(path: Path, data: bytes) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)
    except OSError as error:
        raise LiminalError(f'Cannot write "{path}": {error.strerror}.') from None
