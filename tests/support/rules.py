"""Short ways to write rules.

when(coin, "ENTER", count("coins"), do("DESTROY"), once=True)
"""

import bpy

from .build import add


def _assign(item, settings):
    for name, value in settings.items():
        setattr(item, name, value)
    return item


def do(type_, **settings):
    """An action, for `when`."""
    return {"type": type_, **settings}


def count(variable, value=1):
    return do("ADD", variable=variable, value=value)


def wait(seconds):
    return do("WAIT", seconds=seconds)


def when(owner, event, *actions, conditions=(), **settings):
    """Add a rule to an object, or with None the scene. A condition is (variable, test, value)."""
    rule = _assign((owner or bpy.context.scene).liminal64.rules.add(), {"event": event, **settings})
    for variable, test, value in conditions:
        _assign(rule.conditions.add(), {"variable": variable, "test": test, "value": value})
    for action in actions:
        _assign(rule.actions.add(), action)
    return rule


def add_trigger(name, location, half=0.5, **attributes):
    trigger = add(name, location=location, empty_display_size=half, **attributes)
    trigger.liminal64.physics.collision = "TRIGGER"
    return trigger


def changes(run, variable):
    """The steps after which a variable has a new value, and that value. `run` has every state."""
    values = [state.variables[variable] for state in run.states]
    pairs = zip(run.states, [0, *values], values, strict=False)
    return [(state.step, now) for state, before, now in pairs if now != before]
