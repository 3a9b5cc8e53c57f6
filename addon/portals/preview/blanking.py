"""Hides a viewport's overlays, until an `ExitStack` closes."""

from contextlib import ExitStack
from typing import Any

from ...writing import override


def hide_overlays(undo: ExitStack, space: Any) -> None:
    """EEVEE leaves no depth to paint portals against unless overlays are on, so each goes alone."""
    if space.shading.type == "SOLID":
        override(undo, space.overlay, {"show_overlays": False})
        return
    parts = [
        each.identifier
        for each in space.overlay.bl_rna.properties
        if each.type == "BOOLEAN" and each.identifier.startswith("show_")
    ]
    blank = {name: name == "show_overlays" for name in parts}
    override(undo, space.overlay, blank | {"wireframe_opacity": 0.0})
