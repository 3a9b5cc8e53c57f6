"""Buildings of furnished rooms, with occlusion and without.

Times are the console's, in ares: the mean of six views from the corner room, turning on the spot
from along one outer wall to along the other. CPU time is the step, the plan and the commands.
"""

import math
import time
from statistics import fmean

import bpy
from mathutils import Vector

from liminal64.exporters.compile.rooms.layout import layout_of
from support import buildings
from support.build import add
from support.buildings import STYLES, Style
from support.game import play, prepare, require

TURNS = 6


def build(side: int, style: Style) -> range:
    bpy.ops.wm.read_homefile(use_empty=True, use_factory_startup=True)
    buildings.build(side, style, paint=buildings.plain)
    add("Sun", bpy.data.lights.new("Sun", "SUN"), rotation_euler=(0.5, 0.3, 0))
    eye, turns = Vector((0.8, 0.7, 1.6)), [math.pi / 2 * n / (TURNS - 1) for n in range(TURNS)]
    targets = [eye + Vector((math.cos(turn), math.sin(turn), -0.05)) for turn in turns]
    return buildings.film([(style.matrix @ eye, style.matrix @ target) for target in targets])


def times(steps: range, uses_occlusion: bool) -> tuple[float, float, float]:
    """Return the triangles, and the RSP's and the CPU's milliseconds."""
    bpy.context.scene.liminal64.use_occlusion = uses_occlusion
    frames = play(len(steps), on="ares", frames=[*steps, len(steps)]).frames[1:]
    return (
        fmean(frame.triangles for frame in frames),
        fmean(frame.rsp_us for frame in frames) / 1000,
        fmean(frame.cpu_us for frame in frames) / 1000,
    )


def export_seconds() -> tuple[float, float]:
    """Return the CPU time that occlusion adds to the first export, and to one after that."""
    taken = {}
    for name in ("off", "first", "again") * 2:
        bpy.context.scene.liminal64.use_occlusion = name != "off"
        if name == "first":
            layout_of.cache_clear()
        start = time.process_time()
        prepare()
        taken[name] = min(taken.get(name, math.inf), time.process_time() - start)
    return taken["first"] - taken["off"], taken["again"] - taken["off"]


def compare(label: str, ours: tuple[float, ...], others: tuple[float, ...]) -> None:
    print(
        f"{label}: {ours[0]:,.0f} triangles against {others[0]:,.0f};",
        *(
            f"{name} {ours[n]:.2f} against {others[n]:.2f} ms, or {ours[n] / others[n]:.2f};"
            for n, name in ((1, "RSP"), (2, "CPU"))
        ),
        "export +{:.2f} s, then +{:.2f} s".format(*export_seconds()),
    )


def main() -> None:
    require("ares")
    print("25 rooms, on against off (targets: RSP 0.2, CPU 0.4, export 1 s)")
    with_25 = {}
    for name, style in STYLES.items():
        steps = build(5, style)
        with_25[name] = times(steps, True)
        compare(name, with_25[name], times(steps, False))
    print("100 rooms against 25 (target 1.25)")
    for name, style in STYLES.items():
        if not style.joined and style.storeys == 1:  # the rest fill the memory
            compare(name, times(build(10, style), True), with_25[name])
