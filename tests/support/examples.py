"""Builds the scenes of examples/, each of which is a module or a package with a `build()`."""

import importlib

import bpy

from .install import MODULE, ROOT

FOLDER = ROOT / "examples"
TOUR_CODE = FOLDER / "tour/main.c"
TOUR_SCRIPT = FOLDER / "tour/playthrough.txt"
SHOWCASE_SCRIPT = FOLDER / "showcase/playthrough.txt"


def names():
    return sorted(["showcase", "tour", *(path.stem for path in FOLDER.glob("[!_]*.py"))])


def build(name):
    """Build an example in a new file, and return its scene."""
    bpy.ops.wm.read_homefile(use_empty=True, use_factory_startup=True)
    importlib.import_module(f"{MODULE}.examples.{name}").build()
    return bpy.context.scene


def save(path):
    """Save the file so that it opens on the camera's view, in Material Preview."""
    for area in bpy.data.screens["Layout"].areas:
        if area.type == "VIEW_3D":
            space = area.spaces.active
            space.region_3d.view_perspective, space.show_region_ui = "CAMERA", True
            space.shading.type = "MATERIAL"
    bpy.context.preferences.filepaths.save_version = 0
    path.parent.mkdir(parents=True, exist_ok=True)
    bpy.ops.wm.save_as_mainfile(filepath=str(path.absolute()), compress=True)


def legs(playthrough):
    """Return the step at which each leg of a playthrough ends, by the comment that ends it."""
    ends, step = {}, 0
    for line in playthrough.read_text().splitlines():
        action, _, comment = line.partition("#")
        if action.strip():
            step += int(action.split()[0])
            if comment:
                ends[comment.strip()] = step
    return ends
