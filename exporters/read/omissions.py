"""What Blender shows, or would show, and the game does not."""

from collections.abc import Iterable, Iterator
from functools import cache

from bpy.types import Collection, Object, Scene

from ...addon.problems import Problem
from .instances import Instance, contents, copied_collection

_WITHOUT_TRIANGLES = {"CURVES", "GPENCIL", "GREASEPENCIL", "POINTCLOUD", "VOLUME"}


def _omission(obj: Object) -> Problem | None:
    for data in (obj, obj.data, copied_collection(obj)):
        if data and data.is_missing:
            message = (
                f'"{obj.name}" is empty, since "{data.name}" was not found in the library '
                f'"{data.library.filepath}". Relocate the library in the Outliner.'
            )
            return Problem("WARNING", message)
    if obj.type in _WITHOUT_TRIANGLES and not obj.hide_render:
        return _undrawn(obj.name)
    return None


def _undrawn(name: str) -> Problem:
    message = (
        f'The console cannot draw strokes, hair, points or volumes, such as those of "{name}". '
        "Convert it to a mesh to see it in the game."
    )
    return Problem("NOTE", message, name)


def generated(instance: Instance) -> Iterator[Problem]:
    """Report what Geometry Nodes or particles make that has no triangles."""
    made, instancer = instance.evaluated, instance.instancer
    if made.type in _WITHOUT_TRIANGLES and instance.is_rendered and not instancer.hide_render:
        is_reported = made.original.type in _WITHOUT_TRIANGLES and copied_collection(instancer)
        if not is_reported:
            yield _undrawn(instancer.name)


def _omissions_within(collection: Collection | None) -> list[Problem]:
    members = [each for each in contents([collection]) if isinstance(each, Object)]
    return [
        found for obj in sorted(members, key=lambda o: o.name_full) if (found := _omission(obj))
    ]


def problems(scene: Scene, objects: Iterable[Object]) -> Iterator[Problem]:
    if scene.background_set:
        message = (
            f'The background scene "{scene.background_set.name}" is not exported. Link its '
            "collections into this scene."
        )
        yield Problem("WARNING", message)
    within = cache(_omissions_within)
    for obj in objects:
        for found in filter(None, (_omission(obj), *within(copied_collection(obj)))):
            yield Problem(found.severity, found.message, obj.name)


def frozen(bodies: Iterable[Object]) -> Iterator[Problem]:
    for name in sorted(obj.name for obj in bodies):
        message = (
            f'"{name}" stops where it is when its Dynamic box is keyed off, but in the game it '
            "returns to its own transform. Key its Animated box instead."
        )
        yield Problem("WARNING", message, name)
