"""Changes to the lists of rules, conditions and actions."""

from dataclasses import dataclass
from typing import Any

from bpy.types import Object, PropertyGroup

from .catalog import ACTIONS
from .variables import Owner, rules_of

POINTERS = ("target", "place")


@dataclass(frozen=True)
class List:
    """One of the editor's lists, with the item that it shows."""

    holder: Any
    """An owner's `liminal64` settings, or a rule."""
    noun: str
    """One of "rule", "condition" and "action"."""

    @property
    def items(self) -> Any:
        return getattr(self.holder, f"{self.noun}s")

    @property
    def index(self) -> int:
        return int(getattr(self.holder, f"active_{self.noun}"))

    @property
    def active(self) -> Any:
        return self.items[self.index] if 0 <= self.index < len(self.items) else None

    def activate(self, index: int) -> None:
        setattr(self.holder, f"active_{self.noun}", max(0, min(index, len(self.items) - 1)))

    def fixed_count(self) -> int:
        """Return how many items come from a library. An override can only add after those."""
        override = self.holder.id_data.override_library
        try:
            original = override and override.reference.path_resolve(self.items.path_from_id())
        except ValueError:  # the rule itself is the override's own
            return 0
        return len(original or ())

    def add(self) -> Any:
        """Add an item below the active one, and make it active."""
        below = max(self.index + 1, self.fixed_count()) if self.active else len(self.items)
        self.items.add()
        self.items.move(len(self.items) - 1, below)
        self.activate(below)
        return self.active

    def remove(self) -> None:
        self.items.remove(self.index)
        self.activate(self.index)

    def move(self, step: int) -> bool:
        """Move the active item, and say whether it could go that way."""
        to = self.index + step
        if not self.fixed_count() <= to < len(self.items):
            return False
        self.items.move(self.index, to)
        self.activate(to)
        return True

    def duplicate(self) -> None:
        source = self.index
        copy = self.add()  # which may move the items in memory
        _copy(self.items[source], copy)


def _copy(source: PropertyGroup, copy: PropertyGroup) -> None:
    """Copy what is stored. A pointer to the source's object becomes one to the copy's."""
    for prop in source.bl_rna.properties:
        name = prop.identifier
        if name in {"rna_type", "rate"} or not source.is_property_set(name):
            continue
        value = getattr(source, name)
        if prop.type == "COLLECTION":
            for item in value:
                _copy(item, getattr(copy, name).add())
        elif name in POINTERS and value == source.id_data:
            setattr(copy, name, copy.id_data)
        elif not (name.endswith("_name") and getattr(source, name.removesuffix("_name"))):
            setattr(copy, name, value)


def copy_rules(rules: list[Any], to: Object) -> None:
    """Add copies of another object's rules after those of `to`."""
    for rule in rules:
        _copy(rule, to.liminal64.rules.add())
    to.liminal64.active_rule = len(to.liminal64.rules) - 1


def add_action(actions: List, kind: str) -> None:
    """Add an action with the values that suit its type."""
    action = actions.add()
    action.type = kind
    for name, value in ACTIONS[kind].presets.items():
        setattr(action, name, value)


def pointers_of(action: Any) -> list[str]:
    """Return which of `POINTERS` the action reads in its own level, as its settings stand."""
    fields = ACTIONS[action.type].fields
    unread = {
        "target": action.use_visitor and "use_visitor" in fields,
        "place": action.type == "GO_TO_LEVEL"
        or (action.type == "CONSTRAIN" and action.constraint == "COPY_CAMERA"),
    }
    return [name for name in POINTERS if name in fields and not unread[name]]


def acted_on(rule: Any) -> list[tuple[Object, str]]:
    """Return each object that a rule's actions name, with the field that names it."""
    return [
        (obj, name)
        for action in rule.actions
        for name in pointers_of(action)
        if (obj := getattr(action, name))
    ]


def acts_on(owner: Owner, obj: Object) -> bool:
    return any(named == obj for rule in rules_of(owner) for named, _ in acted_on(rule))
