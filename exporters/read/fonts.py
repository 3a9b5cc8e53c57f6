"""Gets characters' outlines from fonts, through a text object.

That works alike in every Blender, and needs no GPU. A character that the chosen font lacks comes
from one of the fonts that Blender ships.
"""

import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

import blf
import bpy
import numpy as np
from bpy.types import VectorFont

from ..model.hud import Outline
from ..model.pixels import Array

_INTERFACE_FONT = "Inter.woff2"
_RULER = "|"
_UNASSIGNED = "\U0010fffd"
_CAPITAL = 0.72
"""The height of a capital letter, in ems, to which the chosen font is scaled."""
_CURVE_RESOLUTION = 4
_PROBE_SIZE = 256

_shipped_outlines: dict[str, Outline | None] = {}
"""Those already found, since the larger fonts take seconds to load."""


class _Typesetter:
    def __init__(self, obj: bpy.types.Object) -> None:
        self._obj = obj
        self._missing = self.edges(_UNASSIGNED)
        self._bare = self._width("")

    def edges(self, text: str) -> Array:
        self._obj.data.body = text
        if (mesh := self._obj.to_mesh()) is None:
            return np.zeros((0, 2, 2))
        points = np.empty(3 * len(mesh.vertices), np.float32)
        ends = np.empty(2 * len(mesh.edges), np.int32)
        mesh.vertices.foreach_get("co", points)
        mesh.edges.foreach_get("vertices", ends)
        self._obj.to_mesh_clear()
        return points.reshape(-1, 3)[ends.reshape(-1, 2), :2].astype(float)

    def _width(self, text: str) -> float:
        return float(self.edges(_RULER + text + _RULER)[..., 0].max(initial=0))

    def outline(self, character: str) -> Outline | None:
        """Return it in the text object's own units, or None if the font lacks it."""
        edges = self.edges(character)
        if np.array_equal(edges, self._missing) and (len(edges) or not character.isspace()):
            return None
        return Outline(edges, max(self._width(character) - self._bare, 0))


def _remove_fonts_but(kept: set[VectorFont]) -> None:
    for font in set(bpy.data.fonts) - kept:
        bpy.data.fonts.remove(font)


@contextmanager
def _typesetter(font: VectorFont | Path) -> Iterator[_Typesetter]:
    with ExitStack() as undo:
        # A new text object brings Blender's built-in font into the file.
        undo.callback(_remove_fonts_but, set(bpy.data.fonts))
        if isinstance(font, Path):
            font = bpy.data.fonts.load(str(font))
        curve: Any = bpy.data.curves.new(".Glyph", "FONT")
        undo.callback(bpy.data.curves.remove, curve)
        curve.font, curve.resolution_u, curve.fill_mode = font, _CURVE_RESOLUTION, "NONE"
        obj = bpy.data.objects.new(".Glyph", curve)
        undo.callback(bpy.data.objects.remove, obj)
        yield _Typesetter(obj)


def _scaled(outline: Outline, scale: float) -> Outline:
    return Outline(outline.edges * scale, outline.advance * scale)


def _from_main_font(font: VectorFont | Path, characters: Iterable[str]) -> dict[str, Outline]:
    with _typesetter(font) as typesetter:
        scale = _CAPITAL / (typesetter.edges("H")[..., 1].max(initial=0) or _CAPITAL)
        found = {each: typesetter.outline(each) for each in characters}
    return {each: _scaled(outline, scale) for each, outline in found.items() if outline}


def _from_other_font(path: Path, characters: Iterable[str]) -> dict[str, Outline]:
    """It may have no capitals, and a text object's units differ by font. So `blf` gives the em."""
    with _typesetter(path) as typesetter:
        found = {c: outline for c in characters if (outline := typesetter.outline(c))}
    inked = [c for c, outline in found.items() if len(outline.edges)]
    if not inked:
        return {}
    font = blf.load(str(path))
    blf.size(font, _PROBE_SIZE)
    size: Any = blf.dimensions(font, inked[0])
    scale = size[1] / _PROBE_SIZE / np.ptp(found[inked[0]].edges[..., 1])
    blf.unload(str(path))
    return {each: _scaled(outline, scale) for each, outline in found.items()}


def _likeliest(paths: list[Path], character: str) -> Path:
    """Return the font that is named after the character's script, or else the one for Chinese."""
    script = unicodedata.name(character, "?").split()[0].title()
    return max(paths, key=lambda path: (script in path.name, "CJK" in path.name))


def _from_shipped_fonts(characters: set[str]) -> dict[str, Outline | None]:
    folder = Path(bpy.utils.system_resource("DATAFILES", path="fonts"))
    wanted = characters - _shipped_outlines.keys()
    found = _from_main_font(folder / _INTERFACE_FONT, wanted) if wanted else {}
    others = sorted(folder.glob("Noto*"))
    while others and (missing := wanted - found.keys()):
        others.remove(path := _likeliest(others, min(missing)))
        found |= _from_other_font(path, sorted(missing))
    _shipped_outlines.update({each: found.get(each) for each in wanted})
    return {each: _shipped_outlines[each] for each in characters}


def read_outlines(font: VectorFont | None, characters: set[str]) -> dict[str, Outline | None]:
    """Return each character's outline, in ems. None means that no font has it."""
    known = {each for each in characters if unicodedata.category(each) not in {"Cn", "Cs"}}
    found = _from_main_font(font, known) if font and known else {}
    return dict.fromkeys(characters) | _from_shipped_fonts(known - found.keys()) | found
