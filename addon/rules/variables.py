"""Variables: whole numbers that belong to the game, and exist by being named."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

import bpy
from bpy.types import Object, Scene

from ..library import why_locked
from ..problems import LiminalError
from .catalog import ACTIONS

Owner = Object | Scene
PLACEHOLDER = re.compile(r"\{([^{}]*)\}")
"""Braces in a Say's text. They show a variable if the game has one of that name."""
BUILT_IN = {
    "has_save": "1 if there is a saved game",
    "can_save": "1 unless there is no save chip, or the browser refuses storage",
}
"""The variables that the game itself sets."""
_SETTERS = {"SET", "ADD", "CHOOSE"}
_SHOWERS = {"SAY", "CHOOSE"}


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
    """Return every scene and object of the file that has rules, and has not been deleted."""
    placed = placed_objects()
    owners = (*bpy.data.scenes, *(obj for obj in bpy.data.objects if obj in placed))
    return [owner for owner in owners if len(rules_of(owner))]


def placed_objects() -> set[Object]:
    """Return what is in a collection. Deleting only unlinks an object that a rule points to."""
    collections = (*bpy.data.collections, *(scene.collection for scene in bpy.data.scenes))
    return {obj for collection in collections for obj in collection.objects}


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


def suggestions(typed: str) -> list[str | tuple[str, str]]:
    """Return the names to offer. Enter takes the first, so a new name must be one of them."""
    own, name = [each for each in names() if each not in BUILT_IN], canonical(typed)
    is_new = name and name not in own and name not in BUILT_IN
    return [*([(name, "New variable")] if is_new else []), *own, *BUILT_IN.items()]


def shown_in(action: Any) -> list[str]:
    """Return the names that an action's text has in braces."""
    if action.type not in _SHOWERS:
        return []
    return [canonical(name) for name in PLACEHOLDER.findall(action.text)]


def _renamings(owner: Owner, old: str, new: str) -> Iterator[tuple[Any, str, str]]:
    """Yield each setting that names `old`: its item, its field and its new text."""
    yield from ((use.item, "variable", new) for use in uses([owner]) if use.name == old)

    def replace(match: re.Match[str]) -> str:
        return f"{{{new}}}" if canonical(match[1]) == old else match[0]

    for action in (action for rule in rules_of(owner) for action in rule.actions):
        if old in shown_in(action):
            yield action, "text", PLACEHOLDER.sub(replace, action.text)


def rename(old: str, new: str) -> list[Owner]:
    """Rename a variable in the whole file. Return the owners in libraries, which keep `old`."""
    old, new = canonical(old), canonical(new)
    if old not in names():
        raise LiminalError(f'No rule uses a variable named "{old}". Choose one from the list')
    if not new or {"{", "}"} & set(new):
        raise LiminalError(f'Type a new name for "{old}", with no braces in it')
    kept = []
    for owner in all_owners():
        changes = list(_renamings(owner, old, new))
        if not why_locked(owner):
            for change in changes:
                setattr(*change)
        elif changes:
            kept.append(owner)
    # What an override is made from is in the file too, but takes no part in the game.
    owners = (*bpy.data.scenes, *bpy.data.objects)
    overridden = {owner.override_library.reference for owner in owners if owner.override_library}
    return [owner for owner in kept if owner not in overridden]
