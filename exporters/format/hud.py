"""What is drawn flat over the picture: the letters of text, and pictures."""

from .schema import (
    S32,
    STRING,
    U32,
    Choice,
    Field,
    Flags,
    Section,
    Struct,
    named,
    optional_index,
    range_in,
)


class Position(Choice, public=True):
    SUBTITLE = 0
    CENTER = 1
    TOP_LEFT = 2
    TOP_RIGHT = 3
    BOTTOM_LEFT = 4
    BOTTOM_RIGHT = 5


_FONT = (
    Field("line_height", U32, "in pixels, from 1 to 64"),
    Field("baseline", U32, "pixels from the top of a line"),
)
FONT = Section(
    "FONT",
    "its font",
    Struct("lm_font_record", "The font. A scene with no text has none.", _FONT),
    most=1,
)


class GlyphFlag(Flags, prefix="LM_GLYPH_"):
    LEFT_TO_RIGHT = 1, "a letter or a digit that is written that way"
    RIGHT_TO_LEFT = 2
    WIDE = 4, "a line may break before and after it, as in Chinese"
    OPENS = 8, "a line may not end with it"
    CLOSES = 16, "a line may not begin with it"
    SPACE = 32, "a line may break after it, and does not show it then"


_GLYPH = (
    Field("code", U32, "its character in Unicode. They ascend"),
    Field("mirrored", U32, "the character that is drawn instead in text from right to left"),
    Field("flags", named(GlyphFlag)),
    Field("advance", U32, "pixels to the next glyph, up to 255"),
    Field("texture", optional_index("TEXR"), "none if it draws nothing"),
    Field("s", U32, "where it lies in the texture"),
    Field("t", U32),
    Field("width", U32),
    Field("height", U32),
    Field("left", S32, "pixels from the pen to its left edge, within 255 either way"),
    Field("top", S32, "and from the baseline up to its top"),
)
GLYPHS = Section("GLYP", "a letter", Struct("lm_glyph_record", "A character's picture.", _GLYPH))

_PICTURE = (
    Field("name", STRING),
    Field("width", U32, "in pixels, up to the screen's"),
    Field("height", U32),
    Field("tiles", range_in("TEXR"), "in rows from the top left"),
)
PICTURES = Section(
    "PICT",
    "a picture",
    Struct("lm_picture_record", "A picture, as tiles that each fit in texture memory.", _PICTURE),
)

SECTIONS = (FONT, GLYPHS, PICTURES)
