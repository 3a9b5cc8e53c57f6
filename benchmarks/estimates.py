"""Measure's estimates against ares, on the corpus, the examples and some buildings.

Each level is seen from the worst places that Measure finds and from some of its other views, with
its world as on the first frame. Fill is compared with the runtime's own, finer estimate. It ends
with the prices that would fit best, for exporters/measure/costs.py.
"""

from collections import Counter
from collections.abc import Iterator
from typing import Any

import bpy
import numpy as np
from mathutils import Matrix

from liminal64.exporters.compile.rooms.sight import View
from liminal64.exporters.measure import costs, frames, models, places, survey
from support import buildings, examples
from support.build import add
from support.corpus import corpus_folder, open_corpus
from support.game import play, prepare, require

OTHERS = 7  # views of each level, beside the worst


def levels() -> Iterator[str]:
    """Open each in turn."""
    for path in sorted(corpus_folder().glob("*/*.[bg]l[eb]*")):
        yield str(open_corpus(path.relative_to(corpus_folder())).relative_to(corpus_folder()))
    examples.build("tour")
    yield "the tour"
    examples.build("showcase")
    for name in [scene.name for scene in bpy.data.scenes]:
        bpy.context.window.scene = bpy.data.scenes[name]
        yield f"the showcase: {name}"
    for name in list(buildings.STYLES)[:2]:
        bpy.ops.wm.read_homefile(use_empty=True, use_factory_startup=True)
        buildings.build(4, buildings.STYLES[name], paint=buildings.plain)
        for number in range(4):
            add("Lamp", bpy.data.lights.new("Lamp", "POINT"), location=(6 * number + 3, 9, 2))
        yield name


def film(eyes: list[Any]) -> None:
    """Show view n after n + 1 steps, with the scene's own lens and no player or rule at work."""
    scene = bpy.context.scene
    lens = scene.camera.data if scene.camera else bpy.data.cameras.new("Lens")
    for owner in (scene, *scene.objects):
        owner.liminal64.rules.clear()
        owner.animation_data_clear()
    for obj in scene.objects:
        obj.liminal64.player.enabled = False
    scene.liminal64.is_level = False
    scene.render.fps, scene.frame_start, scene.frame_end = 60, 0, len(eyes) + 1
    scene.timeline_markers.clear()
    for number, eye in enumerate(eyes, 1):
        camera = add("View", lens, matrix_world=Matrix(eye.tolist()))
        scene.timeline_markers.new("View", frame=number).camera = camera


def compare() -> Iterator[tuple[Counter[str], list[float], list[float]]]:
    """Yield each view's counts, and its CPU, RSP and fill times: estimated, and from ares."""
    export = prepare()
    eyes = [each.eye for each in survey.survey(export.model, export.compiled).worst[:3]]
    every = list(places.eyes_of(export.model))
    eyes += every[:: len(every) // OTHERS + 1]
    if not eyes:
        return
    film(eyes)
    export = prepare()
    model, compiled = export.model, export.compiled
    planner = frames.Planner(model, compiled, models.models_of(model, compiled))
    run = play(len(eyes), on="ares", frames=range(len(eyes) + 1), contents=export.checked())
    for eye, frame in zip(eyes, run.frames[1:], strict=True):
        view = View(eye, model.camera.camera)
        ours = survey.estimate(planner, view)
        counts = sum((Counter(work.counts) for work in planner.frame(view)), Counter())
        theirs = [us / 1000 for us in (frame.cpu_us, frame.rsp_us, frame.fill_us)]
        yield counts, [ours.cpu_ms, ours.rsp_ms, ours.fill_ms], theirs


def fitted(names: list[str], counts: list[Counter[str]], times: Any) -> dict[str, float]:
    """Return the prices, none negative, with the least relative errors."""
    table = np.array([[each[name] for name in names] for each in counts]) / (1000 * times[:, None])
    prices = np.ones(len(names))
    for _ in range(20_000):
        prices *= table.sum(axis=0) / (table.T @ (table @ prices)).clip(1e-12)
    return {name: float(f"{price:.2g}") for name, price in zip(names, prices, strict=True)}


def main() -> None:
    require("ares")
    rows = []
    for name in levels():
        if own := list(compare()):
            rows += own
            ratios = np.array([np.divide(ours, theirs) for _, ours, theirs in own])
            spans = zip(("CPU", "RSP", "fill"), ratios.min(axis=0), ratios.max(axis=0), strict=True)
            print(
                f"{name}:",
                ", ".join(f"{part} {low:.2f} to {high:.2f}" for part, low, high in spans),
            )
    counts, ours, theirs = zip(*rows, strict=True)
    within = (np.abs(np.divide(ours, theirs) - 1) <= 0.3).mean(axis=0)
    print(
        f"Of {len(rows)} views, within 30%:", "CPU {:.0%}, RSP {:.0%}, fill {:.0%}".format(*within)
    )
    for column, prices in enumerate((costs.CPU, costs.RSP)):
        print("Best prices:", fitted(list(prices), list(counts), np.array(theirs)[:, column]))
