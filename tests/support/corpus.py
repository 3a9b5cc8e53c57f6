"""Other people's scenes, from the folder that LIMINAL64_CORPUS names."""

import os
from contextlib import redirect_stdout
from io import StringIO
from pathlib import Path

import bpy
import numpy as np
import pytest
from mathutils import Vector

from .build import add_camera

_FOLDER = Path(os.environ.get("LIMINAL64_CORPUS") or "no corpus")
_FILES = sorted(
    str(p.relative_to(_FOLDER)) for kind in ("blend", "glb") for p in _FOLDER.glob(f"*/*.{kind}")
)
each_file = pytest.mark.parametrize("name", _FILES or ["none"])


def corpus_folder():
    folder = os.environ.get("LIMINAL64_CORPUS")
    if not folder:
        pytest.skip("LIMINAL64_CORPUS does not name a folder of test scenes")
    return Path(folder)


def open_corpus(name):
    """Open a .blend of the corpus, and return its path."""
    from liminal64.cli.files import open_scene  # which is there once the zip is installed

    path = corpus_folder() / name
    with redirect_stdout(StringIO()):  # each node group that Fast64 would have supplied gets a line
        open_scene(path)
    return path


def look_at_everything():
    """Add a camera that looks down on the whole scene."""
    depsgraph = bpy.context.evaluated_depsgraph_get()
    shown = (each for each in depsgraph.object_instances if each.object.type == "MESH")
    points = np.array(
        [each.matrix_world @ Vector(c) for each in shown for c in each.object.bound_box]
    )
    center = Vector(points.min(axis=0) + points.max(axis=0)) / 2
    size = Vector(np.ptp(points, axis=0)).length
    eye = center + Vector((0.4, -0.6, 0.55)) * size
    add_camera(eye, center, lens=32, clip_start=size / 50, clip_end=size * 3)


def empty_node_trees():
    """Without Fast64, its node trees make Blender's glTF exporter fail."""
    for material in bpy.data.materials:
        if material.node_tree:
            material.node_tree.nodes.clear()
