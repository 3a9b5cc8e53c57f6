"""Reads the rules of the scene, of its objects and of their instances."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from operator import attrgetter
from typing import Any

import bpy

from ...addon.problems import Problem
from ...addon.rules import checks
from ...addon.rules.catalog import ACTIONS
from ...addon.rules.settings import BUTTONS
from ...addon.rules.variables import Owner, canonical, rules_of
from ..format.constants import MAX_ACTIONS, MAX_RULES
from ..format.rules import ActionType, Event, Test, Visitor
from ..limits import require
from ..model.rules import Action, Condition, Rule
from ..model.scene import Object
from .hud import PictureReader
from .prefabs import Prefabs

Find = Callable[[bpy.types.Object], Object | None]
"""Gives the exported object that one of Blender's stands for, in one owner's rules."""

_BUTTON_BITS = {name: 1 << number for name, _, _, number in BUTTONS}
_CONVERSIONS: dict[str, Callable[[Any], Any]] = {
    "variable": canonical,
    "tag": str.strip,
    "vector": tuple,
    "color": tuple,
    "clip": attrgetter("name_full"),
    "level": lambda scene: scene.name_full if scene else "",
    "sound": lambda sound: sound.name_full if sound else "",
}


class _Reader:
    def __init__(self, problems: list[Problem]) -> None:
        self._problems = problems
        self._pictures = PictureReader(problems)

    def read(self, owner: Owner, find: Find, name: str = "") -> list[Rule]:
        """Return the owner's rules. `name` is the object that a click on a problem selects."""
        rules = []
        for number, rule in enumerate(rules_of(owner), 1):
            if rule.mute:
                continue
            subject = checks.subject(rule, number)
            conditions = (
                Condition(canonical(c.variable), Test[c.test], c.value) for c in rule.conditions
            )
            rules.append(
                Rule(
                    number,
                    subject,
                    Event[rule.event],
                    tuple(conditions),
                    [self._action(action, find, subject, name) for action in rule.actions],
                    rule.once,
                    rule.use_any,
                    _BUTTON_BITS[rule.button],
                    rule.seconds,
                    Visitor[rule.visitor],
                    rule.tag.strip(),
                    rule.min_size,
                    rule.max_size,
                )
            )
        return rules

    def _action(self, action: Any, find: Find, subject: str, name: str) -> Action:
        values = {field: getattr(action, field) for field in ACTIONS[action.type].fields}
        if values.get("use_visitor"):
            del values["target"]
        if action.type == "GO_TO_LEVEL" and (place := values.pop("place")):
            values["text"] = place.name_full  # since it is in another level's file
        for field, value in values.items():
            if field in _CONVERSIONS:
                values[field] = _CONVERSIONS[field](value)
            elif isinstance(value, bpy.types.Object):
                values[field] = find(value) or self._report_absent(value, subject, name)
        image, fills = values.pop("image", None), values.pop("use_fill", False)
        picture = self._pictures.read(image, fills, subject, name) if image else None
        return Action(ActionType[action.type], picture=picture, **values)

    def _report_absent(self, obj: bpy.types.Object, subject: str, name: str) -> None:
        message = (
            f'{subject} names "{obj.name}", which is only in the game as part of another instance. '
            "Move the rule into that collection, or make the instance real."
        )
        self._problems.append(Problem("ERROR", message, name))


def _require_limits(owners: Iterable[Owner]) -> None:
    rules = [rule for owner in owners for rule in rules_of(owner) if not rule.mute]
    remedy = "Remove some, or make fewer instances of what has them"
    require(len(rules), MAX_RULES, "rules", remedy)
    require(sum(len(rule.actions) for rule in rules), MAX_ACTIONS, "actions", remedy)
    require(sum(len(rule.conditions) for rule in rules), MAX_ACTIONS, "conditions", remedy)


def read_rules(
    scene: bpy.types.Scene,
    objects: Mapping[bpy.types.Object, Object],
    prefabs: Prefabs,
    problems: list[Problem],
) -> list[Rule]:
    """Give each exported object and instance its rules, and return the scene's own.

    If any rule has an error, none is read.
    """
    copies = list(prefabs.copies())
    sources = [copy.source for copy in copies]
    _require_limits([scene, *objects, *sources])
    faults = checks.problems(scene, sorted({*objects, *sources}, key=lambda obj: obj.name_full))
    problems += faults
    if any(fault.severity == "ERROR" for fault in faults):
        return []
    reader = _Reader(problems)
    for obj, model in objects.items():
        model.rules = reader.read(obj, objects.get, model.name)
    for copy in copies:
        find = partial(prefabs.counterpart, copy, objects)
        copy.model.rules = reader.read(copy.source, find, copy.model.selectable_name)
    return reader.read(scene, objects.get)
