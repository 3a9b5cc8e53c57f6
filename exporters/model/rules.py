"""Rules, as plain data. A setting that an event or an action does not read has its default here."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

from ..format.rules import ActionType, Event, Test, Visitor
from .hud import Picture

if TYPE_CHECKING:
    from .scene import Object


@dataclass(frozen=True)
class Condition:
    variable: str
    test: Test
    value: int


@dataclass(frozen=True)
class Action:
    type: ActionType
    target: Object | None = None
    place: Object | None = None
    use_visitor: bool = False
    variable: str = ""
    value: int = 0
    test: str = ""
    seconds: float = 0.0
    rate: float = 0.0
    text: str = ""
    vector: tuple[float, ...] = (0.0, 0.0, 0.0)
    constraint: str = ""
    use_rotation: bool = False
    position: str = ""
    picture: Picture | None = None
    color: tuple[float, ...] = (0.0, 0.0, 0.0)
    backward: bool = False
    clip: str = ""
    use_loop: bool = False
    fade: float = 0.0
    speed: float = 1.0
    pace: float = 0.0
    distance: float = 0.0
    use_wait: bool = False
    bone: str = ""
    tag: str = ""
    level: str = ""
    sound: str = ""
    volume: float = 0.0

    @property
    def shows_text(self) -> bool:
        return self.type in {ActionType.SAY, ActionType.CHOOSE}


@dataclass(frozen=True)
class Rule:
    number: int
    """Its place in Blender's list, from 1."""
    subject: str
    """How a message names it."""
    event: Event
    conditions: tuple[Condition, ...]
    actions: list[Action]
    once: bool
    use_any: bool
    button: int
    """Its bit in a pad's buttons."""
    seconds: float
    visitor: Visitor
    tag: str
    min_size: float
    max_size: float

    def variables(self) -> Iterator[str]:
        yield from (condition.variable for condition in self.conditions)
        yield from (action.variable for action in self.actions if action.variable)
