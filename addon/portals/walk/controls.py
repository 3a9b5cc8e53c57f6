"""What the keys that are held down mean to a walker. They are the game's, and a few for flying."""

from collections.abc import Set

from mathutils import Vector

from .walker import Walker

RADIANS_PER_PIXEL = 0.0025
_RUN = 2.5  # times the walking speed
# Right, ahead and up.
_MOVES = {
    "W": (0, 1, 0),
    "UP_ARROW": (0, 1, 0),
    "S": (0, -1, 0),
    "DOWN_ARROW": (0, -1, 0),
    "A": (-1, 0, 0),
    "D": (1, 0, 0),
    "E": (0, 0, 1),
    "Q": (0, 0, -1),
}
# Radians a second, to the left and up.
_LOOKS = {
    "LEFT_ARROW": (2.5, 0),
    "RIGHT_ARROW": (-2.5, 0),
    "PAGE_UP": (0, 1.5),
    "PAGE_DOWN": (0, -1.5),
}


def look(walker: Walker, held: Set[str], seconds: float) -> None:
    for left, up in (_LOOKS[key] for key in held & _LOOKS.keys()):
        walker.look(left * seconds, up * seconds)


def stick(walker: Walker, held: Set[str], running: bool = False) -> Vector:
    """Return the way that the keys ask to go, in walking speeds."""
    way = sum(map(Vector, {_MOVES[key] for key in held & _MOVES.keys()}), Vector())
    way.z *= walker.flying
    return way.normalized() * (_RUN if running else 1)
