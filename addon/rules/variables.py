"""Variables: whole numbers that belong to the game, and exist by being named."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

import bpy
from bpy.types import Object, Scene

from .catalog import ACTIONS

Owner = Object | Scene
PLACEHOLDER = re.compile(r"\{([^{}]*)\}")
"""Braces in a Say's text. They show a variable if the game has one of that name."""
_SETTERS = {"SET", "ADD", "CHOOSE"}


class Use(NamedTuple):
    """A condition or an action that names a variable."""

    name: str
    owner: Owner
    rule: Any
    item: Any
    sets: bool


def canonical(name: str) -> str:
    """Return the name by which the game knows a variable, however it was typed."""
    return unicodedata.normalize("NFC", name.strip())


def rules_of(owner: Owner) -> Any:
    """Return the rules of an object or a scene, without creating settings on one that has none."""
    return owner.liminal64.rules if owner.is_property_set("liminal64") else ()


def all_owners() -> list[Owner]:
    """Return every scene and object of the file that has rules."""
    return [owner for owner in (*bpy.data.scenes, *bpy.data.objects) if len(rules_of(owner))]


def uses(owners: Iterable[Owner]) -> Iterator[Use]:
    """Yield every use of a variable, in muted rules too. An empty name is no use."""
    for owner in owners:
        for rule in rules_of(owner):
            for condition in rule.conditions:
                if name := canonical(condition.variable):
                    yield Use(name, owner, rule, condition, sets=False)
            for action in rule.actions:
                if "variable" in ACTIONS[action.type].fields and (
                    name := canonical(action.variable)
                ):
                    yield Use(name, owner, rule, action, action.type in _SETTERS)


def names() -> list[str]:
    """Return the names of the file's variables, in alphabetical order."""
    return sorted({use.name for use in uses(all_owners())}, key=str.casefold)
