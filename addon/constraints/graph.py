"""Who follows whom, and what is wrong with that."""

from collections.abc import Iterable, Iterator
from graphlib import CycleError, TopologicalSorter

from bpy.types import Object, Scene, ViewLayer

from ..cameras import active_cameras
from ..problems import Problem
from ..visibility import exported_objects
from .entries import Entry, chosen_target, entries_of, lacks_bone, target_of, uses_camera


def problems(scene: Scene, view_layer: ViewLayer) -> list[Problem]:
    """Return what is wrong with the constraints of the exported objects."""
    exported = exported_objects(view_layer)
    owners = sorted((obj for obj in exported if entries_of(obj)), key=lambda obj: obj.name_full)
    return _problems(owners, scene, exported)


def problems_of(owner: Object, scene: Scene, view_layer: ViewLayer) -> list[Problem]:
    """Return what is wrong with one stack, and the cycles that it is in or depends on."""
    return _problems([owner], scene, exported_objects(view_layer))


def _problems(owners: list[Object], scene: Scene, exported: set[Object]) -> list[Problem]:
    cameras = active_cameras(scene)
    found = [_cycle_problem(cycle, cameras) for cycle in _cycles(owners, cameras)]
    for owner in owners:
        for number, entry in enumerate(entries_of(owner), start=1):
            if not entry.mute and (fault := _fault(owner, entry, cameras, exported)):
                message = f'Constraint {number} of "{owner.name}" {fault}'
                found.append(Problem("WARNING", message, owner.name))
    return found


def _fault(owner: Object, entry: Entry, cameras: list[Object], exported: set[Object]) -> str | None:
    if uses_camera(entry):
        if not cameras:
            return "has no camera to follow. Give the scene an active camera."
        if owner.library:
            return "follows this scene's camera only in the game. Override it, or make it local."
        return None
    if target := target_of(owner, entry):
        if lacks_bone(target, entry.bone):
            return f'follows all of "{target.name}", which has no bone "{entry.bone}". Choose one.'
        if target in exported:
            return None
        return (
            f'is skipped in the game: its target "{target.name}" is not exported. '
            "Move the target to a collection of this scene that renders."
        )
    chosen = chosen_target(owner, entry)
    if name := chosen.name if chosen else entry.target_name:
        return f'is skipped: its target "{name}" was deleted. Choose another, or remove it.'
    return "is skipped: it has no target. Choose one, or give the object a parent."


def _followed(obj: Object, cameras: list[Object]) -> Iterator[Object]:
    if obj.parent:
        yield obj.parent
    for entry in entries_of(obj):
        if entry.mute:
            continue
        if uses_camera(entry):
            yield from cameras
        elif target := target_of(obj, entry):
            yield target


def _cycles(owners: Iterable[Object], cameras: list[Object]) -> Iterator[list[Object]]:
    """Yield cycles with no member in common. In each, an object follows the next."""
    graph: dict[Object, list[Object]] = {}
    pending = list(owners)
    while pending:
        if (obj := pending.pop()) not in graph:
            graph[obj] = list(_followed(obj, cameras))
            pending += graph[obj]
    while True:
        try:
            TopologicalSorter(graph).prepare()
            return
        except CycleError as error:
            cycle = error.args[1][:0:-1]
        yield cycle
        for member in cycle:
            del graph[member]


def _cycle_problem(cycle: list[Object], cameras: list[Object]) -> Problem:
    first = min((obj for obj in cycle if entries_of(obj)), key=lambda obj: obj.name_full)
    start = cycle.index(first)
    names = [
        f'the camera "{obj.name}"' if obj in cameras else f'"{obj.name}"'
        for obj in cycle[start:] + cycle[: start + 1]
    ]
    chain = ", which follows ".join(names[1:])
    message = (
        f"Constraints form a cycle: {names[0]} follows {chain}. "
        "Mute or retarget one of them, or clear a parent."
    )
    return Problem("ERROR", message, first.name)
