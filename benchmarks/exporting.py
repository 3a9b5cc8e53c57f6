"""Time to export, beside glTF and gltf_to_t3d, and time from a moved object to a new ROM."""

import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable
from itertools import count
from pathlib import Path

import bpy

from liminal64.exporters.compile.scene import compile_scene
from liminal64.exporters.launch.build import Build
from liminal64.exporters.read.scene import read_scene
from support.corpus import empty_node_trees, open_corpus
from support.game import TOOLS, prepare, require

RUNS = 7


def median_seconds(work: Callable[[], object]) -> float:
    times = []
    for _ in range(RUNS):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def peer(folder: Path) -> None:
    converter = (TOOLS.libdragon.path or folder) / "bin/gltf_to_t3d"
    if not converter.exists():
        print("gltf_to_t3d is not installed beside libdragon")
        return
    glb, model = folder / "model.glb", folder / "model.t3dm"
    empty_node_trees()
    options = {"export_apply": True, "export_image_format": "NONE"}
    gltf = median_seconds(lambda: bpy.ops.export_scene.gltf(filepath=str(glb), **options))
    command = [converter, glb, model, "--ignore-materials"]
    t3d = median_seconds(lambda: subprocess.run(command, check=True, capture_output=True))
    size = model.stat().st_size / 1000
    print(f"glTF {gltf:.2f} s + gltf_to_t3d {t3d:.2f} s = {gltf + t3d:.2f} s, {size:.0f} KB")


def rebuild(folder: Path) -> None:
    require("ares")
    moved = next(obj for obj in bpy.context.scene.objects if obj.type == "MESH")
    compiled: list[str] = []

    def move_and_build() -> None:
        moved.location.z += 0.1
        prepare().write(folder)
        build = Build(folder, "ares", TOOLS)
        build.wait()
        compiled.extend(line for line in build.output if "[CC]" in line or "[LD]" in line)

    move_and_build()
    compiled.clear()
    seconds = median_seconds(move_and_build)
    print(f"moved object to new ROM: {seconds:.2f} s (target 2), {len(compiled)} files compiled")


def main() -> None:
    open_corpus("floatland/platformer.blend")
    sections = compile_scene(read_scene(bpy.context.scene, bpy.context.view_layer, []), []).sections
    geometry = sum(sections[tag].nbytes for tag in ("MESH", "BTCH", "VERT", "INDX"))
    with tempfile.TemporaryDirectory() as name:
        folder, numbers = Path(name), count()
        seconds = median_seconds(lambda: prepare().write(folder / str(next(numbers))))
        whole = (folder / "0/filesystem/scene.l64").stat().st_size
        print(
            f"floatland to a new project: {seconds:.2f} s, {geometry / 1000:.0f} KB of geometry, "
            f"{whole / 1000:.0f} KB with collision and all else"
        )
        peer(folder)
        rebuild(folder / "0")
