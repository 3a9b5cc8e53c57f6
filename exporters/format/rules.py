"""Rules: when an event happens, if conditions hold, do actions."""

from .constants import MAX_ACTIONS, MAX_RULES, MAX_VARIABLES
from .schema import (
    COLOR,
    FLOAT,
    S32,
    STRING,
    U32,
    VEC3,
    Choice,
    Field,
    Flags,
    Section,
    Struct,
    index,
    named,
    optional_index,
    range_in,
)

VARIABLES = Section(
    "VARS",
    "a variable",
    STRING,
    "A variable's name. They ascend by their bytes.",
    most=MAX_VARIABLES,
)


class Event(Choice, prefix="LM_ON_"):
    START = 0
    ENTER = 1
    LEAVE = 2
    OCCUPIED = 3
    EMPTIED = 4
    TOUCH = 5
    CROSS = 6
    USE = 7
    PICK_UP = 8
    DROP = 9
    BUTTON = 10
    TIMER = 11
    CLIP_END = 12
    BECOMES_TRUE = 13


class RuleFlag(Flags, prefix="LM_RULE_"):
    ONCE = 1
    ANY = 2, "one condition is enough"


class Visitor(Choice, prefix="LM_VISITOR_"):
    PLAYER = 0
    BODY = 1
    ANY = 2, "the player's earlier selves too"


_RULE = (
    Field("owner", optional_index("OBJS"), "none for the scene's"),
    Field("number", U32, "its place in Blender's list, from 1"),
    Field("event", named(Event)),
    Field("flags", named(RuleFlag)),
    Field("conditions", range_in("COND")),
    Field("actions", range_in("ACTN")),
    Field("button", U32, "an lm_button"),
    Field("seconds", FLOAT, "of a timer"),
    Field("visitor", named(Visitor)),
    Field("tag", STRING, "that the visitor must have, unless it is empty"),
    Field("min_size", FLOAT, "of the visitor"),
    Field("max_size", FLOAT),
)
RULES = Section(
    "RULE",
    "a rule",
    Struct("lm_rule_record", "A rule. The scene's come first, then each object's in turn.", _RULE),
    most=MAX_RULES,
)


class Test(Choice, prefix="LM_TEST_"):
    EQUAL = 0
    NOT_EQUAL = 1
    LESS = 2
    AT_LEAST = 3


_CONDITION = (Field("variable", index("VARS")), Field("test", named(Test)), Field("value", S32))
CONDITIONS = Section(
    "COND",
    "a rule's condition",
    Struct("lm_condition_record", "Compares a variable with a value.", _CONDITION),
    most=MAX_ACTIONS,
)


class ActionType(Choice, prefix="LM_DO_"):
    SET = 0
    ADD = 1
    WAIT = 2
    WAIT_UNTIL = 3
    SHOW = 4
    HIDE = 5
    DESTROY = 6
    SPAWN = 7
    PUSH = 8
    SET_GRAVITY = 9
    TELEPORT = 10
    CHECKPOINT = 11
    RESPAWN = 12
    FREEZE = 13
    UNFREEZE = 14
    OPEN_PORTAL = 15
    CLOSE_PORTAL = 16
    LINK_PORTAL = 17
    SET_CLOCK = 18
    CLOCK_RATE = 19, "the rate is in `seconds`"
    CAMERA = 20
    WALLS_UP = 21
    WALLS_DOWN = 22
    CONSTRAIN = 23, "the type of constraint is in `option`"
    RELEASE = 24
    CALL = 25
    SAY = 26, "the position is in `option`"
    SHOW_IMAGE = 27, "likewise"
    CHOOSE = 28, "the text has an option on each line"
    FADE = 29
    PLAY_CLIP = 30, "the clip's name is in `text`, its fade in `seconds`, its speed in `vector`"
    STOP_CLIP = 31
    SHOOT_PORTAL = 32, "the tag is in `text`"
    GO_TO_LEVEL = 33, "the name of the place to arrive at is in `text`"
    SAVE = 34
    LOAD = 35
    NEW_GAME = 36
    PLAY_SOUND = 37, "the sound's name is in `text`, which may be empty"
    STOP_SOUND = 38, "likewise"
    MUSIC = 39, "likewise"
    WALK_TO = 40, "`vector` has the speed and the distance; `option` is 1 if the rule waits"


class ActionFlag(Flags, prefix="LM_ACTION_"):
    ON_VISITOR = 1, "it acts on whoever caused the event"
    ROTATION = 2, "a constraint follows rotation too"
    BACKWARD = 4
    LOOP = 8


_ACTION = (
    Field("type", named(ActionType)),
    Field("flags", named(ActionFlag)),
    Field("target", optional_index("OBJS"), "none for the rule's own object"),
    Field("place", optional_index("OBJS")),
    Field("variable", optional_index("VARS")),
    Field("value", S32),
    Field("option", U32, "a choice that depends on the type, such as WAIT_UNTIL's test"),
    Field("text", STRING),
    Field("picture", optional_index("PICT")),
    Field("color", COLOR),
    Field("seconds", FLOAT),
    Field("vector", VEC3),
    Field("level", STRING, "its scene's name"),
    Field("volume", FLOAT),
)
ACTIONS = Section(
    "ACTN",
    "a rule's action",
    Struct("lm_action_record", "One thing that a rule does.", _ACTION),
    most=MAX_ACTIONS,
)

SECTIONS = (VARIABLES, RULES, CONDITIONS, ACTIONS)
