"""Compiles colliders, bodies, the player and the walls."""

from dataclasses import dataclass

from ...addon.problems import Problem
from ..model.scene import Array, Mesh, Scene
from .text import Text


@dataclass(frozen=True)
class CompiledPhysics:
    sections: dict[str, Array]
    memory: int
    """Bytes that the runtime takes for physics, beyond the sections."""


def compile_physics(
    scene: Scene, mesh_index: dict[Mesh, int], text: Text, problems: list[Problem]
) -> CompiledPhysics:
    return CompiledPhysics({}, 0)
