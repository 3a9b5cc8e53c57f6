"""Whether a level's cells save more time than looking through them takes."""

from dataclasses import replace
from functools import lru_cache

import numpy as np

from ...model.scene import Array, Camera, Scene
from . import fixtures, sight
from .layout import Division

_VIEWS = 12
_LENS = Camera((-0.75, 0.75, -0.56, 0.56, 0.1, 1e6))
_CAMERA_WEIGHT = 4  # in views
_MARGIN = 2.0  # times that it must pay
# The console's microseconds.
VIEW_US, OPENING_US, FIXTURE_US = 60.0, 10.0, 4.0
_BOX_US, _TRIANGLE_US, _PORTAL_US = 60.0, 3.0, 3000.0


def level_eye(place: Array, heading: float) -> Array:
    """Return the matrix of an eye that looks along the ground, so many radians left of +Y."""
    c, s = np.cos(heading), np.sin(heading)
    return np.array([[c, 0, s, place[0]], [s, 0, -c, place[1]], [0, 1, 0, place[2]], [0, 0, 0, 1]])


@lru_cache(8)
def _sample_views(division: Division) -> list[tuple[sight.View, sight.Glimpses]]:
    """Return views from above its level faces, each toward another."""
    if not len(division.stands):
        return []
    pairs = division.stands[
        np.random.RandomState(0).randint(len(division.stands), size=(_VIEWS, 2))
    ]
    views = [
        sight.View(level_eye(a, np.arctan2(a[0] - b[0], b[1] - a[1])), _LENS) for a, b in pairs
    ]
    return [(view, division.finder.flood(view)) for view in views]


def _movers(scene: Scene) -> tuple[fixtures.Boxes, Array]:
    """Return a box and a cost for each portal, and for each mesh that is not still."""
    centers, axes, costs = [], [], []
    for obj in scene.objects:
        if obj.portal:
            centers.append(obj.world[:3, 3])
            axes.append((obj.world[:3, :3] * (obj.portal.width / 2, 0, obj.portal.height / 2)).T)
            costs.append(_PORTAL_US)
        elif obj.mesh and not (obj.is_still or obj.hidden):
            corners = obj.corners()
            centers.append(corners.mean(axis=0))
            axes.append((corners[[4, 2, 1]] - corners[0]) / 2)
            costs.append(_BOX_US + _TRIANGLE_US * len(obj.mesh.triangles))
    boxes = fixtures.Boxes(
        np.zeros(len(costs), int),
        np.reshape(centers, (-1, 3)),
        np.reshape(axes, (-1, 3, 3)),
        np.zeros(len(costs), int),
    )
    return boxes, np.array(costs)


def pays(scene: Scene, division: Division, still: fixtures.Boxes, slack: float) -> bool:
    """Try it from a few places, and from the scene's camera."""
    movers, costs = _movers(scene)
    boxes = fixtures.Boxes(*map(np.concatenate, zip(still, movers, strict=True)))
    costs = np.concatenate([_BOX_US + _TRIANGLE_US * still.triangles, costs])
    held, halves = fixtures.contents(division.cells, boxes, slack), boxes.halves()

    def gain(view: sight.View, glimpses: sight.Glimpses) -> float:
        on_screen, in_view = view.project(boxes.centers, halves)
        seen, tried = sight.in_sight(glimpses, held, on_screen)
        spent = VIEW_US + OPENING_US * glimpses.openings + FIXTURE_US * tried
        return float(costs[in_view & ~seen].sum()) - _MARGIN * spent

    assert scene.camera.camera
    lens = Camera((*_LENS.frame[:5], scene.camera.camera.frame[5]))
    total = sum(gain(replace(view, camera=lens), seen) for view, seen in _sample_views(division))
    if abs(np.linalg.det(scene.camera.world)) > 1e-9:
        eye = scene.camera.world / [*np.linalg.norm(scene.camera.world[:3, :3], axis=0), 1]
        view = sight.View(eye, scene.camera.camera)
        total += _CAMERA_WEIGHT * gain(view, division.finder.flood(view))
    return total > 0
