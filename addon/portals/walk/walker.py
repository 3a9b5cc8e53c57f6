"""A first-person traveller: what the console's player does, with rays for a body."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Protocol

import numpy as np
from mathutils import Matrix, Quaternion, Vector

from .. import geometry
from ..geometry import Portal
from ..rays import Hit

_SMALLEST, _LARGEST = 1 / 16, 16.0
_FALL_TIME = 5.0  # seconds after which a fall gets no faster
_STEP = 0.2  # of the height
_MOST_CROSSINGS = 8  # in one step
_WALKABLE = 0.7  # the cosine of the steepest floor
_DEEPEST = 1000.0  # a floor any further down is not worth falling to
_RIGHTING = 7.7  # per second, for the view and for the eye's height over a step
_GROUND_GRIP, _AIR_GRIP = 10.0, 3.0  # walking speeds gained per second
_LEVEL = Quaternion((1, 0, 0), math.pi / 2)  # turns a camera to look along +Y


class Surroundings(Protocol):
    @property
    def portals(self) -> Mapping[str, Portal]: ...

    def cast(self, origin: Vector, direction: Vector, length: float) -> Hit | None: ...

    def travel(self, seconds: float, leave: str) -> bool:
        """Move the clock, unless the portal `leave` is not there at that time."""


@dataclass(frozen=True)
class Build:
    height: float
    radius: float
    speed: float
    jump: float

    @property
    def eye_height(self) -> float:
        return self.height - self.radius


def _transfer(entry: Portal, leave: Portal) -> Matrix:
    return Matrix(geometry.transfer(entry, leave).tolist())


def _entered(world: Surroundings, start: Vector, end: Vector) -> tuple[float, Portal] | None:
    """Return the first portal that a segment goes into, after the part of it that comes before."""
    found = [
        (part, portal)
        for portal in world.portals.values()
        if portal.partner
        and (part := geometry.crossing(portal.local(start), portal.local(end), portal.ellipse))
    ]
    return min(found, key=lambda each: each[0], default=None)


def _probe(
    world: Surroundings, origin: Vector, direction: Vector, length: float, portals: int = 2
) -> Hit | None:
    """Cast a ray through portals. One that enters one and meets nothing hits infinitely far."""
    hit = world.cast(origin, direction, length)
    reach = hit.distance + 1e-3 if hit else length  # a portal beats the wall that it lies on
    if not (entered := _entered(world, origin, origin + direction * reach)):
        return hit
    part, entry = entered
    matrix = _transfer(entry, world.portals[entry.partner])
    turn, ratio, before = matrix.to_quaternion(), matrix.median_scale, part * reach + 2e-3
    start, rest = matrix @ (origin + direction * before), max(length - before, 0) * ratio
    hit = _probe(world, start, turn @ direction, rest, portals - 1) if portals else None
    if hit is None:
        return Hit(math.inf, -direction)
    return Hit(before + hit.distance / ratio, turn.inverted() @ hit.normal)


class Walker:
    """It crosses a portal when its eye does. Lengths in `build` are at a size of 1."""

    _heading: Quaternion
    _pitch: float
    _lean: Quaternion

    def __init__(self, eye: Vector, view: Quaternion, gravity: Vector, build: Build) -> None:
        self.eye = eye.copy()
        self.up = -gravity.normalized() if gravity.length else Vector((0, 0, 1))
        self.size = 1.0
        self.velocity = Vector()
        self.flying = False
        self._build = build
        self._gravity = gravity.length
        self._standing = False
        self._sides: dict[str, geometry.Array] = {}
        self._face(view)

    @classmethod
    def standing(cls, feet: Matrix, gravity: Vector, build: Build) -> "Walker":
        """Return a walker whose feet are at the origin of `feet`, looking along its +Y."""
        walker = cls(feet.translation, feet.to_quaternion() @ _LEVEL, gravity, build)
        walker.eye += walker.up * build.eye_height
        return walker

    @property
    def view(self) -> Quaternion:
        """The rotation of its camera."""
        return self._heading @ Quaternion((1, 0, 0), self._pitch) @ _LEVEL @ self._lean

    @property
    def camera(self) -> geometry.Array:
        return np.array(Matrix.LocRotScale(self.eye, self.view, (self.size,) * 3), dtype=float)

    def look(self, left: float, up: float) -> None:
        self._heading = (self._heading @ Quaternion((0, 0, 1), left)).normalized()
        self._pitch = min(max(self._pitch + up, -math.pi / 2), math.pi / 2)

    def jump(self) -> None:
        if self._standing and not self.flying:
            self._launch(self.up, self._build.jump)

    def step(self, world: Surroundings, seconds: float, stick: Vector) -> None:
        """Move, by `stick`: right, ahead and up, in walking speeds."""
        if not self._sides:
            self._note_sides(world, self.eye)
        ease = 1 - math.exp(-_RIGHTING * seconds)
        self._lean = self._lean.slerp(Quaternion(), ease)
        wish = stick * self._build.speed * self.size
        if self.flying:
            self.velocity = self.view @ Vector((wish.x, 0, -wish.y)) + self.up * wish.z
            self.eye += self.velocity * seconds
        else:
            lift = self._fall(world, seconds, ease)
            self._stride(world, seconds, self._heading @ wish.xy.to_3d())
            self.eye += self.velocity * seconds + self.up * lift
        for _ in range(_MOST_CROSSINGS):
            if not self._cross(world):
                break
        self._note_sides(world, self.eye)

    def _launch(self, direction: Vector, height: float) -> None:
        """Go along `direction` at least fast enough to rise by `height`."""
        speed = self.size * math.sqrt(2 * self._gravity * height)
        self.velocity += direction * max(speed - self.velocity @ direction, 0)
        self._standing = False

    def _face(self, view: Quaternion, level: bool = False) -> None:
        """Look as `view` does. Its roll fades away, and with `level` its pitch too."""
        ahead = view @ Vector((0, 0, -1))
        self._pitch = 0 if level else math.asin(min(max(ahead @ self.up, -1), 1))
        right = ahead.cross(self.up)
        if right.length < 0.3:  # it looks up or down
            right = view @ Vector((1, 0, 0))
        right = (right - right.project(self.up)).normalized()
        axes = [axis[:] for axis in (right, self.up.cross(right), self.up)]
        self._heading = Matrix(axes).transposed().to_quaternion()
        self._lean = Quaternion()
        self._lean = self.view.rotation_difference(view)

    def _fall(self, world: Surroundings, seconds: float, ease: float) -> float:
        """Apply gravity. Return how far the floor raises or lowers the eye."""
        legs = self._build.eye_height * self.size
        rise = self.velocity @ self.up
        self.velocity -= self.up * rise
        floor = _probe(world, self.eye, -self.up, _DEEPEST * self.size)
        if floor is None:
            self._standing = True
            return 0.0
        pull, step = self._gravity * self.size, self._build.height * _STEP * self.size
        if rise > -pull * _FALL_TIME:
            rise -= pull * seconds
        gap, was_standing = floor.distance - legs, self._standing
        self._standing = rise <= 0 and gap <= (step if was_standing else -rise * seconds)
        if self._standing:
            return -gap * ease if was_standing or gap < 0 else -gap
        head = rise * seconds + self._build.radius * self.size
        ceiling = _probe(world, self.eye, self.up, head) if rise > 0 else None
        if ceiling is None or ceiling.distance > head:
            self.velocity += self.up * rise
        return 0.0

    def _stride(self, world: Surroundings, seconds: float, wish: Vector) -> None:
        """Walk or steer, and slide along walls."""
        upward = self.velocity.project(self.up)
        level = self.velocity - upward
        if self._standing:
            pace = max(self._build.speed * self.size, wish.length, level.length)
            change = wish - level
            level += change.normalized() * min(change.length, _GROUND_GRIP * pace * seconds)
        elif (steered := level + wish * _AIR_GRIP * seconds).length:
            level = steered * min(max(wish.length, level.length) / steered.length, 1)
        radius = self._build.radius * self.size
        knees = (self._build.eye_height - self._build.height * _STEP) * self.size
        ahead = [(0, 0), (knees / 2, 0), (knees, 0)]
        # A wall that it brushes is never ahead, and a slide along one can lead into another.
        for drop, side in (*ahead, (knees / 2, 1), (knees / 2, -1), *ahead):
            origin = self.eye - self.up * drop
            if level.length < 1e-6 * self.size or _entered(world, self.eye, origin):
                continue
            direction = (level.cross(self.up) * side if side else level).normalized()
            hit = _probe(world, origin, direction, level.length * seconds + 4 * radius)
            if hit and hit.distance < math.inf and abs(hit.normal @ self.up) < _WALKABLE:
                into = (hit.normal - hit.normal.project(self.up)).normalized()
                into *= math.copysign(1, into @ direction)
                room = max(hit.distance * (into @ direction) - radius, 0)
                level -= into * max(level @ into - room / seconds, 0)
        self.velocity = level + upward

    def _note_sides(self, world: Surroundings, point: Vector) -> None:
        self._sides = {name: portal.local(point) for name, portal in world.portals.items()}

    def _cross(self, world: Surroundings) -> bool:
        """Go through the first portal on the way from the noted sides, if there is one."""
        crossed = [
            (part, name)
            for name, portal in world.portals.items()
            if portal.partner
            and name in self._sides
            and (
                part := geometry.crossing(self._sides[name], portal.local(self.eye), portal.ellipse)
            )
        ]
        if not crossed:
            return False
        part, name = min(crossed)
        entry = world.portals[name]
        local = self._sides[name] * (1 - part) + entry.local(self.eye) * part
        spot = Vector(geometry.transform(entry.aperture, local).tolist())
        if entry.time_offset and not world.travel(entry.time_offset, entry.partner):
            return False
        leave = world.portals[entry.partner]
        matrix = _transfer(entry, leave)
        turn = matrix.to_quaternion()
        size = min(max(self.size * matrix.median_scale, _SMALLEST), _LARGEST)
        # A little clear of the plane, or rounding could leave it behind the exit.
        out = Vector(leave.plane[:3].tolist())
        arrival = matrix @ spot + out * 1e-4
        self._note_sides(world, arrival)
        self.eye = arrival + turn @ (self.eye - spot) * (size / self.size)
        self.velocity = turn @ self.velocity * (size / self.size)
        self.size = size
        if entry.carry_gravity:
            self.up = (turn @ self.up).normalized()
        toppled = not entry.carry_gravity and (turn @ self.up) @ self.up < 0.9
        self._face(turn @ self.view, level=toppled)
        self._standing &= not toppled
        if out @ self.up > _WALKABLE:  # its feet must clear the floor, or it would only fall back
            self._launch(out, self._build.height + self._build.radius)
        return True
