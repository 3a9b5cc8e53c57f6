"""Rules in words, such as: When the player enters, if keys ≥ 1: hide Door, say “It opens”."""

from typing import Any

from bpy.types import Object

from .catalog import ACTIONS, EVENTS
from .settings import BUTTONS, TESTS
from .variables import canonical

_BLANK = "(?)"
_SIGNS = {name: sign for name, sign, *_ in TESTS}
_BUTTONS = {name: label for name, label, *_ in BUTTONS}

_EVENTS = {
    "START": "At the start",
    "ENTER": "When {visitor} enters",
    "LEAVE": "When {visitor} leaves",
    "OCCUPIED": "When occupied by {visitor}",
    "EMPTIED": "When no longer occupied by {visitor}",
    "TOUCH": "When {visitor} touches it",
    "CROSS": "When {visitor} goes through",
    "USE": "When the player uses it",
    "PICK_UP": "When the player picks it up",
    "DROP": "When the player drops it",
    "BUTTON": "When {button} is pressed",
    "TIMER": "Every {seconds}",
    "CLIP_END": "When its clip ends",
    "BECOMES_TRUE": "As soon as {conditions}",
}

# Of an action's wordings, the first that has no empty blank is used, or else the last.
_ACTIONS = {
    "SET": ["set {variable} to {value}"],
    "ADD": ["take {loss} from {variable}", "add {value} to {variable}"],
    "WAIT": ["wait {seconds}"],
    "WAIT_UNTIL": ["wait until {variable} {test} {value}"],
    "SHOW": ["show {target}"],
    "HIDE": ["hide {target}"],
    "DESTROY": ["destroy {target}"],
    "SPAWN": ["spawn a copy of {target} at {place}", "spawn a copy of {target}"],
    "PUSH": ["push {target} by {vector}"],
    "SET_GRAVITY": ["set the gravity of {target} to {vector}"],
    "PLAY_CLIP": ["{play} {clip} {backward}", "{play} {clip}"],
    "STOP_CLIP": ["stop the clip of {target}"],
    "WALK_TO": ["send {target} walking to {place}", "stop {target} walking"],
    "TELEPORT": ["teleport {target} to {place}"],
    "CHECKPOINT": ["make {place} the checkpoint", "set a checkpoint"],
    "RESPAWN": ["respawn the player"],
    "FREEZE": ["freeze the player"],
    "UNFREEZE": ["unfreeze the player"],
    "OPEN_PORTAL": ["open {target}"],
    "CLOSE_PORTAL": ["close {target}"],
    "LINK_PORTAL": ["link {target} to {place}", "unlink {target}"],
    "SHOOT_PORTAL": ["shoot {target} onto “{tag}”", "shoot {target}"],
    "SET_CLOCK": ["set the clock to {seconds}"],
    "CLOCK_RATE": ["run the clock at {rate}x"],
    "CAMERA": ["see through {camera}", "go back to the usual view"],
    "WALLS_UP": ["keep bodies in shot"],
    "WALLS_DOWN": ["let bodies out of shot"],
    "CONSTRAIN": ["make {target} {follow} {leader}"],
    "RELEASE": ["release {target}"],
    "SAY": ["say “{text}”", "clear the text"],
    "SHOW_IMAGE": ["show the picture {image}", "clear the picture"],
    "CHOOSE": ["let the player choose {variable} from “{text}”"],
    "FADE": ["fade {way}"],
    "CALL": ["call C with “{text}”", "call C"],
    "GO_TO_LEVEL": ["go to {place} in {level}", "go to {level}"],
    "SAVE": ["save the game"],
    "LOAD": ["load the saved game"],
    "NEW_GAME": ["start a new game in {level}", "start a new game"],
    "PLAY_SOUND": [
        "{play} “{sound}” from {source}",
        "{play} “{sound}”",
        "{play} the sound of {target}",
    ],
    "STOP_SOUND": [
        "stop “{sound}” from {source}",
        "stop “{sound}”",
        "stop the sounds of {target}",
        "stop all sounds",
    ],
    "MUSIC": ["play the music “{sound}”", "stop the music"],
}


def _seconds(seconds: float) -> str:
    return f"{seconds:.4g} s"


def _visitor(rule: Any) -> str:
    words = {"PLAYER": "the player", "BODY": "a body", "ANY": "anyone"}[rule.visitor]
    if tag := rule.tag.strip():
        words += f" tagged “{tag}”"
    sizes = [
        f"{sign} {size:.3g}"
        for sign, size, limit in (("≥", rule.min_size, 1 / 16), ("≤", rule.max_size, 16))
        if size != limit
    ]
    return f"{words} of size {' and '.join(sizes)}" if sizes else words


def _name(action: Any, field: str) -> str:
    chosen = getattr(action, field)
    return chosen.name if chosen else getattr(action, f"{field}_name")


def _target(action: Any) -> str:
    if action.use_visitor and "use_visitor" in ACTIONS[action.type].fields:
        return "the visitor"
    if isinstance(action.id_data, Object):
        return _name(action, "target") or "itself"
    return _name(action, "target") or ("the player" if action.type == "TELEPORT" else "")


def _blanks(action: Any) -> dict[str, str]:
    owner, target = action.id_data, _target(action)
    is_camera = isinstance(owner, Object) and owner.type == "CAMERA"
    clip = f"“{action.clip.name}”" if action.clip else _BLANK
    looks = action.constraint == "LOOK_AT"
    leader = _name(action, "place") or "the visitor" + " or the camera" * looks
    return {
        "target": target,
        "place": _name(action, "place"),
        "image": _name(action, "image"),
        "level": _name(action, "level"),
        "sound": _name(action, "sound"),
        "source": "" if target == "itself" else target,
        "camera": target if is_camera else _name(action, "target"),
        "variable": canonical(action.variable),
        "test": _SIGNS[action.test],
        "value": str(action.value),
        "loss": str(-action.value) if action.value < 0 else "",
        "rate": f"{action.rate:.4g}",
        "seconds": _seconds(action.seconds),
        "vector": f"({', '.join(f'{part:.4g}' for part in action.vector)})",
        "text": " ".join(action.text.replace("\\n", " ").split()),
        "tag": action.tag.strip(),
        "play": "loop" if action.use_loop else "play",
        # "Door Opens" says whose clip it is.
        "clip": clip if target == "itself" or target in clip else f"{clip} on {target}",
        "backward": "backward" if action.backward else "",
        "way": "in" if action.backward else "out",
        "follow": "look at" if looks else "follow",
        "leader": "the camera" if action.constraint == "COPY_CAMERA" else leader,
    }


def of_action(action: Any) -> str:
    """Return an action as a clause, with no capital."""
    blanks = _blanks(action)
    filled = {name: words for name, words in blanks.items() if words}
    *wordings, last = _ACTIONS[action.type]
    for wording in wordings:
        try:
            return wording.format_map(filled)
        except KeyError:
            continue
    return last.format_map(dict.fromkeys(blanks, _BLANK) | filled)


def of_condition(condition: Any) -> str:
    return f"{canonical(condition.variable) or _BLANK} {_SIGNS[condition.test]} {condition.value}"


def of_rule(rule: Any) -> str:
    conditions = (" or " if rule.use_any else " and ").join(map(of_condition, rule.conditions))
    words = _EVENTS[rule.event].format(
        visitor=_visitor(rule) if "visitor" in EVENTS[rule.event].fields else "",
        button=_BUTTONS[rule.button],
        seconds=_seconds(rule.seconds),
        conditions=conditions or _BLANK,
    )
    if conditions and rule.event != "BECOMES_TRUE":
        words += f", if {conditions}"
    if rule.once:
        words += ", once"
    words += f": {', '.join(map(of_action, rule.actions)) or 'do nothing'}"
    return words if words.endswith((".”", "!”", "?”")) else f"{words}."
