"""Liminal64: build impossible spaces in Blender and play them on a Nintendo 64.

This file only registers the add-on. A module takes part by naming any of:

    MODULES                  submodules, which register first and in this order
    CLASSES                  Blender classes
    register, unregister     anything else, such as handlers and menu entries

Nothing imports bpy before `register`, so the geometry and the compiler work without Blender.
"""

from collections.abc import Iterator
from contextlib import ExitStack
from importlib import import_module
from types import ModuleType

_PARTS = ("addon", "operators", "panels", "cli")
_registered = ExitStack()


def _modules(package: str, names: tuple[str, ...]) -> Iterator[ModuleType]:
    for name in names:
        module = import_module(f"{package}.{name}")
        yield from _modules(module.__name__, getattr(module, "MODULES", ()))
        yield module


def register() -> None:
    """Register everything, or nothing if any part fails."""
    from bpy.utils import register_class, unregister_class

    with ExitStack() as undo:
        for module in _modules(__name__, _PARTS):
            for cls in getattr(module, "CLASSES", ()):
                register_class(cls)
                undo.callback(unregister_class, cls)
            if hasattr(module, "register"):
                module.register()
                undo.callback(module.unregister)
        _registered.push(undo.pop_all())


def unregister() -> None:
    """Undo `register`, in reverse order."""
    _registered.close()
