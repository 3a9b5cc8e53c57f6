"""Compiles the font and the pictures, and checks that each text fits on the screen."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from ....addon.problems import Problem
from ...format import hud as records
from ...format.constants import MAX_TEXT
from ...format.hud import Position
from ...format.schema import NONE, Row
from ...model import typography
from ...model.hud import Font, Picture
from ...model.pixels import encode
from ...model.scene import Array, Scene
from ..materials.store import TextureStore
from ..materials.texels import FORMATS, encode_texels
from ..text import Text
from . import glyphs, wrapping

_LINE_HEIGHT, _BASELINE = 1.28, 1.0  # in ems
_LIKELY_NUMBER = "000"
_TILE_HEIGHT = 32
_BAYER = np.array([[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]]) / 16 - 15 / 32


def _line_height(font: Font) -> int:
    return round(font.size * _LINE_HEIGHT)


def _glyph_rows(drawn: dict[str, glyphs.Glyph], store: TextureStore) -> Iterator[Row]:
    places: dict[str, tuple[int, ...]] = {}
    for coverage, on_page in glyphs.pages(drawn):
        pixels = np.dstack([np.full((*coverage.shape, 3), 255), np.rint(coverage * 255)])
        texture = store.add("Text", encode_texels(pixels.astype(np.uint8), FORMATS["IA8"]))
        places |= {character: (texture, *place) for character, place in on_page.items()}
    for character, glyph in drawn.items():
        texture, s, t = places.get(character, (NONE, 0, 0))
        yield {
            "code": ord(character),
            "mirrored": ord(typography.MIRRORED.get(character, character)),
            "flags": typography.glyph_flags(character),
            "advance": glyph.advance,
            "texture": texture,
            "s": s,
            "t": t,
            "width": glyph.coverage.shape[1],
            "height": glyph.coverage.shape[0],
            "left": glyph.left,
            "top": glyph.top,
        }


def _dithered(pixels: Array) -> Array:
    """Return bytes whose rounding to five bits leaves no bands."""
    height, width = pixels.shape[:2]
    noise = np.tile(_BAYER, (height // 4 + 1, width // 4 + 1))[:height, :width, None] * 255 / 31
    return np.dstack([np.rint(pixels[..., :3] + noise).clip(0, 255), pixels[..., 3]]).astype(
        np.uint8
    )


def _picture_row(picture: Picture, store: TextureStore, text: Text) -> Row:
    pixels = encode(picture.pixels)
    is_translucent = ((pixels[..., 3] > 8) & (pixels[..., 3] < 247)).any()
    format_, tile_width = (FORMATS["RGBA32"], 32) if is_translucent else (FORMATS["RGBA16"], 64)
    pixels = pixels if is_translucent else _dithered(pixels)
    height, width = pixels.shape[:2]
    tiles = [
        encode_texels(pixels[y : y + _TILE_HEIGHT, x : x + tile_width], format_)
        for y in range(0, height, _TILE_HEIGHT)
        for x in range(0, width, tile_width)
    ]
    first = store.add_run(picture.name, tiles)
    name = text.add(picture.name)
    return {"name": name, "width": width, "height": height, "tiles": (first, len(tiles))}


def _too_long(scene: Scene, font: Font, drawn: dict[str, glyphs.Glyph]) -> Iterator[Problem]:
    variables = scene.variables()
    stand_in = drawn[typography.STAND_IN].advance
    advances = defaultdict(lambda: stand_in, {c: glyph.advance for c, glyph in drawn.items()})
    for owner, rule in scene.all_rules():
        name = owner.selectable_name if owner else ""
        for action in (each for each in rule.actions if each.shows_text):
            width, height = wrapping.room(Position[action.position or "CENTER"])
            text = typography.with_numbers(action.text, variables, _LIKELY_NUMBER)
            size = max(len(text.encode()), len(action.text.encode()))
            lines = wrapping.line_count(text[:MAX_TEXT], advances, width)
            if size < MAX_TEXT and lines <= height // _line_height(font):
                continue
            fault = f"{lines} lines, and the screen has room for {height // _line_height(font)}"
            if size >= MAX_TEXT:
                fault = f"{size:,} bytes, and the limit is {MAX_TEXT - 1:,}"
            message = (
                f"{rule.subject} has a text that is too long for the screen: {fault}. Shorten it, "
                "or show it in parts with a Wait between them."
            )
            yield Problem("ERROR", message, name)


def compile_hud(
    scene: Scene, store: TextureStore, text: Text, problems: list[Problem]
) -> dict[str, Array]:
    font, fonts, drawn = scene.font, [], {}
    if font:
        drawn = glyphs.draw(font)
        fonts = [{"line_height": _line_height(font), "baseline": round(font.size * _BASELINE)}]
        problems += _too_long(scene, font, drawn)
    return {
        "FONT": records.FONT.table(fonts),
        "GLYP": records.GLYPHS.table(_glyph_rows(drawn, store)),
        "PICT": records.PICTURES.table(
            _picture_row(each, store, text) for each in scene.pictures()
        ),
    }
