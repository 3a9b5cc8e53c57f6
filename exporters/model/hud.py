"""The font and the pictures that the game draws flat on the screen."""

from dataclasses import dataclass
from typing import NamedTuple

from .pixels import Array


class Outline(NamedTuple):
    """A character, with its origin on the baseline."""

    edges: Array
    """Pairs of points. The character is wherever they wind round."""
    advance: float


@dataclass(frozen=True)
class Font:
    size: int
    """Pixels to the em."""
    outlines: dict[str, Outline]
    """In ems, for just the characters in use."""


@dataclass(frozen=True, eq=False)
class Picture:
    name: str
    pixels: Array
    """Linear RGBA, at the size at which it is shown."""
