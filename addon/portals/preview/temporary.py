"""Settings that are changed for a while, and put back when an `ExitStack` closes."""

from contextlib import ExitStack
from typing import Any


def keep(undo: ExitStack, target: Any, *names: str) -> None:
    for name in names:
        value = getattr(target, name)
        undo.callback(setattr, target, name, value.copy() if hasattr(value, "copy") else value)


def override(undo: ExitStack, target: Any, values: dict[str, Any]) -> None:
    """Write only the values that differ."""
    for name, value in values.items():
        old = getattr(target, name)
        old = tuple(old) if isinstance(value, tuple) else old
        if old != value:
            setattr(target, name, value)
            undo.callback(setattr, target, name, old)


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
