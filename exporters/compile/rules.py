"""Compiles the rules, their conditions and their actions."""

from collections.abc import Callable

from ..format import rules as records
from ..format.constants import MAX_VARIABLES
from ..format.hud import Position
from ..format.objects import ConstraintType
from ..format.rules import ActionFlag, ActionType, RuleFlag, Test
from ..format.schema import NONE, Row
from ..limits import require
from ..model.rules import Action, Rule
from ..model.scene import Array, Object, Scene
from .objects.lights import pack_color
from .text import Text

NumberOf = Callable[[Object | None], int]


def _option(action: Action) -> int:
    if action.use_wait:
        return 1
    if action.test:
        return Test[action.test]
    if action.position:
        return Position[action.position]
    return ConstraintType[action.constraint] if action.constraint else 0


def _vector(action: Action) -> tuple[float, ...]:
    if action.type == ActionType.WALK_TO:
        return action.pace, action.distance, 0
    return (action.speed, 0, 0) if action.clip else action.vector


class RuleCompiler:
    def __init__(self, scene: Scene, text: Text, number_of: NumberOf) -> None:
        self._text, self._number_of = text, number_of
        self._rules = list(scene.all_rules())
        names = scene.variables()
        require(len(names), MAX_VARIABLES, "variables", "Use one for several things")
        self._variables = {name: n for n, name in enumerate(sorted(names, key=str.encode))}
        self._pictures = {picture: number for number, picture in enumerate(scene.pictures())}
        self._conditions: list[Row] = []
        self._actions: list[Row] = []

    def sections(self) -> dict[str, Array]:
        rules = [self._rule(owner, rule) for owner, rule in self._rules]
        return {
            "VARS": records.VARIABLES.array([self._text.add(name) for name in self._variables]),
            "RULE": records.RULES.table(rules),
            "COND": records.CONDITIONS.table(self._conditions),
            "ACTN": records.ACTIONS.table(self._actions),
        }

    def _rule(self, owner: Object | None, rule: Rule) -> Row:
        row = {
            "owner": self._number_of(owner),
            "number": rule.number,
            "event": rule.event,
            "flags": rule.once * RuleFlag.ONCE | rule.use_any * RuleFlag.ANY,
            "conditions": (len(self._conditions), len(rule.conditions)),
            "actions": (len(self._actions), len(rule.actions)),
            "button": rule.button,
            "seconds": rule.seconds,
            "visitor": rule.visitor,
            "tag": self._text.add(rule.tag),
            "min_size": rule.min_size,
            "max_size": rule.max_size,
        }
        self._conditions += (
            {"variable": self._variables[each.variable], "test": each.test, "value": each.value}
            for each in rule.conditions
        )
        self._actions += map(self._action, rule.actions)
        return row

    def _action(self, action: Action) -> Row:
        return {
            "type": action.type,
            "flags": action.use_visitor * ActionFlag.ON_VISITOR
            | action.use_rotation * ActionFlag.ROTATION
            | action.backward * ActionFlag.BACKWARD
            | action.use_loop * ActionFlag.LOOP,
            "target": self._number_of(action.target),
            "place": self._number_of(action.place),
            "variable": self._variables.get(action.variable, NONE),
            "value": action.value,
            "option": _option(action),
            "text": self._text.add(action.clip or action.sound or action.tag or action.text),
            "picture": self._pictures[action.picture] if action.picture else NONE,
            "color": pack_color(action.color),
            "level": self._text.add(action.level),
            "seconds": action.rate or action.fade or action.seconds,
            "volume": action.volume,
            "vector": _vector(action),
        }
