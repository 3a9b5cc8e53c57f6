"""The render settings that decide what a material, a light or the world looks like."""

from dataclasses import dataclass
from typing import Any

import bpy

from .materials.graph import Socket


@dataclass(frozen=True)
class Film:
    uses_cycles: bool = False
    gain: float = 1.0
    """What the exposure multiplies all light by."""
    boost: float = 1.0
    """What lit surfaces are multiplied by, and the light that falls on them divided by."""

    @classmethod
    def of(cls, scene: bpy.types.Scene) -> "Film":
        uses_cycles = str(scene.render.engine) == "CYCLES"
        film_exposure = scene.cycles.film_exposure if uses_cycles else 1.0
        return cls(uses_cycles, 2**scene.view_settings.exposure * film_exposure)

    def output(self, data: Any) -> bpy.types.Node | None:
        """Return the output node of a material, a light or a world, if it uses nodes.

        Where it has none for the scene's engine, the other engine's serves.
        """
        tree = data.node_tree
        if tree is None or (bpy.app.version < (5, 0) and not data.use_nodes):
            return None
        own, other = ("CYCLES", "EEVEE") if self.uses_cycles else ("EEVEE", "CYCLES")
        return tree.get_output_node(own) or tree.get_output_node(other)

    def surface(self, data: Any) -> Socket | None:
        """Return the input into which its look flows."""
        output = self.output(data)
        return Socket(output.inputs["Surface"]) if output else None
