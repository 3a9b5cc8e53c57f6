"""Characters: the clips that one stands, walks, jumps and carries with, and its measurements."""

import re
from collections.abc import Iterator

import bpy
import numpy as np
from bpy.types import Action, Depsgraph, Object
from mathutils import Matrix, Vector

from . import animation

GAITS = ("stand", "walk", "jump", "carry")
"""The player has a setting `<gait>_clip` for each."""

_WORDS = {
    "stand": ("idle", "stand", "breath", "wait", "survey", "look", "rest", "static"),
    "walk": ("walk", "run", "jog", "sprint", "move", "crawl", "slither", "swim", "fly"),
    "jump": ("jump", "leap", "hop", "fall"),
    "carry": ("carry", "hold"),
}
"""What a gait's action may be called, the likeliest first."""


def family_of(root: Object) -> Iterator[Object]:
    """Yield an object, its descendants, and what any of them instances."""
    for obj in (root, *root.children_recursive):
        yield obj
        if obj.instance_type == "COLLECTION" and obj.instance_collection:
            yield from obj.instance_collection.all_objects


def _words(name: str) -> list[str]:
    return [word.lower() for word in re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])", name)]


def _rank(action: Action, gait: str) -> tuple[int, int, int, str] | None:
    """Lower is likelier. "WalkJump" is a poorer walk than "Walking", and "Trunk" is no run."""
    words = _words(action.name)
    found = {
        each: next(
            (n for n, stem in enumerate(stems) if any(w.startswith(stem) for w in words)), -1
        )
        for each, stems in _WORDS.items()
    }
    if found[gait] < 0:
        return None
    others = sum(rank >= 0 for each, rank in found.items() if each != gait)
    return others, found[gait], len(action.name), action.name


def guess_gaits(actions: list[Action]) -> dict[str, Action]:
    """Return the action that each gait most likely has, by their names."""
    gaits = {}
    for gait in GAITS:
        ranks = {action: rank for action in actions if (rank := _rank(action, gait))}
        if ranks:
            gaits[gait] = min(ranks, key=ranks.__getitem__)
    return gaits


def chosen_gaits(player: Object) -> dict[str, Action]:
    clips = {gait: getattr(player.liminal64.player, f"{gait}_clip") for gait in GAITS}
    return {gait: clip for gait, clip in clips.items() if clip}


def actions_for(root: Object) -> list[Action]:
    """Return the actions that the family uses, and those kept in the file that fit its bones."""
    family = list(family_of(root))
    own = [action for obj in family for action in animation.actions_of(obj)]
    kept = (action for action in bpy.data.actions if action.use_fake_user)
    armatures = [obj for obj in family if obj.pose]
    fitting = (each for each in kept if any(animation.fits(obj, each) for obj in armatures))
    return list(dict.fromkeys((*own, *fitting)))


def upright_frame(matrix: Matrix, up: Vector) -> Matrix:
    """Return the rotation with Z along `up` that keeps the matrix's X, as an FBX import's is."""
    axes = matrix.to_3x3().col
    right = (axes[0] * (-1 if matrix.is_negative else 1)).normalized()
    ahead = up.cross(right) if abs(up.dot(right)) < 0.99 else axes[1] - up * up.dot(axes[1])
    ahead = ahead.normalized() if ahead.length else up.orthogonal().normalized()
    return Matrix([axis[:] for axis in (ahead.cross(up), ahead, up)]).transposed()


def extent(root: Object, depsgraph: Depsgraph, frame: Matrix) -> tuple[Vector, Vector] | None:
    """Return the corners of the box round the family's meshes, along the axes of `frame`."""
    members = {root, *root.children_recursive}
    points = [
        (frame.transposed() @ (each.matrix_world @ Vector(corner)))[:]
        for each in depsgraph.object_instances
        if each.object.type == "MESH"
        and (each.parent if each.is_instance else each.object).original in members
        for corner in each.object.bound_box
    ]
    return (Vector(np.min(points, axis=0)), Vector(np.max(points, axis=0))) if points else None


def radius_for(size: Vector) -> float:
    """Return the radius of a capsule for a box. Its arms and its tail may go into walls."""
    return max(min(size.x / 2, size.y / 2, size.z / 3), size.z / 10)
