"""The eyes from which a level is measured: where a player can walk to, and its cameras."""

from collections import deque
from collections.abc import Iterator
from itertools import product
from typing import cast

import numpy as np
from mathutils import Vector
from mathutils.bvhtree import BVHTree

from ..compile.rooms.payoff import level_eye
from ..model.scene import Array, Object, Scene, transformed
from . import windows

PLACES, HEADINGS = 48, 6
_EYE_HEIGHT, _JUMP = 1.5, 1.0  # metres, with no player
_STRIDE = 0.6  # in eye heights
_OFF_GRID = 0.017  # metres, so that no footstep is exactly in a wall's plane or a portal's
_LEAP = 4  # strides over nothing
_DROP = 20  # eye heights
_LEVEL = 0.7  # the cosine of the steepest floor
_MOST_FOOTSTEPS = 12_000
_PORTAL_DISTANCES = (0.5, 1.5)  # in eye heights
_MOST_PORTALS = 24
_PROBES = 8  # along each side of a level with no player

Axes = tuple[Vector, ...]
"""Two along the ground, and then the way up."""


def _vector(values: Array) -> Vector:
    return Vector(values.tolist())


def _solid_scenery(scene: Scene) -> BVHTree:
    """What a rule acts on is left out, since it may be a door."""
    movable = {
        action.target or owner for owner, rule in scene.all_rules() for action in rule.actions
    }
    movable |= {part for clip in scene.clips for part in clip.parts}
    parts = [np.zeros((0, 3, 3))]
    for obj in scene.objects:
        is_solid = not obj.physics or obj.physics.collision not in {"NONE", "TRIGGER"}
        if obj.mesh and obj.is_still and is_solid and not {obj, obj.parent} & (movable - {None}):
            parts.append(transformed(obj.world, obj.mesh.positions[obj.mesh.triangles]))
    points = np.concatenate(parts).reshape(-1, 3)
    faces = np.arange(len(points)).reshape(-1, 3).tolist()
    return cast("BVHTree", BVHTree.FromPolygons(points.tolist(), faces))


def _upright(up: Array) -> Axes:
    turn = Vector((0, 0, 1)).rotation_difference(_vector(up))
    return tuple((turn @ _vector(axis)).freeze() for axis in np.identity(3))


class _Walker:
    def __init__(self, scene: Scene, eye_height: float, jump: float) -> None:
        self._tree, self._height, self._jump = _solid_scenery(scene), eye_height, jump

    def is_clear(self, start: Vector, end: Vector) -> bool:
        return (
            self._tree.ray_cast(start, (end - start).normalized(), (end - start).length)[0] is None
        )

    def eye_over(self, point: Vector, up: Vector) -> Vector | None:
        """Return the eye of one who drops from `point`, if there is a floor with room to stand."""
        foot, normal, _, _ = self._tree.ray_cast(point, -up, _DROP * self._height)
        if foot is None or abs(normal.dot(up)) < _LEVEL:
            return None
        eye = foot + up * self._height
        return eye if self.is_clear(foot.lerp(eye, 0.02), eye) else None

    def _neighbour(self, eye: Vector, way: Vector, up: Vector) -> Vector | None:
        start = eye + up * (min(self._jump, 0.9 * self._height) - 0.9 * self._height)
        for strides in range(1, _LEAP + 1):
            end = start + way * (strides * _STRIDE * self._height)
            if not self.is_clear(start, end):
                return None
            if landed := self.eye_over(end, up):
                return landed
        return None

    def walk(self, starts: list[tuple[Vector, Axes]]) -> list[tuple[Vector, Axes]]:
        """Return the eyes that can be reached from some points, each with its way up."""
        found: dict[object, tuple[Vector, Axes]] = {}
        starts = [(point + (turn[0] + turn[1]) * _OFF_GRID, turn) for point, turn in starts]
        queue = deque((self.eye_over(point, turn[2]), turn) for point, turn in starts)
        while queue and len(found) < _MOST_FOOTSTEPS:
            eye, turn = queue.popleft()
            if eye is None:
                continue
            key = turn, *(round(eye.dot(axis) / (_STRIDE * self._height)) for axis in turn)
            if key not in found:
                found[key] = eye, turn
                x, y, up = turn
                queue += ((self._neighbour(eye, way, up), turn) for way in (x, -x, y, -y))
        return list(found.values())


def _spread(points: Array, count: int) -> list[int]:
    """Return the numbers of some points, each as far as can be from those before it."""
    chosen: list[int] = []
    gaps = np.full(len(points), np.inf)
    while len(chosen) < count and gaps.max(initial=0) > 0:
        chosen.append(int(gaps.argmax()))
        gaps = np.minimum(gaps, np.linalg.norm(points - points[chosen[-1]], axis=1))
    return chosen


def _probes(scene: Scene, height: float) -> Iterator[Array]:
    """Yield points all through a level."""
    corners = np.concatenate(
        [o.corners() for o in scene.objects if o.mesh and not o.follows_camera]
        or [np.zeros((1, 3))]
    )
    low, size = corners.min(axis=0), np.ptp(corners, axis=0)
    size[2] += height
    for place in product((np.arange(_PROBES) + 0.5) / _PROBES, repeat=3):
        yield low + size * place


def _facing(portal: Object, distance: float) -> Array:
    x, y, z = (portal.world[:3, :3] / np.linalg.norm(portal.world[:3, :3], axis=0)).T
    eye = np.identity(4)
    eye[:3] = np.column_stack([x, z, -y, portal.world[:3, 3] - y * distance])
    return eye


def eyes_of(scene: Scene) -> Iterator[Array]:
    """Yield matrices that look along -Z."""
    player = next((obj for obj in scene.objects if obj.physics and obj.physics.is_player), None)
    settings = player and player.physics and player.physics.player
    height, jump = (
        (settings.height - settings.radius, settings.jump) if settings else (_EYE_HEIGHT, _JUMP)
    )
    gravity = np.array(scene.physics.gravity)
    turn = _upright(-gravity if gravity.any() else np.array([0, 0, 1]))
    walker, lift = _Walker(scene, height, jump), np.array(turn[2]) * height / 2

    if player:
        visited = [
            player,
            *scene.places(),
            *(obj for obj in scene.objects if obj.rules and not obj.mesh),
        ]
        starts = [(_vector(obj.world[:3, 3] + lift), turn) for obj in visited]
    else:
        starts = [(_vector(point), turn) for point in _probes(scene, height)]
        for camera in dict.fromkeys([scene.camera, *(camera for _, camera in scene.cuts)]):
            if abs(np.linalg.det(camera.world)) > 1e-12:
                yield camera.world / [*np.linalg.norm(camera.world[:3, :3], axis=0), 1]
    portals = [
        o for o in scene.objects if o.portal and o.portal.partner and np.linalg.det(o.world) > 1e-12
    ]
    portals.sort(key=lambda obj: -np.linalg.det(windows.aperture_of(obj)))
    for number, portal in enumerate(portals):
        assert portal.portal
        own = _upright(portal.world[:3, 2].round(3)) if portal.portal.carries_gravity else turn
        starts.append((_vector(_facing(portal, height / 3)[:3, 3]), own))
        for distance in _PORTAL_DISTANCES * (
            number < _MOST_PORTALS and not portal.portal.exit_only
        ):
            eye = _facing(portal, distance * height)
            if walker.is_clear(_vector(eye[:3, 3]), _vector(_facing(portal, 0.05)[:3, 3])):
                yield eye

    reached = walker.walk(starts)
    for count, number in enumerate(
        _spread(np.reshape([eye for eye, _ in reached], (-1, 3)), PLACES)
    ):
        place, way_up = reached[number]
        frame = np.identity(4)
        frame[:3] = np.array([*way_up, place]).T
        for heading in range(HEADINGS):
            yield frame @ level_eye(np.zeros(3), 2 * np.pi * (heading + count % 2 / 2) / HEADINGS)
