"""The events and actions of rules. The settings, the editor, Check and the exporter all read this.

A row's number is what a .blend file stores, so it never changes and is never used again.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Event:
    name: str
    number: int
    label: str
    icon: str
    description: str
    fields: tuple[str, ...] = ()
    """The rule's settings that this event reads."""
    needs_object: bool = True
    """Whether it happens to the rule's object, so that a scene's rule cannot have it."""
    has_visitor: bool = True
    """Whether someone causes it, whom an action may then act on."""


@dataclass(frozen=True)
class Action:
    name: str
    number: int
    group: str
    label: str
    icon: str
    description: str
    fields: tuple[str, ...] = ()
    """The action's settings that this type reads, in the order that the editor shows them."""
    labels: Mapping[str, str] = field(default_factory=dict)
    """What the editor calls a field, where its own name would be unclear."""
    presets: Mapping[str, object] = field(default_factory=dict)
    """The values that the editor gives a new action."""


VARIABLE_ICON = "LINENUMBERS_ON"
_VISITOR = ("visitor", "tag", "min_size", "max_size")
_TARGET = ("target", "use_visitor")

# fmt: off
_EVENTS = (
    Event("START", 0, "Start", "PLAY", "The level has loaded",
          needs_object=False, has_visitor=False),
    Event("ENTER", 1, "Enter", "IMPORT", "A visitor enters this trigger", _VISITOR),
    Event("LEAVE", 2, "Leave", "EXPORT", "A visitor leaves this trigger", _VISITOR),
    Event("OCCUPIED", 3, "Occupied", "RADIOBUT_ON",
          "The first visitor enters this trigger, as onto a pressure plate", _VISITOR),
    Event("EMPTIED", 4, "Emptied", "RADIOBUT_OFF",
          "The last visitor leaves this trigger", _VISITOR),
    Event("TOUCH", 5, "Touch", "MOD_PHYSICS", "A visitor hits this object", _VISITOR),
    Event("CROSS", 6, "Cross", "MOD_MIRROR", "A visitor goes into this portal", _VISITOR),
    Event("USE", 7, "Use", "RESTRICT_SELECT_OFF",
          "The player looks at this object from within reach, and presses B"),
    Event("PICK_UP", 8, "Pick Up", "VIEW_PAN", "The player picks this body up"),
    Event("DROP", 9, "Drop", "TRIA_DOWN_BAR", "The player lets go of this body"),
    Event("BUTTON", 10, "Button", "EVENT_A", "A button of the controller is pressed", ("button",),
          needs_object=False),
    Event("TIMER", 11, "Timer", "TIME", "So many seconds have passed, again and again",
          ("seconds",), needs_object=False, has_visitor=False),
    Event("CLIP_END", 12, "Clip End", "ACTION", "The clip that this object plays reaches its end",
          has_visitor=False),
    Event("BECOMES_TRUE", 13, "Becomes True", "CHECKMARK",
          "The conditions hold, and did not a step ago or at the start",
          needs_object=False, has_visitor=False),
)

_ACTIONS = (
    Action("SET", 0, "Logic", "Set Variable", VARIABLE_ICON, "Give a variable a value",
           ("variable", "value"), {"value": "To"}),
    Action("ADD", 1, "Logic", "Add to Variable", "ADD",
           "Add to a variable. A negative amount takes away",
           ("variable", "value"), {"value": "Amount"}),
    Action("WAIT", 2, "Logic", "Wait", "TIME", "Pause this rule for a time",
           ("seconds",), presets={"seconds": 1.0}),
    Action("WAIT_UNTIL", 3, "Logic", "Wait Until", "PAUSE",
           "Pause this rule until a variable passes a test", ("variable", "test", "value")),
    Action("SHOW", 4, "Object", "Show", "HIDE_OFF", "Show an object and its children", _TARGET),
    Action("HIDE", 5, "Object", "Hide", "HIDE_ON", "Hide an object and its children", _TARGET),
    Action("DESTROY", 6, "Object", "Destroy", "TRASH",
           "Remove an object and its children for good", _TARGET),
    Action("SPAWN", 7, "Object", "Spawn", "DUPLICATE",
           "Make a shown copy of an object and its children, at a place or where the original is",
           (*_TARGET, "place"), {"target": "Copy", "place": "At"}),
    Action("PUSH", 8, "Motion", "Push", "FORCE_FORCE",
           "Add to the velocity of the bodies among an object and its children",
           (*_TARGET, "vector", "place"), {"vector": "Velocity", "place": "In Axes Of"},
           {"vector": (0.0, 0.0, 5.0)}),
    Action("SET_GRAVITY", 9, "Motion", "Set Gravity", "PHYSICS",
           "Change the gravity of the bodies among an object and its children",
           (*_TARGET, "vector", "place"), {"vector": "Gravity", "place": "In Axes Of"},
           {"vector": (0.0, 0.0, -9.81)}),
    Action("PLAY_CLIP", 10, "Motion", "Play Clip", "PLAY",
           "Play a Blender action on an object. The rule does not wait for it",
           ("target", "clip", "backward", "use_loop", "speed", "fade")),
    Action("STOP_CLIP", 11, "Motion", "Stop Clip", "PAUSE",
           "Stop an object's clip where it is", ("target",)),
    Action("WALK_TO", 40, "Motion", "Walk To", "ARMATURE_DATA",
           "Send a character walking to a place, and after it if it moves. With none, stop it",
           ("target", "place", "pace", "distance", "use_wait"),
           {"target": "Character", "place": "To"}),
    Action("TELEPORT", 12, "Motion", "Teleport", "EMPTY_ARROWS",
           "Put an object at rest, at the position and rotation of a place",
           (*_TARGET, "place"), {"place": "To"}),
    Action("CHECKPOINT", 13, "Player", "Checkpoint", "BOOKMARKS",
           "Move the player's start to a place, or to where the player is, "
           "with the size and gravity that the player has now", ("place",), {"place": "At"}),
    Action("RESPAWN", 14, "Player", "Respawn", "LOOP_BACK",
           "Put the player back at the start or the last checkpoint"),
    Action("FREEZE", 15, "Player", "Freeze", "FREEZE", "Stop the pad from moving the player"),
    Action("UNFREEZE", 16, "Player", "Unfreeze", "UNLOCKED", "Let the player move again"),
    Action("OPEN_PORTAL", 17, "Portal", "Open Portal", "RADIOBUT_ON",
           "Let sight and travellers through a portal", ("target",), {"target": "Portal"}),
    Action("CLOSE_PORTAL", 18, "Portal", "Close Portal", "RADIOBUT_OFF",
           "Stop a portal from leading anywhere", ("target",), {"target": "Portal"}),
    Action("LINK_PORTAL", 19, "Portal", "Link Portal", "LINKED",
           "Pair a portal with another, or with none", ("target", "place"),
           {"target": "Portal", "place": "To"}),
    Action("SHOOT_PORTAL", 20, "Portal", "Shoot Portal", "PIVOT_CURSOR",
           "Lay a portal on the scenery that the player aims at, if it fits there",
           ("target", "tag"), {"target": "Portal", "tag": "Only on Tag"}),
    Action("SET_CLOCK", 21, "World", "Set Clock", "PREVIEW_RANGE", "Set the world clock",
           ("seconds",), {"seconds": "To"}),
    Action("CLOCK_RATE", 22, "World", "Clock Rate", "FF",
           "Set how fast the world clock runs: 0 stops it, and below 0 it runs backward",
           ("rate",)),
    Action("CAMERA", 23, "World", "Camera", "CAMERA_DATA",
           "See through a camera, or with none through the player or the scene's cameras again",
           ("target",), {"target": "Camera"}),
    Action("WALLS_UP", 24, "World", "Keep in Shot", "MOD_LATTICE",
           "Make the walls round the camera's view solid"),
    Action("WALLS_DOWN", 25, "World", "Let Out of Shot", "X",
           "Let bodies through the walls round the camera's view"),
    Action("CONSTRAIN", 26, "Object", "Constrain", "CONSTRAINT",
           "Make an object follow another, or the visitor",
           (*_TARGET, "constraint", "place", "bone", "use_rotation"), {"place": "Follow"}),
    Action("RELEASE", 27, "Object", "Release", "UNLINKED",
           "Take all of an object's constraints off, and leave it where it is", _TARGET),
    Action("SAY", 28, "Screen", "Say", "FONT_DATA",
           "Put text on the screen, in place of what is at that position. The rule does not wait",
           ("text", "position", "seconds"), {"seconds": "For"}, {"text": "Hello!", "seconds": 3.0}),
    Action("SHOW_IMAGE", 29, "Screen", "Show Image", "IMAGE_DATA",
           "Put a picture on the screen, or with none take it off. The rule does not wait",
           ("image", "use_fill", "position", "seconds"), {"seconds": "For"}, {"seconds": 3.0}),
    Action("CHOOSE", 30, "Screen", "Choose", "PRESET",
           "Show a menu, wait for the player's choice, and put its number in a variable, from 1",
           ("text", "variable"), {"text": "Options"}, {"text": "Yes | No"}),
    Action("FADE", 31, "Screen", "Fade", "IMAGE_ALPHA",
           "Fade the screen to a colour, or back from it. The rule waits for it",
           ("color", "seconds", "backward"), {"seconds": "Over"}, {"seconds": 0.5}),
    Action("CALL", 32, "Logic", "Call C Code", "SCRIPT", "Hand text to the game's C code",
           ("text",)),
    Action("GO_TO_LEVEL", 33, "Game", "Go to Level", "SCENE_DATA",
           "Fade out, and start a level afresh, at its start or at a place. Variables carry over",
           ("level", "place"), {"place": "Arrive At"}),
    Action("SAVE", 34, "Game", "Save", "FILE_TICK",
           "Save the level, the checkpoint and the variables"),
    Action("LOAD", 35, "Game", "Load", "FILE_FOLDER",
           "Go on from the saved game, if there is one. The variable has_save is 1 if there is"),
    Action("NEW_GAME", 36, "Game", "New Game", "FILE_NEW",
           "Set every variable to 0, and start a level. The saved game stays", ("level",)),
    Action("PLAY_SOUND", 37, "Sound", "Play Sound", "SPEAKER",
           "Play a sound from an object, or with none the sounds of the speakers among the object "
           "and its children. The rule does not wait", (*_TARGET, "sound", "volume", "use_loop"),
           {"target": "From"}),
    Action("STOP_SOUND", 38, "Sound", "Stop Sound", "MUTE_IPO_OFF",
           "Stop one sound, or all, that an object and its children are playing",
           (*_TARGET, "sound"), {"target": "From"}),
    Action("MUSIC", 39, "Sound", "Music", "SOUND",
           "Fade to other music, or with none to silence. The rule does not wait",
           ("sound", "volume", "seconds"), {"seconds": "Over"}, {"seconds": 1.0}),
)
# fmt: on

EVENTS = {event.name: event for event in _EVENTS}
ACTIONS = {action.name: action for action in _ACTIONS}
GROUPS = ("Logic", "Object", "Motion", "Player", "Screen", "Sound", "Portal", "World", "Game")
"""The headings of the menu of actions."""
