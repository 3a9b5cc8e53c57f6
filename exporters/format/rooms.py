"""Rooms: cells of space, the openings between them, and what stands in each."""

from .constants import MAX_CELLS
from .schema import FLOAT, VEC3, Field, Section, Struct, index, optional_index, range_in

_ROOMS = (
    Field("center", VEC3, "of a sphere, outside which nothing is hidden"),
    Field("radius", FLOAT),
    Field("slack", FLOAT, "by which what is drawn may miss the planes"),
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
    Field("corners", VEC3, "in order round it; a triangle has one twice", 4),
)
OPENINGS = Section(
    "OPEN",
    "an opening",
    Struct("lm_opening_record", "A convex gap through which one leaf sees another.", _OPENING),
)

_BOX = (
    Field("object", index("OBJS")),
    Field("center", VEC3),
    Field("half", VEC3, "half of its size"),
)
FIXTURES = Section(
    "FIXT",
    "a fixture",
    Struct(
        "lm_fixture_record",
        "A box in the world, round a still object or one of its batches. They are in the order of "
        "their objects, each of which has none, one, or one for every batch.",
        _BOX,
    ),
)
CONTENTS = Section(
    "HELD", "a cell's contents", index("FIXT"), "A fixture that reaches into a leaf."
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
