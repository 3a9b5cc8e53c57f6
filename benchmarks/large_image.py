"""The peak memory of a whole process that exports a plane with an 8192x8192 image."""

import subprocess
import sys
import tempfile
from pathlib import Path

import bpy
import numpy as np
from PIL import Image

from support.build import add_box, glow

SIDE = 8192
# The kernel's own high-water mark starts afresh with each program, unlike that of getrusage.
EXPORT = """
import re, sys
from pathlib import Path
from support.install import installed
with installed():
    import bpy
    from support.game import prepare
    bpy.ops.wm.open_mainfile(filepath=sys.argv[1])
    prepare().checked()
    print("peak", re.search(r"VmHWM:\\s*(\\d+)", Path("/proc/self/status").read_text())[1])
"""


def peak_megabytes(path: Path) -> float:
    bpy.ops.wm.save_as_mainfile(filepath=str(path))
    output = subprocess.check_output([sys.executable, "-c", EXPORT, path], text=True)
    return int(output.partition("peak ")[2].split()[0]) / 1024


def main() -> None:
    material = glow((1, 1, 1))
    add_box("Box", material=material)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        print(f"without the image: {peak_megabytes(folder / 'plain.blend'):.0f} MB")
        pattern = np.random.default_rng(1).integers(0, 256, (64, 64, 4), np.uint8)
        Image.fromarray(pattern).resize((SIDE, SIDE), Image.Resampling.NEAREST).save(
            folder / "a.png"
        )
        tree = material.node_tree
        texture = tree.nodes.new("ShaderNodeTexImage")
        texture.image = bpy.data.images.load(str(folder / "a.png"))
        tree.links.new(texture.outputs["Color"], tree.nodes["Emission"].inputs["Color"])
        print(f"with it: {peak_megabytes(folder / 'large.blend'):.0f} MB (target 600)")
