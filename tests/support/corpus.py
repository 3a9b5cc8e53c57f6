"""Other people's scenes, from the folder that LIMINAL64_CORPUS names."""

import os
from contextlib import redirect_stdout
from io import StringIO
from pathlib import Path

import bpy
import pytest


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


def empty_node_trees():
    """Without Fast64, its node trees make Blender's glTF exporter fail."""
    for material in bpy.data.materials:
        if material.node_tree:
            material.node_tree.nodes.clear()
