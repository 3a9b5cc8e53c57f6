"""The places where a level's frames take longest, and why."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ..compile.rooms.sight import View
from ..compile.scene import CompiledScene
from ..model.scene import Array, Camera, Scene
from . import costs
from .frames import Planner, Work
from .models import models_of
from .places import eyes_of

_LISTED = 5
_APART = 4.0  # metres between the places that are listed
_MUCH = 1 / 3  # of a time, from which one thing is named as its cause


@dataclass(frozen=True)
class Estimate:
    eye: Array
    """It looks along -Z."""
    cpu_ms: float
    rsp_ms: float
    fill_ms: float
    views: int
    triangles: int
    cause: str

    @property
    def frame_ms(self) -> float:
        """The three processors work at once."""
        return max(self.cpu_ms, self.rsp_ms, self.fill_ms)

    @property
    def frames_per_second(self) -> int:
        return max(1, min(60, int(1000 / self.frame_ms)))


@dataclass(frozen=True)
class Survey:
    worst: list[Estimate]
    count: int
    """Of the views that were tried."""
    median_ms: float
    camera: Camera
    """The lens that they were tried with."""


def _cpu(work: Work) -> float:
    return costs.total(costs.CPU, work.counts)


def _rsp(work: Work) -> float:
    return costs.total(costs.RSP, work.counts)


def _fill(work: Work) -> float:
    return work.fill_us


def _cause(works: list[Work], time: Callable[[Work], float]) -> str:
    total = sum(map(time, works))
    portals = {work.portal for work in works[1:]}
    through = {name: sum(time(w) for w in works if w.portal == name) for name in sorted(portals)}
    if sum(through.values()) > total / 2:
        return f'What is seen through "{max(through, key=through.__getitem__)}"'
    if time is _fill:
        is_blended = sum(work.blended_us for work in works) > _MUCH * total
        return "Large transparent surfaces" if is_blended else "Surfaces drawn over each other"
    if time is _cpu:
        return f"{sum(work.counts['instances'] for work in works):,.0f} objects in view"
    lighting = {name: price for name, price in costs.RSP.items() if "times" in name}
    if sum(costs.total(lighting, work.counts) for work in works) > _MUCH * total:
        return "Lights or fog on many vertices"
    triangles = sum((work.triangles for work in works), Counter[str]())
    for name, count in triangles.most_common(1):
        if count > _MUCH * triangles.total():
            return f'{count:,} triangles of "{name}"'
    return f"{triangles.total():,} triangles in view"


def estimate(planner: Planner, view: View) -> Estimate:
    works = planner.frame(view)
    times = {time: float(sum(map(time, works))) / 1000 for time in (_cpu, _rsp, _fill)}
    triangles = sum(work.triangles.total() for work in works)
    cause = _cause(works, max(times, key=times.__getitem__))
    return Estimate(view.eye, times[_cpu], times[_rsp], times[_fill], len(works), triangles, cause)


def survey(scene: Scene, compiled: CompiledScene) -> Survey:
    lens, models = scene.camera.camera, models_of(scene, compiled)
    assert lens
    if models is None:
        return Survey([], 0, 0.0, lens)
    planner = Planner(scene, compiled, models)
    tried = [estimate(planner, View(eye, lens)) for eye in eyes_of(scene)]
    tried.sort(key=lambda each: -each.frame_ms)
    worst: list[Estimate] = []
    for each in tried:
        gaps = (np.linalg.norm((each.eye - other.eye)[:3, 3]) for other in worst)
        if len(worst) < _LISTED and all(gap >= _APART for gap in gaps):
            worst.append(each)
    return Survey(worst, len(tried), tried[len(tried) // 2].frame_ms if tried else 0.0, lens)
