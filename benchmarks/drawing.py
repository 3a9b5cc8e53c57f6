"""Console time to draw a model, beside Tiny3D's converter and t3d_model_draw.

Both are timed in ares, with the same camera and one sun, from the first command to the last. Ours
also includes planning the frame.
"""

import math
import shutil
import subprocess
import tempfile
from pathlib import Path

import bpy
from mathutils import Vector

from liminal64.exporters.launch import scratch, simulate
from support.build import add, add_camera
from support.corpus import open_corpus
from support.game import TOOLS, play, prepare, require

FIELD_OF_VIEW = math.radians(50)
UNITS = 64  # of the converter, in a metre


def look(distance: float, height: float) -> tuple[Vector, Vector]:
    """Leave one sun and one camera, at `distance` and `height` in radii of the scene."""
    corners = [
        o.matrix_world @ Vector(c)
        for o in bpy.context.scene.objects
        if o.type == "MESH"
        for c in o.bound_box
    ]
    low, high = (Vector(map(pick, *corners)) for pick in (min, max))
    target, radius = (low + high) / 2, (high - low).length / 2
    for obj in [obj for obj in bpy.data.objects if obj.type in {"LIGHT", "CAMERA"}]:
        bpy.data.objects.remove(obj)
    add("Sun", bpy.data.lights.new("Sun", "SUN"), rotation_euler=(0.5, 0.3, 0))
    eye = target + Vector((0.6 * distance, -0.8 * distance, height)) * radius
    clip = {"clip_start": radius / 20, "clip_end": 5 * radius}
    add_camera(eye, target, sensor_fit="VERTICAL", angle_y=FIELD_OF_VIEW, **clip)
    return eye, target


def ours() -> float:
    frame = play(2, on="ares", frames=[1, 2]).frames[-1]
    print(f"  {frame.triangles:,} triangles, planned in {frame.plan_us / 1000:.2f} ms")
    return (frame.plan_us + frame.rsp_us) / 1000


def convert(blend: Path, folder: Path, materials: bool) -> dict[str, bytes]:
    """Return the files that Tiny3D's and libdragon's tools make of the scene."""
    tools, assets, out = TOOLS.libdragon.require() / "bin", folder / "assets", folder / "filesystem"
    assets.mkdir()
    out.mkdir()
    for material in bpy.data.materials:  # Fast64's graphs break glTF's exporter without Fast64
        if material.node_tree:
            material.node_tree.nodes.clear()
    bpy.ops.export_scene.gltf(
        filepath=str(assets / "model.glb"),
        export_apply=True,
        export_extras=True,
        export_image_format="NONE",
    )
    for image in blend.parent.glob("*.png"):
        subprocess.run(
            [tools / "mksprite", "-c", "0", "-o", out, shutil.copy(image, assets)], check=True
        )
    command = [tools / "gltf_to_t3d", "assets/model.glb", "filesystem/model.t3dm"]
    subprocess.run(
        command + ["--ignore-materials"] * (not materials),
        cwd=folder,
        check=True,
        capture_output=True,
    )
    return {f"filesystem/{path.name}": path.read_bytes() for path in out.iterdir()}


def peer(blend: Path, eye: Vector, target: Vector, materials: bool = True) -> float | None:
    if not (TOOLS.libdragon.require() / "bin/gltf_to_t3d").exists():
        return None
    lens = bpy.context.scene.camera.data
    defined = {
        "FIELD_OF_VIEW": FIELD_OF_VIEW,
        "CLIP_START": lens.clip_start * UNITS,
        "CLIP_END": lens.clip_end * UNITS,
        **{
            name: f"{p.x * UNITS}, {p.z * UNITS}, {-p.y * UNITS}"
            for name, p in (("EYE", eye), ("TARGET", target))
        },
    }
    source = "".join(f"#define {name} {value}\n" for name, value in defined.items())
    source += Path(__file__).with_name("drawing_peer.c").read_text()
    contents = prepare().checked()
    with tempfile.TemporaryDirectory() as name:
        files = {**convert(blend, Path(name), materials), "src/main.c": source.encode()}
        with (
            scratch.built(contents, "ares", TOOLS, files=files) as folder,
            simulate.start_ares(folder / contents.rom, TOOLS) as ares,
        ):
            return int(simulate.listen(ares, []).log[-1]) / 1000


def compare(label: str, ms: float, other: float | None, target: float) -> None:
    if other is None:
        print(f"{label}: {ms:.2f} ms; gltf_to_t3d is not installed beside libdragon")
    else:
        print(f"{label}: {ms:.2f} ms against {other:.2f} ms, or {ms / other:.2f} (target {target})")


def main() -> None:
    require("ares")
    blend = open_corpus("testscene/scene.blend")
    view = look(2.0, 1.3)
    compare("testscene, whole", ours(), peer(blend, *view), 0.95)

    blend = open_corpus("floatland/platformer.blend")
    look(2.0, 1.3)
    whole = ours()
    view = look(0.25, 0.1)
    close = ours()
    compare("floatland, close against our own whole", close, whole, 0.5)
    compare("floatland, close against all of it in Tiny3D", close, peer(blend, *view, False), 0.5)
