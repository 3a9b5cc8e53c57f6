"""A rule, its conditions and its actions, as a .blend file stores them."""

import math
from typing import Any

import bpy
from bpy.props import (
    BoolProperty,
    CollectionProperty,
    EnumProperty,
    FloatProperty,
    FloatVectorProperty,
    IntProperty,
    PointerProperty,
    StringProperty,
)
from bpy.types import Image, Object, PropertyGroup, Scene

from ..library import overridable
from ..sound import volume_property
from . import variables
from .catalog import ACTIONS, EVENTS, GROUPS

_PLAIN: dict[str, Any] = {"options": set()}  # no setting can be animated
_HIDDEN: dict[str, Any] = {"options": {"HIDDEN"}}
_SECONDS: dict[str, Any] = {
    "subtype": "TIME_ABSOLUTE",
    "unit": "TIME_ABSOLUTE",
    "max": 1e6,
    "step": 10,
    **_PLAIN,
}
_SIZE: dict[str, Any] = {"min": 1 / 16, "max": 16.0, "precision": 3, **_PLAIN}

EVENT_ITEMS = [(e.name, e.label, e.description, e.icon, e.number) for e in EVENTS.values()]
ACTION_ITEMS = [
    item
    for group in GROUPS
    for item in (
        ("", group, ""),  # a heading, which starts a column of the menu
        *(
            (action.name, action.label, action.description, action.icon, action.number)
            for action in ACTIONS.values()
            if action.group == group
        ),
    )
]
TESTS = (
    ("EQUAL", "=", "The variable equals the value", 0),
    ("NOT_EQUAL", "≠", "The variable differs from the value", 1),
    ("LESS", "<", "The variable is less than the value", 2),
    ("AT_LEAST", "≥", "The variable is the value or more", 3),
)
VISITORS = (
    ("PLAYER", "Player", "The player", 0),
    ("BODY", "Body", "A rigid body, such as a crate", 1),
    ("ANY", "Anyone", "The player, a body, or one of the player's earlier selves", 2),
)
BUTTONS = (
    ("A", "A", "A, which also jumps", 0),
    ("B", "B", "B, which also uses and picks up", 1),
    ("Z", "Z", "The trigger under the controller", 2),
    ("START", "Start", "The red button in the middle", 3),
    ("L", "L", "The left shoulder", 4),
    ("R", "R", "The right shoulder", 5),
    ("C_UP", "C Up", "The upper yellow button", 6),
    ("C_DOWN", "C Down", "The lower yellow button", 7),
    ("C_LEFT", "C Left", "The left yellow button", 8),
    ("C_RIGHT", "C Right", "The right yellow button", 9),
    ("D_UP", "D-Pad Up", "Up on the cross", 10),
    ("D_DOWN", "D-Pad Down", "Down on the cross", 11),
    ("D_LEFT", "D-Pad Left", "Left on the cross", 12),
    ("D_RIGHT", "D-Pad Right", "Right on the cross", 13),
)
POSITIONS = (
    ("SUBTITLE", "Subtitle", "Along the bottom of the screen. A picture goes in the centre", 0),
    ("CENTER", "Centre", "In the middle of the screen", 1),
    ("TOP_LEFT", "Top Left", "In the top left corner", 2),
    ("TOP_RIGHT", "Top Right", "In the top right corner", 3),
    ("BOTTOM_LEFT", "Bottom Left", "In the bottom left corner", 4),
    ("BOTTOM_RIGHT", "Bottom Right", "In the bottom right corner", 5),
)
CONSTRAINTS = (
    ("COPY_OBJECT", "Copy Object", "Take the other's position", 0),
    ("RELATIVE_OFFSET", "Relative Offset", "Keep the offset from the other that it has now", 1),
    ("COPY_CAMERA", "Copy Camera", "Take the position of the camera that draws each view", 2),
    ("LOOK_AT", "Look At", "Turn toward the other", 3),
)


def list_of(group: type[PropertyGroup]) -> Any:
    return CollectionProperty(type=group, **_PLAIN)


def active_index(noun: str) -> Any:
    """Declare which item of a list the editor shows."""
    return IntProperty(
        name=f"Active {noun.title()}", description=f"The {noun} shown below the list", **_PLAIN
    )


def _variable() -> Any:
    return StringProperty(
        name="Variable",
        description="A whole number that starts at 0. Choose one, or type a new name to make one",
        search=lambda _item, _context, text: variables.suggestions(text),
        search_options={"SUGGESTION"},
        **_PLAIN,
    )


def _test() -> Any:
    return EnumProperty(
        name="Test", description="How the variable is compared", items=TESTS, **_PLAIN
    )


def _value() -> Any:
    return IntProperty(name="Value", description="A whole number", default=1, **_PLAIN)


def _may_be_place(action: Any, obj: Object) -> bool:
    """Offer Go to Level only the places in its level."""
    return action.type != "GO_TO_LEVEL" or not action.level or action.level in obj.users_scene


def _remember_name(action: Any, field: str) -> None:
    chosen = getattr(action, field)
    setattr(action, f"{field}_name", chosen.name if chosen else "")


def _set_rate(action: Any, rate: float) -> None:
    action.value = math.floor(rate)
    action.fraction = rate - action.value


@overridable
class RuleCondition(PropertyGroup):
    variable: _variable()
    test: _test()
    value: _value()


@overridable
class RuleAction(PropertyGroup):
    type: EnumProperty(
        name="Action",
        description="What the action does",
        items=ACTION_ITEMS,
        default="SET",
        **_PLAIN,
    )
    target: PointerProperty(
        name="Object",
        description="Object to act on. Empty means the rule's own",
        type=Object,
        update=lambda action, _: _remember_name(action, "target"),
    )
    place: PointerProperty(
        name="Place",
        description="The other object that the action needs. An empty makes a good place",
        type=Object,
        poll=_may_be_place,
        update=lambda action, _: _remember_name(action, "place"),
    )
    level: PointerProperty(
        name="Level",
        description="Level to go to",
        type=Scene,
        update=lambda action, _: _remember_name(action, "level"),
    )
    use_visitor: BoolProperty(
        name="Visitor", description="Act on whoever caused the event", **_PLAIN
    )
    variable: _variable()
    test: _test()
    value: _value()
    fraction: FloatProperty(description="What the clock's rate has beyond the value", **_HIDDEN)
    rate: FloatProperty(
        name="Rate",
        description="Seconds of the world clock in each second of play",
        min=-1000.0,
        max=1000.0,
        soft_min=-4.0,
        soft_max=4.0,
        get=lambda action: action.value + action.fraction,
        set=_set_rate,
        **_PLAIN,
    )
    seconds: FloatProperty(
        name="Seconds",
        description="A time. For text and pictures, 0 means until they are replaced",
        min=0.0,
        **_SECONDS,
    )
    text: StringProperty(
        name="Text",
        description="In a Say, {name} shows a variable and \\n starts a new line. "
        "In a menu, | parts the options",
        **_PLAIN,
    )
    clip: PointerProperty(name="Clip", description="Blender action to play", type=bpy.types.Action)
    backward: BoolProperty(
        name="Backward",
        description="Play a clip back from wherever it is, or fade from the colour to the game",
        **_PLAIN,
    )
    use_loop: BoolProperty(name="Loop", description="Play it again and again", **_PLAIN)
    speed: FloatProperty(
        name="Speed",
        description="How fast the clip plays: 1 is as in Blender",
        default=1.0,
        min=0.0,
        max=100.0,
        soft_max=4.0,
        **_PLAIN,
    )
    fade: FloatProperty(
        name="Fade",
        description="How long the clip takes to blend in, from how the object was moving",
        min=0.0,
        **_SECONDS,
    )
    sound: PointerProperty(
        name="Sound",
        description="Blender sound to play or stop",
        type=bpy.types.Sound,
        update=lambda action, _: _remember_name(action, "sound"),
    )
    volume: volume_property("How loud it is played")
    pace: FloatProperty(
        name="Speed",
        description="How fast the character walks",
        unit="VELOCITY",
        default=2.0,
        min=0.01,
        max=1000.0,
        soft_max=20.0,
        **_PLAIN,
    )
    distance: FloatProperty(
        name="Stop At",
        description="How far from the place the character stops",
        subtype="DISTANCE",
        min=0.0,
        max=1000.0,
        soft_max=10.0,
        **_PLAIN,
    )
    use_wait: BoolProperty(
        name="Wait", description="Pause this rule until the character is there", **_PLAIN
    )
    bone: StringProperty(
        name="Bone", description="Bone to follow, in place of the whole armature", **_PLAIN
    )
    image: PointerProperty(
        name="Image",
        description="Picture to show. Empty takes it off",
        type=Image,
        update=lambda action, _: _remember_name(action, "image"),
    )
    use_fill: BoolProperty(
        name="Fill Screen", description="Scale the picture to the screen", default=True, **_PLAIN
    )
    position: EnumProperty(
        name="Position", description="Where on the screen it goes", items=POSITIONS, **_PLAIN
    )
    color: FloatVectorProperty(
        name="Colour",
        description="Colour that covers the screen",
        subtype="COLOR",
        min=0.0,
        max=1.0,
        **_PLAIN,
    )
    vector: FloatVectorProperty(
        name="Vector",
        description="Metres a second for a push, and metres a second squared for gravity",
        subtype="XYZ",
        min=-1000.0,
        max=1000.0,
        step=10,
        **_PLAIN,
    )
    tag: StringProperty(
        name="Tag", description="A tag that the scenery must have. Empty allows any", **_PLAIN
    )
    constraint: EnumProperty(
        name="Type",
        description="How the object follows",
        items=CONSTRAINTS,
        default="RELATIVE_OFFSET",
        **_PLAIN,
    )
    use_rotation: BoolProperty(
        name="Rotation", description="Follow in rotation as well as in position", **_PLAIN
    )
    target_name: StringProperty(
        description="Last known name of the target, which tells a deleted target from none",
        **_HIDDEN,
    )
    place_name: StringProperty(
        description="Last known name of the place, which tells a deleted place from none",
        **_HIDDEN,
    )
    level_name: StringProperty(
        description="Last known name of the level, which tells a deleted level from none",
        **_HIDDEN,
    )
    sound_name: StringProperty(
        description="Last known name of the sound, which tells a deleted sound from none",
        **_HIDDEN,
    )
    image_name: StringProperty(
        description="Last known name of the image, which tells a deleted image from none",
        **_HIDDEN,
    )


@overridable
class Rule(PropertyGroup):
    event: EnumProperty(
        name="When",
        description="What starts the rule",
        items=EVENT_ITEMS,
        **_PLAIN,
    )
    once: BoolProperty(name="Only Once", description="Run the rule only the first time", **_PLAIN)
    mute: BoolProperty(name="Mute", description="Leave this rule out of the game", **_PLAIN)
    visitor: EnumProperty(
        name="Visitor", description="Who starts the rule", items=VISITORS, **_PLAIN
    )
    tag: StringProperty(
        name="With Tag", description="A tag that the visitor must have. Empty allows any", **_PLAIN
    )
    min_size: FloatProperty(
        name="Min Size",
        description="The smallest visitor that counts, where 1 is the size that it started with",
        default=1 / 16,
        **_SIZE,
    )
    max_size: FloatProperty(
        name="Max Size",
        description="The largest visitor that counts, where 1 is the size that it started with",
        default=16.0,
        **_SIZE,
    )
    button: EnumProperty(
        name="Button", description="The button that starts the rule", items=BUTTONS, **_PLAIN
    )
    seconds: FloatProperty(
        name="Every",
        description="Time from the start to the first run, and from each to the next",
        default=1.0,
        min=1 / 60,
        **_SECONDS,
    )
    use_any: BoolProperty(
        name="Any Is Enough",
        description="Run if any of the conditions holds, and not only if all do",
        **_PLAIN,
    )
    conditions: list_of(RuleCondition)
    actions: list_of(RuleAction)
    active_condition: active_index("condition")
    active_action: active_index("action")


CLASSES = (RuleCondition, RuleAction, Rule)
