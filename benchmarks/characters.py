"""Console time to pose and draw a character, and its clips' size, beside Tiny3D's own.

Both have one plain, lit material and one sun, and are timed in ares over the same steps of a clip.
Ours is the whole step, planning and drawing. The peer is t3d_anim_update, t3d_skeleton_update and
a recorded block of t3d_model_draw_skinned. Both set up the camera and the lights in every frame,
and neither is charged for clearing the screen.
"""

import math
import subprocess
import tempfile
from pathlib import Path
from statistics import fmean

import bpy
from mathutils import Vector

from liminal64.exporters.launch import scratch, simulate
from support.build import add
from support.characters import frame_everything, open_character
from support.game import TOOLS, play, prepare, require
from support.rules import do, when
from support.scene_file import SceneFile

CHARACTERS = {"snake.blend": "Snake_Walk", "Fox.glb": "Run", "robot.blend": "Robot_Running"}
STEPS = 24
FIELD_OF_VIEW = math.radians(40)
DISTANCE = 600  # of the camera, in the converter's units


def stage(file: str) -> bpy.types.Object:
    """Open a character with no action on the clock, and return its armature."""
    bpy.ops.wm.read_homefile(use_empty=True, use_factory_startup=True)
    rig = open_character(file)
    plain = bpy.data.materials.new("Plain")
    plain.use_backface_culling = True
    for obj in list(bpy.data.objects):
        if obj != rig and obj.parent != rig:
            bpy.data.objects.remove(obj)
        elif obj.animation_data:
            obj.animation_data.action = None
    for skin in rig.children:
        skin.data.materials.clear()
        skin.data.materials.append(plain)
    for action in bpy.data.actions:
        action.use_fake_user = True
    camera = frame_everything()
    camera.data.sensor_fit, camera.data.angle_y = "VERTICAL", FIELD_OF_VIEW
    add("Sun", bpy.data.lights.new("Sun", "SUN"), rotation_euler=(0.5, 0.3, 0))
    bpy.context.view_layer.update()
    return rig


def ours(rig: bpy.types.Object, clip: str) -> tuple[float, int]:
    """Return the mean milliseconds, and the bytes of all its clips."""
    when(rig, "START", do("PLAY_CLIP", clip=bpy.data.actions[clip], use_loop=True))
    contents = prepare().checked()
    frames = play(STEPS, on="ares", frames=range(STEPS + 1), contents=contents).frames[1:]
    parts = [fmean(getattr(f, name) for f in frames) for name in ("step_us", "plan_us", "rsp_us")]
    print("  step, plan and draw:", *(f"{each / 1000:.2f}" for each in parts))
    file = SceneFile(contents.scene)
    return sum(parts) / 1000, sum(len(file.bytes_of(tag)) for tag in ("BKEY", "MOTN"))


def empty() -> float:
    """Return the milliseconds of our frame with no character in it."""
    for obj in [obj for obj in bpy.data.objects if obj.type in {"ARMATURE", "MESH"}]:
        bpy.data.objects.remove(obj)
    frames = play(STEPS, on="ares", frames=range(STEPS + 1)).frames[1:]
    return fmean(f.step_us + f.plan_us + f.rsp_us for f in frames) / 1000


def peer(clip: str) -> tuple[float, int]:
    camera = bpy.context.scene.camera
    reach = camera.data.clip_end / 3
    units = max(round(DISTANCE / reach), 1)
    ends = camera.location, camera.matrix_world @ Vector((0, 0, -reach))
    defined = {
        "FIELD_OF_VIEW": FIELD_OF_VIEW,
        "CLIP_START": camera.data.clip_start * units,
        "CLIP_END": camera.data.clip_end * units,
        "VIEW": ", ".join(f"{{{{{p.x * units}, {p.z * units}, {-p.y * units}}}}}" for p in ends),
        "CLIP": f'"{clip}"',
        "STEPS": STEPS,
    }
    source = "".join(f"#define {name} {value}\n" for name, value in defined.items())
    source += Path(__file__).with_name("characters_peer.c").read_text()
    contents = prepare().checked()
    with tempfile.TemporaryDirectory() as name:
        out = Path(name, "filesystem")
        out.mkdir()
        bpy.ops.export_scene.gltf(filepath=f"{name}/model.glb", export_apply=True)
        command = [
            TOOLS.libdragon.require() / "bin/gltf_to_t3d",
            "model.glb",
            "filesystem/model.t3dm",
        ]
        command += ["--ignore-materials", f"--base-scale={units}"]
        subprocess.run(command, cwd=name, check=True, capture_output=True)
        files = {f"filesystem/{path.name}": path.read_bytes() for path in out.iterdir()}
    clips = [data for path, data in files.items() if path.endswith(".sdata")]
    assert len(clips) == len(bpy.data.actions), "both must have the same clips"
    with (
        scratch.built(contents, "ares", TOOLS, files=files | {"src/main.c": source.encode()}) as at,
        simulate.start_ares(at / contents.rom, TOOLS) as ares,
    ):
        times = [line for line in simulate.listen(ares, []).log if line.isdigit()][-STEPS:]
    return fmean(map(int, times)) / 1000, sum(map(len, clips))


def main() -> None:
    require("ares")
    for file, clip in CHARACTERS.items():
        ms, size = ours(stage(file), clip)
        if not (TOOLS.libdragon.require() / "bin/gltf_to_t3d").exists():
            print(f"{file}: {ms:.2f} ms, {size:,} bytes; gltf_to_t3d is not beside libdragon")
            continue
        other, other_size = peer(clip)
        print(f"{file} (target 0.9): {ms:.2f} ms against {other:.2f} ms, or {ms / other:.2f}")
        print(f"  clips (target 1.25): {size:,} against {other_size:,}, or {size / other_size:.2f}")
    print(f"Our frame with nothing in it: {empty():.2f} ms")
