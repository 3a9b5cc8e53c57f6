"""A game as one HTML file, with the player, its scripts and the game's files inside."""

import base64
import gzip
import html
import json
import re
from collections.abc import Mapping
from functools import lru_cache
from string import Template
from typing import NamedTuple

from ..write.project import RUNTIME

_PARTS = RUNTIME / "web/page"
_STYLES = ("style.css", "touch.css")
# Each comes after those that it imports. Joined, they make one module, and need no imports.
_SCRIPTS = (
    "memory.js",
    "card.js",
    "input.js",
    "touch.js",
    "storage.js",
    "audio.js",
    "wasi.js",
    "webgl.js",
    "main.js",
)
_IMPORT = re.compile(r"^import [^;]*;\n", re.MULTILINE)
_KEPT_FILES = 512  # as they are packed, since most are the same from one Run to the next
_SCRIPT_SOURCES = "'unsafe-inline' 'wasm-unsafe-eval'"


class Comparison(NamedTuple):
    """What compare.js shows beside the game's first frame."""

    render: bytes
    """A PNG."""
    remark: str


def _part(name: str) -> str:
    return (_PARTS / name).read_text(encoding="utf-8")


@lru_cache(maxsize=_KEPT_FILES)
def _packed(data: bytes) -> str:
    return base64.b64encode(gzip.compress(data, compresslevel=6, mtime=0)).decode()


def page(
    wasm: bytes,
    title: str,
    files: Mapping[str, bytes],
    notices: str = "",
    preview: Mapping[str, object] | None = None,
    comparison: Comparison | None = None,
) -> bytes:
    """Return index.html. `files` go by their paths within filesystem/.

    `notices` become a comment. `preview` holds the settings of preview.js, which is otherwise left
    out. With a `comparison`, the page shows two pictures, and cannot be played.
    """
    game: dict[str, object] = {
        "player": _packed(wasm),
        "files": [(name, _packed(data)) for name, data in sorted(files.items())],
    }
    scripts, script_sources = [*_SCRIPTS], _SCRIPT_SOURCES
    if preview:
        game["preview"] = preview
        scripts.append("preview.js")
        script_sources += " 'self' file:"
    styles = [*_STYLES]
    if comparison:
        render = base64.b64encode(comparison.render).decode()
        game["comparison"] = {"render": render, "remark": comparison.remark}
        scripts.append("compare.js")
        styles.append("compare.css")
    text = Template(_part("index.html")).substitute(
        title=html.escape(title),
        style="\n".join(map(_part, styles)),
        script="\n".join(_IMPORT.sub("", _part(name)) for name in scripts),
        script_sources=script_sources,
        game=json.dumps(game).replace("<", "\\u003c"),
        notices=html.escape(notices, quote=False),
    )
    return text.encode(errors="replace")
