"""Materials and lights that change with time, as plain data."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from .pixels import Array

if TYPE_CHECKING:
    from .material import Material


@dataclass(frozen=True, eq=False)
class MaterialTake:
    """A material through the scene's frames or a clip's. Arrays have a row for each frame."""

    frames: Array
    variants: Array
    """The number of the one that is shown."""
    colors: Array
    """The primitive's four bytes, and then the environment's."""
    mappings: Array
    """2x3 matrices, from the UVs that the meshes have to those that are shown."""


@dataclass(frozen=True, eq=False)
class MaterialChanges:
    variants: list[Material]
    """What differs in more than its two colours and its mapping is another material."""
    takes: dict[str, MaterialTake]
    """By the name of the clip, which is empty for the world clock."""


class LightTake(NamedTuple):
    frames: Array
    colors: Array


class Drift(NamedTuple):
    """A texture's scrolling, in the image's own size and in seconds."""

    axis: int
    speed: float
    amplitude: float = 0.0
    frequency: float = 0.0
    phase: float = 0.0
