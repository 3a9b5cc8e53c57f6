"""Whether a level's cells save more time than looking through them takes."""

from functools import lru_cache
from itertools import product
from typing import Any

import numpy as np
from mathutils.bvhtree import BVHTree

from ...model.scene import Array, Camera, Object, Scene
from ...model.topology import area_vectors
from . import fixtures, occluders, sight
from .layout import Division

_VIEWS = 12
_FRAME = (-0.75, 0.75, -0.56, 0.56, 0.1)  # of their lens, but for its far end
_LEVEL = 0.7  # the cosine of the steepest floor
_ROOMY = 4.0  # a floor's area over the least occluder's, past which it is stood on no oftener
_EYE = 0.75  # an eye's height, over the side of the least occluder
_CAMERA_WEIGHT = 4  # in views
_MARGIN = 2.0  # times that it must pay
_OPEN = 0.15  # the share of the drawing that walls hide, below which no cells are tried
_SAMPLES = 64  # boxes from which that share is judged
_SPOTS = np.array([(0, 0, 0), *product((-1, 1), repeat=3)])  # in each
# The console's microseconds. An opening's are for one that the flood goes through, with its share
# of those that are tried in vain.
_VIEW_US, _MOVER_US = 150.0, 30.0
OPENING_US, PART_US = 80.0, 2.3
_BOX_US, _TRIANGLE_US, _PORTAL_US = 60.0, 3.0, 3000.0


def level_eye(place: Array, heading: float) -> Array:
    """Return the matrix of an eye that looks along the ground, so many radians left of +Y."""
    c, s = np.cos(heading), np.sin(heading)
    return np.array([[c, 0, s, place[0]], [s, 0, -c, place[1]], [0, 1, 0, place[2]], [0, 0, 0, 1]])


def _standing_eyes(faces: Array) -> list[Array]:
    """Return a few above the floors, but not the roof, each of which looks toward another."""
    corners, upward = faces["corners"], faces["plane"][:, 2]
    least_area = occluders.least_area_for(corners.reshape(-1, 3))
    places = np.add(corners.mean(axis=1), (0, 0, _EYE * least_area**0.5))
    from_above, from_below = np.where(upward > 0, faces["hides"].T, faces["hides"].T[::-1])
    looks_up = faces["looks_front"] == (upward > 0)
    is_floor = (np.abs(upward) > _LEVEL) & from_above & (looks_up | ~from_below)
    areas = (np.linalg.norm(area_vectors(corners), axis=1) / 2).clip(max=_ROOMY * least_area)
    areas *= is_floor & (places[:, 2] < corners[..., 2].max())
    if not areas.any():
        return []
    pairs = places[np.random.RandomState(0).choice(len(areas), (_VIEWS, 2), p=areas / areas.sum())]
    return [level_eye(a, np.arctan2(a[0] - b[0], b[1] - a[1])) for a, b in pairs]


@lru_cache(8 * _VIEWS)
def _flood(division: Division, eye: bytes, camera: Camera) -> sight.Sight:
    return division.finder.flood(sight.View(np.frombuffer(eye).reshape(4, 4), camera))


def _opens(obj: Object) -> bool:
    """Whether it is a portal with a view."""
    partner = obj.portal and not obj.portal.exit_only and obj.portal.partner
    return bool(partner and not (obj.hidden or partner.hidden))


def _movers(meshes: list[Object], portals: list[Object]) -> fixtures.Boxes:
    centers, axes = [], []
    for obj in meshes:
        corners = obj.corners()
        centers.append(corners.mean(axis=0))
        axes.append((corners[[4, 2, 1]] - corners[0]) / 2)
    for obj in portals:
        assert obj.portal
        centers.append(obj.world[:3, 3])
        axes.append((obj.world[:3, :3] * (obj.portal.width / 2, 0, obj.portal.height / 2)).T)
    counts = [len(obj.mesh.triangles) for obj in meshes if obj.mesh] + [0] * len(portals)
    return fixtures.Boxes(
        np.zeros(len(counts), int),
        np.reshape(centers, (-1, 3)),
        np.reshape(axes, (-1, 3, 3)),
        np.array(counts, int),
    )


def _is_hidden(walls: Any, view: sight.View, points: Array) -> bool:
    rays, back = view.eye[:3, 3] - points, view.eye[:3, 2]
    if view.camera.orthographic:
        rays = np.outer(rays @ back, back)
    starts, lengths = points + rays / 100, np.linalg.norm(rays, axis=1) * 0.99
    hits = map(walls.ray_cast, starts.tolist(), rays.tolist(), lengths.tolist())
    return all(hit[0] is not None for hit in hits)


class Trial:
    """Looks at a level from a few places, and from its camera."""

    def __init__(self, scene: Scene, faces: Array) -> None:
        """`faces` are its occluders."""
        self._faces = faces
        self._portals = [obj for obj in scene.objects if _opens(obj)]
        meshes = [obj for obj in scene.objects if obj.mesh and not (obj.is_still or obj.hidden)]
        self._movers = _movers(meshes, self._portals)
        camera, world = scene.camera.camera, scene.camera.world.astype(float)
        assert camera
        lens = Camera((*_FRAME, camera.frame[5]))
        self._weights = {sight.View(eye, lens): 1 for eye in _standing_eyes(faces)}
        if abs(np.linalg.det(world)) > 1e-9:
            eye = world / [*np.linalg.norm(world[:3, :3], axis=0), 1]
            self._weights[sight.View(eye, camera)] = _CAMERA_WEIGHT

    def _with_movers(self, still: fixtures.Boxes) -> fixtures.Boxes:
        return fixtures.Boxes(*map(np.concatenate, zip(still, self._movers, strict=True)))

    def _costs(self, view: sight.View, boxes: fixtures.Boxes) -> Array:
        """Return the time that each takes to draw, if no wall hides it. The portals are last."""
        costs = _BOX_US + _TRIANGLE_US * boxes.triangles
        for number, obj in enumerate(self._portals, len(costs) - len(self._portals)):
            costs[number] = _PORTAL_US * (obj.world[:3, 1] @ (view.eye - obj.world)[:3, 3] < 0)
        return costs * view.project(boxes.centers, boxes.axes)[1]

    def is_open(self, still: fixtures.Boxes) -> bool:
        """Whether a few rays show that the walls hide little, which takes no cells to tell."""
        boxes, views = self._with_movers(still), list(self._weights)
        sums = np.cumsum([self._weights[view] * self._costs(view, boxes) for view in views])
        if not sums.any():
            return True
        samples = sums.searchsorted((np.arange(_SAMPLES) + 0.5) / _SAMPLES * sums[-1])
        corners = self._faces["corners"].reshape(-1, 3)
        triangles = np.arange(len(corners)).reshape(-1, 3)
        walls = BVHTree.FromPolygons(corners.tolist(), triangles.tolist(), all_triangles=True)
        hidden = sum(
            _is_hidden(walls, views[view], boxes.centers[box] + _SPOTS @ boxes.axes[box])
            for view, box in zip(*np.divmod(samples, len(boxes.owners)), strict=True)
        )
        return hidden < _OPEN * _SAMPLES

    def pays(self, division: Division, still: fixtures.Boxes, slack: float) -> bool:
        boxes = self._with_movers(still)
        contents = fixtures.Contents(division.cells, boxes, slack)

        def gain(view: sight.View) -> float:
            seen, costs = (
                _flood(division, view.eye.tobytes(), view.camera),
                self._costs(view, boxes),
            )
            parts = contents.ranges[seen.leaves, 1].sum()
            movers = np.count_nonzero(costs[len(still.owners) :])
            spent = _VIEW_US + OPENING_US * seen.openings + PART_US * parts + _MOVER_US * movers
            return float(costs[~seen.shows(view, contents)].sum() - _MARGIN * spent)

        return sum(weight * gain(view) for view, weight in self._weights.items()) > 0
