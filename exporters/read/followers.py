"""Finds what Blender makes follow the player or a body, which the game cannot.

Blender's constraints and drivers are sampled into keyframes, and keyframes cannot know where the
game will move something. Parents and the add-on's own constraints are carried out live.
"""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from bpy.types import Constraint, Object

from ...addon.constraints import native
from ...addon.problems import Problem
from ..model import scene as model

_AIMING = {"TRACK_TO", "DAMPED_TRACK", "LOCKED_TRACK", "STRETCH_TO"}
_COPYING = {"COPY_LOCATION", "COPY_ROTATION", "COPY_SCALE", "COPY_TRANSFORMS"}
_TRANSFORM_PATHS = ("location", "rotation_", "scale", "matrix_", "delta_")

Exported = Mapping[Object, model.Object]


class _Link(NamedTuple):
    target: Object
    means: str
    offer: str
    """The add-on's constraint that comes nearest."""


def _targets(constraint: Constraint) -> Iterator[Object]:
    named = [
        getattr(each, "target", None) for each in (constraint, *getattr(constraint, "targets", ()))
    ]
    if "CUSTOM" in {constraint.owner_space, constraint.target_space}:
        named.append(constraint.space_object)
    return filter(None, named)


def _constraint_links(obj: Object, constraints: list[Constraint]) -> Iterator[_Link]:
    for each in constraints:
        if not each.mute and (each.influence or obj.animation_data):
            kind = each.bl_rna.properties["type"].enum_items[each.type].name
            offer = "Copy Object" if each.type in _COPYING else "Relative Offset"
            for target in _targets(each):
                means = f"Blender's {kind} constraint"
                yield _Link(target, means, "Look At" if each.type in _AIMING else offer)


def _driver_links(obj: Object) -> Iterator[_Link]:
    animations = (getattr(data, "animation_data", None) for data in (obj, obj.data))
    for curve in (c for each in animations if each for c in each.drivers if not c.mute):
        for variable in curve.driver.variables:
            for each in variable.targets:
                reads = variable.type != "SINGLE_PROP" or each.data_path.startswith(
                    _TRANSFORM_PATHS
                )
                if reads and isinstance(each.id, Object):
                    yield _Link(each.id, f"a driver of {curve.data_path}", "Copy Object")


def _sampled_links(obj: Object, exported: Exported) -> Iterator[_Link]:
    ours = native.owned(obj)
    yield from _constraint_links(obj, [each for each in obj.constraints if each not in ours])
    yield from _driver_links(obj)
    if obj.parent and obj.parent not in exported:
        means = f'its parent "{obj.parent.name}", which is not exported'
        yield _Link(obj.parent, means, "Relative Offset")


def _is_played(obj: Object, exported: Exported) -> bool:
    each = exported.get(obj)
    return bool(each and (each.physics.is_free or each.switches_body))


def _carrier(obj: Object | None, exported: Exported) -> Object | None:
    """Return the player or the body that is `obj`, or is its nearest exported ancestor."""
    while obj in exported and not _is_played(obj, exported):
        obj = obj.parent
    return obj if obj in exported else None


def _leader(start: Object, exported: Exported) -> Object | None:
    """Return the player or a body on which the place of `start` depends, by any means."""
    pending, seen = [start], {start}
    for obj in pending:  # which grows meanwhile
        if _is_played(obj, exported):
            return obj
        links = (*_constraint_links(obj, list(obj.constraints)), *_driver_links(obj))
        for each in (obj.parent, *(link.target for link in links)):
            if each and each not in seen:
                seen.add(each)
                pending.append(each)
    return None


def _warning(obj: Object, link: _Link, what: str, aim: str) -> Problem:
    message = (
        f'"{obj.name}" will not follow {what} in the game, since it does so through {link.means}. '
        f"Give it a {link.offer} constraint instead, from Object > Add in the N64 tab, {aim}."
    )
    return Problem("WARNING", message, obj.name)


def problems(exported: Exported) -> Iterator[Problem]:
    if not any(_is_played(obj, exported) for obj in exported):
        return
    has_player = any(each.physics.is_player for each in exported.values())
    for obj in (obj for obj, each in exported.items() if not each.physics.is_free):
        for link in _sampled_links(obj, exported):
            if (carrier := _carrier(obj, exported)) and carrier == _carrier(link.target, exported):
                continue  # they move as one
            if leader := _leader(link.target, exported):
                target = link.target if link.target in exported else leader
                yield _warning(obj, link, f'"{leader.name}"', f'with "{target.name}" as its target')
            elif has_player and link.target.type == "CAMERA" and link.offer == "Look At":
                yield _warning(obj, link, "the player's eye", "with no target")
