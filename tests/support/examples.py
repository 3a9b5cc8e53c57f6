"""Builds the scenes of examples/, each of which is a module or a package with a `build()`."""

import importlib.util
import sys

import bpy

from .install import ROOT

FOLDER = ROOT / "examples"
SHOWCASE_CODE = FOLDER / "showcase/main.c"
PLAYTHROUGH = FOLDER / "showcase/playthrough.txt"


def names():
    return sorted(["showcase", *(path.stem for path in FOLDER.glob("*.py"))])


def build(name):
    """Build an example in a new file, and return its scene."""
    if str(FOLDER) not in sys.path:
        sys.path.append(str(FOLDER))
    path = FOLDER / name / "__init__.py" if (FOLDER / name).is_dir() else FOLDER / f"{name}.py"
    spec = importlib.util.spec_from_file_location(f"example_{name}", path)  # benchmarks share names
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    bpy.ops.wm.read_homefile(use_empty=True, use_factory_startup=True)
    module.build()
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


def legs(playthrough=PLAYTHROUGH):
    """Return the step at which each leg of a playthrough ends, by the comment that ends it."""
    ends, step = {}, 0
    for line in playthrough.read_text().splitlines():
        action, _, comment = line.partition("#")
        if action.strip():
            step += int(action.split()[0])
            if comment:
                ends[comment.strip()] = step
    return ends
