"""Armatures, as plain data. Matrices are in the armature's space."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from numpy.typing import NDArray

if TYPE_CHECKING:
    from .scene import Mesh

Array = NDArray[Any]


@dataclass(eq=False)
class Poses:
    """An armature through one clip, or through the scene's frames."""

    frames: Array
    """Counted from the first."""
    matrices: Array
    """By frame, and then by bone."""


@dataclass(eq=False)
class Rig:
    """The copies of an armature share one instance of this.

    Its last bone is not Blender's. It never moves, and holds the vertices that have no weight.
    """

    names: list[str]
    parents: list[int | None]
    rests: Array
    on_clock: Poses
    clips: list[Poses] = field(default_factory=list)

    @property
    def motions(self) -> list[Poses]:
        return [self.on_clock, *self.clips]


@dataclass(frozen=True)
class Socket:
    """What makes a child of an armature stand for one of its bones."""

    rig: Rig
    bone: int


@dataclass(eq=False)
class Skin:
    """How a rig deforms a mesh, whose normals are those at rest."""

    rig: Rig
    to_rig: Array
    """From the mesh's space."""
    positions: Array
    """At rest, in the rig's space."""
    bones: Array
    """By vertex."""
    frozen: Mesh
    """What the game shows if the rig cannot be played."""
