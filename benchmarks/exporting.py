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
from support import examples
from support.corpus import empty_node_trees, open_corpus
from support.game import TOOLS, prepare, require

RUNS = 15


def median_seconds(*works: Callable[[], object]) -> list[float]:
    """Time each in turn, so that all meet the same load."""
    times: list[list[float]] = [[] for _ in works]
    for _ in range(RUNS):
        for work, each in zip(works, times, strict=True):
            start = time.perf_counter()
            work()
            each.append(time.perf_counter() - start)
    return [statistics.median(each) for each in times]


def move_and_export(folder: Path) -> None:
    next(obj for obj in bpy.context.scene.objects if obj.type == "MESH").location.z += 0.1
    prepare().write(folder)


def compare(folder: Path) -> None:
    converter = (TOOLS.libdragon.path or folder) / "bin/gltf_to_t3d"
    glb, model, numbers = folder / "model.glb", folder / "model.t3dm", count()
    command = [converter, glb, model, "--ignore-materials"]
    works: list[Callable[[], object]] = [
        lambda: move_and_export(folder / str(next(numbers))),
        lambda: move_and_export(folder / "0"),
    ]
    if converter.exists():
        empty_node_trees()
        options = {"export_apply": True, "export_image_format": "NONE"}
        works.append(lambda: bpy.ops.export_scene.gltf(filepath=str(glb), **options))
        works.append(lambda: subprocess.run(command, check=True, capture_output=True))
    first, again, *peer = median_seconds(*works)
    print(f"floatland: {again:.2f} s, or {first:.2f} s to a new folder, with the runtime")
    if peer:
        size = model.stat().st_size / 1000
        print(
            f"glTF {peer[0]:.2f} s + gltf_to_t3d {peer[1]:.2f} s = {sum(peer):.2f} s, {size:.0f} KB"
        )
    else:
        print("gltf_to_t3d is not installed beside libdragon")


def rebuild(label: str, folder: Path) -> None:
    require("ares")
    compiled: list[str] = []

    def move_and_build() -> None:
        move_and_export(folder)
        build = Build(folder, "ares", TOOLS)
        build.wait()
        compiled.extend(line for line in build.output if "[CC]" in line or "[LD]" in line)

    move_and_build()
    compiled.clear()
    (seconds,) = median_seconds(move_and_build)
    print(f"{label}, moved object to ROM: {seconds:.2f} s (target 2), {len(compiled)} compiled")


def main() -> None:
    open_corpus("floatland/platformer.blend")
    sections = compile_scene(read_scene(bpy.context.scene, bpy.context.view_layer, []), []).sections
    geometry = sum(sections[tag].nbytes for tag in ("MESH", "BTCH", "VERT", "INDX"))
    whole = len(prepare().checked().scene)
    print(f"floatland: {geometry / 1000:.0f} KB of geometry, {whole / 1000:.0f} KB in all")
    with tempfile.TemporaryDirectory() as name:
        compare(Path(name))
        rebuild("floatland", Path(name) / "0")
        examples.build("tour")
        rebuild("tour", Path(name) / "0")
