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

_MIN_SIZE, _MAX_SIZE = 1 / 16, 16.0
_FALL_TIME = 5.0  # seconds after which a fall gets no faster
_MAX_CROSSINGS = 8  # portals crossed in one step
_WALKABLE = 0.7  # the cosine of the steepest floor
_MAX_DROP = 1000.0  # a floor any further down is not worth falling to
_RIGHTING = 7.7  # per second: how fast a tilted view comes upright
_MAX_PITCH = 1.5  # radians
_JUMP_GRACE = 0.1  # seconds for which a jump still works once the ground has gone
_GROUND_ACCELERATION, _AIR_ACCELERATION = 10.0, 3.0  # walking speeds gained per second
_LOOK_AHEAD = Quaternion((1, 0, 0), math.pi / 2)  # turns a camera to look along +Y


class Surroundings(Protocol):
    @property
    def portals(self) -> Mapping[str, Portal]: ...

    def cast(self, origin: Vector, direction: Vector, length: float) -> Hit | None: ...

    def travel(self, seconds: float, exit_portal: str) -> bool:
        """Move the clock, unless `exit_portal` is not there at that time."""


@dataclass(frozen=True)
class Character:
    """The player's settings, at a size of 1."""

    height: float
    radius: float
    speed: float
    jump: float
    step_share: float = 0.2
    """The highest stair that it climbs, as a part of its height."""
    use_invert_look: bool = False

    @property
    def step_height(self) -> float:
        return self.height * self.step_share

    @property
    def eye_height(self) -> float:
        return self.height - self.radius


def _transfer(entry: Portal, exit_portal: Portal) -> Matrix:
    return Matrix(geometry.transfer(entry, exit_portal).tolist())


def _entered(world: Surroundings, start: Vector, end: Vector) -> tuple[float, Portal] | None:
    """Return the first portal that a segment goes into, after the part of it that comes before."""
    found = [
        (part, portal)
        for portal in world.portals.values()
        if portal.partner
        and (part := geometry.crossing(portal.local(start), portal.local(end), portal.ellipse))
    ]
    return min(found, key=lambda each: each[0], default=None)


def _cast(
    world: Surroundings, origin: Vector, direction: Vector, length: float, portals: int = 2
) -> Hit | None:
    """Cast a ray through portals. If it meets nothing beyond one, the hit is infinitely far."""
    hit = world.cast(origin, direction, length)
    reach = hit.distance + 1e-3 if hit else length  # a portal beats the wall that it lies on
    if not (entered := _entered(world, origin, origin + direction * reach)):
        return hit
    part, entry = entered
    matrix = _transfer(entry, world.portals[entry.partner])
    turn, ratio, before = matrix.to_quaternion(), matrix.median_scale, part * reach + 2e-3
    start, rest = matrix @ (origin + direction * before), max(length - before, 0) * ratio
    hit = _cast(world, start, turn @ direction, rest, portals - 1) if portals else None
    if hit is None:
        return Hit(math.inf, -direction)
    return Hit(before + hit.distance / ratio, turn.inverted() @ hit.normal)


class Walker:
    """A walker crosses a portal when its eye does."""

    _heading: Quaternion
    _pitch: float
    _lean: Quaternion

    def __init__(
        self, eye: Vector, view: Quaternion, gravity: Vector, character: Character
    ) -> None:
        self.eye = eye.copy()
        self.up = -gravity.normalized() if gravity.length else Vector((0, 0, 1))
        self.size = 1.0
        self.velocity = Vector()
        self.flying = False
        self._character = character
        self._gravity = gravity.length
        self._grounded, self._jumping = True, False
        self._grace = 0.0  # seconds for which it may still jump
        self._sides: dict[str, geometry.Array] = {}
        self._face(view)

    @classmethod
    def standing(cls, feet: Matrix, gravity: Vector, character: Character) -> "Walker":
        """Return a walker whose feet are at the origin of `feet`, looking along its +Y."""
        walker = cls(feet.translation, feet.to_quaternion() @ _LOOK_AHEAD, gravity, character)
        walker.eye += walker.up * character.eye_height
        return walker

    @property
    def view(self) -> Quaternion:
        """The rotation of the walker's camera."""
        return self._heading @ Quaternion((1, 0, 0), self._pitch) @ _LOOK_AHEAD @ self._lean

    @property
    def camera(self) -> geometry.Array:
        return np.array(Matrix.LocRotScale(self.eye, self.view, (self.size,) * 3), dtype=float)

    def look(self, left: float, up: float) -> None:
        self._heading = (self._heading @ Quaternion((0, 0, 1), left)).normalized()
        up = -up if self._character.use_invert_look else up
        self._pitch = min(max(self._pitch + up, -_MAX_PITCH), _MAX_PITCH)

    def jump(self) -> None:
        """Jump in the next step, if there is ground to jump from."""
        self._jumping = True

    def step(self, world: Surroundings, seconds: float, stick: Vector) -> None:
        """Move, by `stick`: right, ahead and up, in walking speeds."""
        if not self._sides:
            self._note_sides(world, self.eye)
        self._lean = self._lean.slerp(Quaternion(), 1 - math.exp(-_RIGHTING * seconds))
        wish = stick * self._character.speed * self.size
        if self.flying:
            self.velocity = self.view @ Vector((wish.x, 0, -wish.y)) + self.up * wish.z
            self.eye += self.velocity * seconds
        else:
            self._steer(world, seconds, self._heading @ wish.xy.to_3d())
            if self._jumping and self._grace > 0 and self._character.jump:
                self._launch(self.up, self._character.jump, seconds)
            lift = self._fall(world, seconds)
            self.eye += self.velocity * seconds + self.up * lift
        self._jumping = False
        self._grace = _JUMP_GRACE if self._grounded else self._grace - seconds
        for _ in range(_MAX_CROSSINGS):
            if not self._cross(world, seconds):
                break
        self._note_sides(world, self.eye)

    def _launch(self, direction: Vector, height: float, seconds: float) -> None:
        """Go along `direction` at least fast enough to rise by `height`, in steps of `seconds`."""
        speed = self.size * (math.sqrt(2 * self._gravity * height) + self._gravity * seconds / 2)
        self.velocity += direction * max(speed - self.velocity @ direction, 0)
        self._grounded, self._grace = False, 0.0

    def _face(self, view: Quaternion, level: bool = False) -> None:
        """Look as `view` does. Its roll fades away, and with `level` its pitch too."""
        ahead = view @ Vector((0, 0, -1))
        self._pitch = 0 if level else math.asin(min(max(ahead @ self.up, -1), 1))
        right = ahead.cross(self.up)
        if right.length < 0.3:  # the view is nearly vertical
            right = view @ Vector((1, 0, 0))
        right = (right - right.project(self.up)).normalized()
        axes = [axis[:] for axis in (right, self.up.cross(right), self.up)]
        self._heading = Matrix(axes).transposed().to_quaternion()
        self._lean = Quaternion()
        self._lean = self.view.rotation_difference(view)

    def _fall(self, world: Surroundings, seconds: float) -> float:
        """Apply gravity. Return how far the floor raises or lowers the eye."""
        legs = self._character.eye_height * self.size
        rise = self.velocity @ self.up
        self.velocity -= self.up * rise
        ahead = self.eye + self.velocity * seconds
        above = self.eye if _entered(world, self.eye, ahead) else ahead
        floor = _cast(world, above, -self.up, _MAX_DROP * self.size)
        if floor is None:
            self._grounded = True
            return 0.0
        pull, step = self._gravity * self.size, self._character.step_height * self.size
        if rise > -pull * _FALL_TIME:
            rise -= pull * seconds
        gap, was_grounded = floor.distance - legs, self._grounded
        self._grounded = rise <= 0 and gap <= (step if was_grounded else -rise * seconds)
        if self._grounded:
            most = max(2 * legs, 1.5 * self.velocity.length) * seconds  # how fast it takes a stair
            return min(-gap, most) if gap < 0 or not was_grounded else -min(gap, most)
        head = rise * seconds + self._character.radius * self.size
        ceiling = _cast(world, self.eye, self.up, head) if rise > 0 else None
        if ceiling is None or ceiling.distance > head:
            self.velocity += self.up * rise
        return 0.0

    def _steer(self, world: Surroundings, seconds: float, wish: Vector) -> None:
        """Walk or steer, and slide along walls."""
        upward = self.velocity.project(self.up)
        level = self.velocity - upward
        speed = max(self._character.speed * self.size, wish.length)
        if self._grounded:
            trunk = (self._character.height - 2 * self._character.radius) * self.size
            pace = max(speed, trunk)
            change = wish - level
            level += change.normalized() * min(change.length, _GROUND_ACCELERATION * pace * seconds)
        elif (steered := level + wish * _AIR_ACCELERATION * seconds).length:
            level = steered * min(max(speed, level.length) / steered.length, 1)
        radius = self._character.radius * self.size
        knees = (self._character.eye_height - self._character.step_height) * self.size
        ahead = [(0, 0), (knees / 2, 0), (knees, 0)]
        # A wall that it brushes is never ahead, and a slide along one can lead into another.
        for drop, side in (*ahead, (knees / 2, 1), (knees / 2, -1), *ahead):
            origin = self.eye - self.up * drop
            if level.length < 1e-6 * self.size or _entered(world, self.eye, origin):
                continue
            direction = (level.cross(self.up) * side if side else level).normalized()
            hit = _cast(world, origin, direction, level.length * seconds + 4 * radius)
            if hit and hit.distance < math.inf and abs(hit.normal @ self.up) < _WALKABLE:
                into = (hit.normal - hit.normal.project(self.up)).normalized()
                into *= math.copysign(1, into @ direction)
                room = max(hit.distance * (into @ direction) - radius, 0)
                level -= into * max(level @ into - room / seconds, 0)
        self.velocity = level + upward

    def _note_sides(self, world: Surroundings, point: Vector) -> None:
        self._sides = {name: portal.local(point) for name, portal in world.portals.items()}

    def _cross(self, world: Surroundings, seconds: float) -> bool:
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
        exit_portal = world.portals[entry.partner]
        matrix = _transfer(entry, exit_portal)
        turn = matrix.to_quaternion()
        size = min(max(self.size * matrix.median_scale, _MIN_SIZE), _MAX_SIZE)
        # A little clear of the plane, or rounding could leave it behind the exit.
        out = Vector(exit_portal.plane[:3].tolist())
        arrival = matrix @ spot + out * 1e-4
        self._note_sides(world, arrival)
        self.eye = arrival + turn @ (self.eye - spot) * (size / self.size)
        self.velocity = turn @ self.velocity * (size / self.size)
        self.size = size
        if entry.carry_gravity:
            self.up = (turn @ self.up).normalized()
        toppled = not entry.carry_gravity and (turn @ self.up) @ self.up < 0.9
        self._face(turn @ self.view, level=toppled)
        self._grounded &= not toppled
        if out @ self.up > _WALKABLE:  # the feet must clear the floor, or they would fall back in
            self._launch(out, self._character.height + self._character.radius, seconds)
        return True
