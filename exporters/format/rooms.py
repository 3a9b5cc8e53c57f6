"""Rooms: cells of space, the openings between them, and what stands in each."""

from .constants import MAX_CELLS
from .schema import FLOAT, U32, VEC3, Field, Section, Struct, index, optional_index, range_in

_ROOMS = (
    Field("center", VEC3, "of a sphere, outside which nothing is hidden"),
    Field("radius", FLOAT),
    Field("slack", FLOAT, "by which what is drawn may miss the planes"),
    Field("origin", VEC3, "of the grid on which the cells' contents are measured"),
    Field("steps", VEC3, "along each of its axes", 3),
)
ROOMS = Section(
    "ROOM",
    "its rooms",
    Struct("lm_rooms_record", "The extent of the cells. Without it, walls hide nothing.", _ROOMS),
    most=1,
)

_CELL = (
    Field("normal", VEC3, "of the plane that divides it"),
    Field("constant", FLOAT),
    Field("front", optional_index("CELL"), "a later one; with none, it is a leaf"),
    Field("back", optional_index("CELL"), "likewise"),
    Field("openings", range_in("OPEN"), "out of a leaf"),
    Field("contents", range_in("HELD"), "of a leaf"),
)
CELLS = Section(
    "CELL",
    "a cell",
    Struct("lm_cell_record", "A convex part of the world. The first is all of it.", _CELL),
    most=MAX_CELLS,
)

_OPENING = (
    Field("cell", index("CELL"), "the leaf that it leads to"),
    Field("normal", VEC3, "toward that leaf"),
    Field("is_sliver", U32, "it is narrow, and its long edges start at corners 0 and 2"),
    Field("corners", VEC3, "in order round it; a triangle has one twice", 4),
)
OPENINGS = Section(
    "OPEN",
    "an opening",
    Struct("lm_opening_record", "A convex gap through which one leaf sees another.", _OPENING),
)

FIXTURES = Section(
    "FIXT",
    "a fixture",
    index("OBJS"),
    "A still object or one of its batches, as the object's number. They are in the order of their "
    "objects, each of which has none, one, or one for every batch.",
)

_PART = (
    Field("fixture", optional_index("FIXT"), "with none, it is round the next LM_PARTS_IN_GROUP"),
    Field("spans", U32, "along each axis of the grid: 65536 times its high end, plus its low", 3),
)
CONTENTS = Section(
    "HELD",
    "a cell's contents",
    Struct("lm_part_record", "A box round the part of a fixture that is in a leaf.", _PART),
)

_BOX = (
    Field("object", index("OBJS")),
    Field("center", VEC3),
    Field("half", VEC3, "half of its size"),
)
OCCLUDERS = Section(
    "OCCL",
    "an occluder",
    Struct(
        "lm_occluder_record",
        "A box in the world, round the faces of an object that close cells off from each other.",
        _BOX,
    ),
)

SECTIONS = (ROOMS, CELLS, OPENINGS, FIXTURES, CONTENTS, OCCLUDERS)
