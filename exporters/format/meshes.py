"""Meshes, as the console draws them."""

from .schema import COLOR, FLOAT, S16, U8, U16, VEC3, Field, Section, Struct, index, range_in

_MESH = (
    Field("batches", range_in("BTCH")),
    Field("origin", VEC3),
    Field("step", VEC3),
    Field("radius", FLOAT, "round q = 0, in the units of q"),
)
MESHES = Section(
    "MESH",
    "a mesh",
    Struct(
        "lm_mesh_record",
        "A mesh. A stored position q lies at origin + q * step in its object's space.",
        _MESH,
    ),
)

_BATCH = (
    Field("material", index("MATL")),
    Field("pairs", range_in("VERT")),
    Field("indices", range_in("INDX")),
    Field("center", VEC3, "of a box round the stored positions"),
    Field("half", VEC3, "half of that box's size"),
)
BATCHES = Section(
    "BTCH",
    "a batch of triangles",
    Struct(
        "lm_batch_record",
        "Triangle strips of one material, over one load of the vertex cache.",
        _BATCH,
    ),
)

_NORMAL = "x, y and z in 5, 6 and 5 signed bits, from the highest"
_PAIR = (
    Field("position_a", S16, length=3),
    Field("normal_a", U16, _NORMAL),
    Field("position_b", S16, length=3),
    Field("normal_b", U16),
    Field("color_a", COLOR),
    Field("color_b", COLOR),
    Field("texel_a", S16, "S and T, in 1/32 of a texel", 2),
    Field("texel_b", S16, length=2),
)
VERTEX_PAIRS = Section(
    "VERT",
    "a vertex",
    Struct("lm_vertex_pair", "Two vertices, a and b, in Tiny3D's layout.", _PAIR),
    stays_big_endian=True,
)
INDICES = Section("INDX", "a strip", U8, "A vertex of a strip, counted from its batch's first.")

SECTIONS = (MESHES, BATCHES, VERTEX_PAIRS, INDICES)
