"""The files that the command reads and writes."""

from pathlib import Path

import bpy

from ..addon.problems import LiminalError
from ..exporters.read.materials.reader import open_named_images


def open_scene(path: Path) -> None:
    """Make the file's active scene the current one. Scripts in the file are not run."""
    suffix = path.suffix.lower()
    if not path.is_file():
        raise LiminalError(f'"{path}" is not a file. Name a .blend, .glb or .gltf file.')
    if suffix not in {".blend", ".glb", ".gltf"}:
        raise LiminalError(f'"{path.name}" is not a .blend, .glb or .gltf file.')
    try:
        if suffix == ".blend":
            bpy.ops.wm.open_mainfile(filepath=str(path), load_ui=False, use_scripts=False)
        else:
            bpy.ops.wm.read_homefile(use_empty=True, use_factory_startup=True)
            bpy.ops.import_scene.gltf(filepath=str(path))
            bpy.context.scene.liminal64.title = path.stem
            open_named_images(path.absolute().parent)
    except RuntimeError as error:
        cause = [
            line for line in str(error).splitlines() if line and not line.startswith("Location")
        ][-1]
        raise LiminalError(
            f'Blender cannot open "{path.name}". {cause.removeprefix("Error: ")}'
        ) from None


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
