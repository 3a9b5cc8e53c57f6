"""Materials and their textures."""

from .constants import MAX_MATERIALS
from .schema import (
    COLOR,
    FLOAT,
    S32,
    U8,
    U32,
    Choice,
    Field,
    Flags,
    Section,
    Struct,
    named,
    optional_index,
)


class MaterialFlag(Flags, prefix="LM_MATERIAL_"):
    LIT = 1, "the shade is light times vertex colour, not vertex colour alone"
    CULL_BACK = 2
    CULL_FRONT = 4
    TWO_CYCLES = 8, "without it, the second formulas are ignored"
    NEAREST = 16, "textures are not filtered"
    CLIP = 32, "a pixel whose first cycle's alpha is below the threshold is dropped"
    BLEND = 64, "drawn last, from far to near, without writing depth"
    FOG = 128, "the shade's alpha is the share of the colour that fog leaves visible"
    DECAL = 256, "passes the depth test on the surface that it lies on"
    SPHERE_MAP = 512, "coordinates come from the normal as the camera sees it"
    LAYER_1 = 1024, "it lies just off another face, so its depth is brought a little nearer"
    LAYER_2 = 2048, "the same by twice as much. The two add up"
    CHANGES = 4096, "CHNG or DRFT has records for it, or for what it is a variant of"
    WARPED = 8192, "its MAPPING moves the vertices' coordinates, since a tile can only slide"


TILE = Struct(
    "lm_tile_record",
    "How a texture lies on a surface, along S, which runs right, and T, which runs down. A "
    "vertex's coordinate c falls on texel c / 2^shift - offset. Texel n has its centre at n, or "
    "with NEAREST its corner.",
    (
        Field("texture", optional_index("TEXR")),
        Field("mirror", U32, "not zero if every second repeat is flipped", 2),
        Field("clamp", U32, "texels shown before the last one stretches; 0 repeats without end", 2),
        Field("shift", S32, "-5 to 10", 2),
        Field("offset", FLOAT, "not negative, and in steps of a quarter", 2),
    ),
)
_MATERIAL = (
    Field("flags", named(MaterialFlag)),
    Field("color", U32, "the formula of each cycle", 2),
    Field("alpha", U32, "the formula of each cycle", 2),
    Field("primitive", COLOR),
    Field("environment", COLOR),
    Field("alpha_threshold", U32, "0 to 255"),
    Field("fraction", U32, "the input PRIM_LOD_FRAC, 0 to 255"),
    Field("tiles", TILE, "the second needs the first", 2),
)
MATERIALS = Section(
    "MATL",
    "a material",
    Struct(
        "lm_material_record",
        "The state of the RDP's combiner. A formula is (A - B) * C + D, with a byte for each input "
        "and A in the highest. Inputs have the RDP's numbers, except that TEXEL0 and TEXEL1 mean "
        "the first and the second tile in both cycles.",
        _MATERIAL,
    ),
    most=MAX_MATERIALS,
)


class TextureFormat(Choice, prefix="LM_TEXTURE_"):
    I4 = 0
    I8 = 1
    IA4 = 2
    IA8 = 3
    IA16 = 4
    CI4 = 5
    CI8 = 6
    RGBA16 = 7
    RGBA32 = 8


_TEXTURE = (
    Field("format", named(TextureFormat)),
    Field("width", U32, "1 to 256"),
    Field("height", U32, "1 to 256"),
    Field("texels", U32, "an offset into TEXL, and a multiple of 8"),
    Field("palette", U32, "likewise"),
    Field("colors", U32, "the length of a CI4 or CI8 palette, from 1 to 16 or 256"),
)
TEXTURES = Section("TEXR", "a texture", Struct("lm_texture_record", "A texture.", _TEXTURE))
TEXELS = Section(
    "TEXL",
    "its texels",
    U8,
    "Texels and palettes, as the RDP loads them. Rows run from the top, and each is padded to a "
    "multiple of 8 bytes. A palette is a list of RGBA16 values.",
)

SECTIONS = (MATERIALS, TEXTURES, TEXELS)
