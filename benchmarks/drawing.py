"""Console time to draw a model, beside Tiny3D's converter and t3d_model_draw.

Both are timed in ares, with the same cameras and one sun, from the first command to the last. Ours
also includes planning the frame, though in play that overlaps the drawing of the one before.
"""

import math
import shutil
import subprocess
import tempfile
from pathlib import Path
from statistics import fmean

import bpy
from mathutils import Matrix, Vector

from liminal64.exporters.launch import scratch, simulate
from support.build import add, add_camera
from support.corpus import empty_node_trees, open_corpus
from support.game import TOOLS, play, prepare, require

FIELD_OF_VIEW = math.radians(50)
UNITS = 64  # of the converter, in a metre
TURNS = 8
View = tuple[Vector, Vector]  # the eye, and what it looks at


def extent() -> tuple[Vector, float]:
    """Return the centre and the radius of the scene."""
    meshes = [obj for obj in bpy.context.scene.objects if obj.type == "MESH"]
    corners = [obj.matrix_world @ Vector(corner) for obj in meshes for corner in obj.bound_box]
    low, high = (Vector(map(pick, *corners)) for pick in (min, max))
    return (low + high) / 2, (high - low).length / 2


def view_from(distance: float, height: float, turn: float = 0) -> View:
    """Look at the centre from a place given in radii of the scene, and then turn on the spot."""
    center, radius = extent()
    eye = center + Vector((0.6 * distance, -0.8 * distance, height)) * radius
    return eye, eye + Matrix.Rotation(turn, 3, "Z") @ (center - eye)


def clip_range() -> dict[str, float]:
    radius = extent()[1]
    return {"clip_start": radius / 20, "clip_end": 5 * radius}


def ours(views: list[View]) -> list[float]:
    """Return milliseconds for each view, which a marker switches to on a step of its own."""
    scene = bpy.context.scene
    scene.render.fps, scene.frame_start = 60, 0
    for obj in [obj for obj in bpy.data.objects if obj.type in {"LIGHT", "CAMERA"}]:
        bpy.data.objects.remove(obj)
    add("Sun", bpy.data.lights.new("Sun", "SUN"), rotation_euler=(0.5, 0.3, 0))
    for number, view in enumerate(views):
        camera = add_camera(*view, sensor_fit="VERTICAL", angle_y=FIELD_OF_VIEW, **clip_range())
        scene.timeline_markers.new("View", frame=3 * number).camera = camera
    steps = range(1, 3 * len(views), 3)
    frames = play(steps[-1], on="ares", frames=[0, *steps]).frames[1:]
    print("  triangles drawn:", *(f"{frame.triangles:,}" for frame in frames))
    return [(frame.plan_us + frame.rsp_us) / 1000 for frame in frames]


def convert(blend: Path, folder: Path, materials: bool) -> dict[str, bytes]:
    """Return the files that Tiny3D's and libdragon's tools make of the scene."""
    tools, assets, out = TOOLS.libdragon.require() / "bin", folder / "assets", folder / "filesystem"
    assets.mkdir()
    out.mkdir()
    empty_node_trees()
    bpy.ops.export_scene.gltf(
        filepath=str(assets / "model.glb"),
        export_apply=True,
        export_extras=True,
        export_image_format="NONE",
    )
    for image in blend.parent.glob("*.png"):
        copy = shutil.copy(image, assets)
        subprocess.run([tools / "mksprite", "-c", "0", "-o", out, copy], check=True)
    command = [tools / "gltf_to_t3d", "assets/model.glb", "filesystem/model.t3dm"]
    command += ["--ignore-materials"] * (not materials)
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    return {f"filesystem/{path.name}": path.read_bytes() for path in out.iterdir()}


def peer(blend: Path, views: list[View], materials: bool) -> list[float]:
    if not (TOOLS.libdragon.require() / "bin/gltf_to_t3d").exists():
        return []
    points = [f"{p.x * UNITS}, {p.z * UNITS}, {-p.y * UNITS}" for view in views for p in view]
    defined = {
        "FIELD_OF_VIEW": FIELD_OF_VIEW,
        "VIEWS": ", ".join("{{" + point + "}}" for point in points),
        **{name.upper(): metres * UNITS for name, metres in clip_range().items()},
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
            return [int(line) / 1000 for line in simulate.listen(ares, []).log[-len(views) :]]


def compare(label: str, times: list[float], others: list[float]) -> None:
    if not others:
        print(f"{label}: {fmean(times):.2f} ms; gltf_to_t3d is not installed beside libdragon")
        return
    ms, other = fmean(times), fmean(others)
    worst = max(a / b for a, b in zip(times, others, strict=True))
    rest = f"; at worst {worst:.2f}" if len(times) > 1 else ""
    print(f"{label}: {ms:.2f} ms against {other:.2f} ms, or {ms / other:.2f}{rest}")


def main() -> None:
    require("ares")
    blend = open_corpus("testscene/scene.blend")
    views = [view_from(2.0, 1.3)]
    compare("testscene, whole (target 0.85)", ours(views), peer(blend, views, materials=True))

    blend = open_corpus("floatland/platformer.blend")  # its one texture is missing
    views = [view_from(2.0, 1.3)]
    views += [view_from(0.25, 0.1, math.tau * turn / TURNS) for turn in range(TURNS)]
    whole, *close = ours(views)
    others = peer(blend, views, materials=False)
    compare("floatland, whole (target 0.95)", [whole], others[:1])
    compare("floatland, close (target 0.5)", close, others[1:])
    compare("floatland, close, against our own whole (target 0.5)", close, [whole] * TURNS)
