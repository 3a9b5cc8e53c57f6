"""Check's part of rules: every mistake in a level, named by its object and its rule."""

from collections.abc import Iterable
from typing import Any

from bpy.types import Object, Scene, ViewLayer

from ..levels import view_layer_of
from ..problems import Problem
from ..walls.query import is_wall
from . import mistakes
from .catalog import ACTIONS, EVENTS
from .level import Level
from .variables import rules_of


def subject(rule: Any, number: int) -> str:
    """Name a rule as a message begins. Its `number` counts from 1, as the editor's list does."""
    owner = rule.id_data
    whose = f'"{owner.name}"' if isinstance(owner, Object) else f'the scene "{owner.name}"'
    return f"Rule {number} ({EVENTS[rule.event].label}) of {whose}"


def _part(rule: Any, mistake: mistakes.Mistake) -> str:
    if mistake.noun == "rule":
        return ""
    part = f", {mistake.noun} {mistake.position + 1}"
    if mistake.noun == "action":
        part += f" ({ACTIONS[rule.actions[mistake.position].type].label})"
    return part


def problems(
    scene: Scene, objects: Iterable[Object] | None = None, view_layer: ViewLayer | None = None
) -> list[Problem]:
    """Return what is wrong with the rules of `scene` and of `objects`, all that is exported."""
    level = Level(scene, view_layer or view_layer_of(scene), objects)
    found = []
    for owner in level.owners:
        name = level.selectable(owner).name if isinstance(owner, Object) else ""
        for number, rule in enumerate(rules_of(owner), 1):
            for mistake in mistakes.of_rule(rule, number, level):
                message = f"{subject(rule, number)}{_part(rule, mistake)}: {mistake.text}"
                found.append(Problem(mistake.severity, message, name))
    for wall in (obj for obj in scene.objects if is_wall(obj) and len(rules_of(obj))):
        message = f'The rules of "{wall.name}" are left out, since it is one of the camera\'s walls'
        found.append(Problem("WARNING", f"{message}. Give them to the bodies", wall.name))
    return found
