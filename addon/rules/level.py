"""What the checks need to know of a whole level. Each fact is found when first asked for."""

from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from functools import cached_property, lru_cache
from heapq import nsmallest
from itertools import pairwise, takewhile
from typing import Any

from bpy.types import Collection, Object, Scene, ViewLayer

from .. import levels
from ..cameras import active_cameras
from ..tags import split_tags
from ..visibility import exported_objects
from ..walls.query import is_wall
from . import variables
from .catalog import EVENTS
from .variables import Owner

Occasion = tuple[object, ...]

_LIKENESS = 0.5  # the share of letters that a misspelt name has in common with the right one
_WAITS = {"WAIT", "WAIT_UNTIL", "CHOOSE", "FADE"}
_SHORTLIST = 20  # names that difflib compares, since it is slow


def _instanced(obj: Object) -> Collection | None:
    return obj.instance_collection if obj.instance_type == "COLLECTION" else None


def _members(collection: Collection) -> set[Object]:
    """Return the objects of a collection, and of those that it instances, however deep."""
    found: set[Object] = set()
    pending = [collection]
    while pending:
        new = set(pending.pop().all_objects) - found
        found |= new
        pending += filter(None, map(_instanced, new))
    return found


@lru_cache(maxsize=4096)
def _letter_pairs(name: str) -> frozenset[tuple[str, str]]:
    return frozenset(pairwise(f" {name} "))


def nearest(name: str, candidates: Iterable[str], likeness: float = _LIKENESS) -> str | None:
    """Return the candidate that `name` is most like, whatever their case, if any is near."""
    folded = {candidate.casefold(): candidate for candidate in sorted(candidates)}
    wanted = _letter_pairs(name.casefold())
    likely = nsmallest(_SHORTLIST, folded, key=lambda other: len(wanted ^ _letter_pairs(other)))
    found = get_close_matches(name.casefold(), likely, 1, likeness)
    return folded[found[0]] if found else None


def occasion(rule: Any) -> Occasion:
    """Return what two rules have in common if they always start together."""
    return tuple(getattr(rule, field) for field in ("event", *EVENTS[rule.event].fields))


def _destroys_its_object_at_once(rule: Any) -> bool:
    before_waiting = takewhile(lambda action: action.type not in _WAITS, rule.actions)
    destroying = (a for a in before_waiting if a.type == "DESTROY" and not a.use_visitor)
    is_sure = not (rule.mute or rule.conditions)
    return is_sure and any(action.target in {None, rule.id_data} for action in destroying)


class Level:
    def __init__(
        self, scene: Scene, view_layer: ViewLayer, objects: Iterable[Object] | None = None
    ) -> None:
        """`objects` are those whose rules are exported. With none, they are worked out."""
        self.scene, self._view_layer, self._objects = scene, view_layer, objects
        self._destroyers: dict[Object, dict[Occasion, int]] = {}

    @cached_property
    def own_objects(self) -> set[Object]:
        """The objects that are in the game as themselves, and not only through an instance."""
        own = {obj for obj in exported_objects(self._view_layer) if not is_wall(obj)}
        return own | set(active_cameras(self.scene))

    @cached_property
    def _instances(self) -> dict[Collection, tuple[Object, set[Object]]]:
        """For each instanced collection, one object that instances it, and its members."""
        instancers = sorted(filter(_instanced, self.own_objects), key=lambda obj: obj.name_full)
        by_collection = {obj.instance_collection: obj for obj in reversed(instancers)}
        return {each: (obj, _members(each)) for each, obj in by_collection.items()}

    @cached_property
    def objects(self) -> set[Object]:
        if self._objects is not None:
            return set(self._objects)
        return self.own_objects.union(*(members for _, members in self._instances.values()))

    @cached_property
    def owners(self) -> list[Owner]:
        """What has rules: the scene first, and then the objects by name."""
        with_rules = (obj for obj in self.objects if len(variables.rules_of(obj)))
        return [self.scene, *sorted(with_rules, key=lambda obj: obj.name_full)]

    def selectable(self, obj: Object) -> Object:
        """Return the object, or the instance through which it is in the game."""
        holders = (holder for holder, members in self._instances.values() if obj in members)
        return obj if obj in self.own_objects else next(holders, obj)

    def can_reach(self, owner: Owner, obj: Object) -> bool:
        """Say whether a rule of `owner` finds `obj` in the game."""
        if obj in self.own_objects:
            return True
        if owner in self.own_objects or owner == self.scene:
            return False
        sets = [members for _, members in self._instances.values() if owner in members]
        return all(obj in members for members in sets)

    @cached_property
    def placed_objects(self) -> set[Object]:
        return variables.placed_objects()

    @cached_property
    def has_player(self) -> bool:
        return any(obj.liminal64.player.enabled for obj in self.own_objects)

    @cached_property
    def tags(self) -> set[str]:
        return {tag for obj in self.objects for tag in split_tags(obj.liminal64.tags)}

    @cached_property
    def _uses(self) -> list[variables.Use]:
        return [use for use in variables.uses(self.owners) if not use.rule.mute]

    @cached_property
    def variables_named(self) -> set[str]:
        return {use.name for use in self._uses}

    @cached_property
    def variables_set(self) -> set[str]:
        return {use.name for use in self._uses if use.sets}

    @cached_property
    def others(self) -> dict[Scene, "Level"]:
        """The game's other levels."""
        scenes = (each for each in levels.game_of(self.scene) if each != self.scene)
        found = {each: Level(each, levels.view_layer_of(each)) for each in scenes}
        for level in found.values():  # so that no fact about a level is worked out twice
            level.others = {s: each for s, each in found.items() if each is not level}
            level.others[self.scene] = self
        return found

    def is_set_elsewhere(self, variable: str) -> bool:
        """Say whether the game itself sets a variable, or another level does."""
        sets = (variable in other.variables_set for other in self.others.values())
        return variable in variables.BUILT_IN or any(sets)

    def is_named_elsewhere(self, variable: str) -> bool:
        names = (variable in other.variables_named for other in self.others.values())
        return variable in variables.BUILT_IN or any(names)

    def actions(self) -> Iterator[Any]:
        rules = (rule for owner in self.owners for rule in variables.rules_of(owner))
        return (action for rule in rules if not rule.mute for action in rule.actions)

    @cached_property
    def _destinations(self) -> set[tuple[Scene, Object]]:
        """Each level and place to which one of this level's rules sends the player."""
        going = (action for action in self.actions() if action.type == "GO_TO_LEVEL")
        return {(action.level, action.place) for action in going if action.place}

    @cached_property
    def arrivals(self) -> set[Object]:
        """The places at which a Go to Level, anywhere in the game, starts this level."""
        found = (each for level in (self, *self.others.values()) for each in level._destinations)
        return {place for scene, place in found if scene == self.scene}

    @cached_property
    def clip_players(self) -> set[Owner]:
        """The objects on which some rule plays a clip."""
        plays = (action for action in self.actions() if action.type == "PLAY_CLIP")
        return {action.target or action.id_data for action in plays}

    def destroyers(self, obj: Object) -> dict[Occasion, int]:
        """Return, by occasion, the number of the object's first rule that is sure to destroy it."""
        if obj not in self._destroyers:
            found = self._destroyers[obj] = {}
            for number, rule in enumerate(variables.rules_of(obj), 1):
                if _destroys_its_object_at_once(rule):
                    found.setdefault(occasion(rule), number)
        return self._destroyers[obj]
