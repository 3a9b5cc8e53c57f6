"""Runs the real runtime by a script, with no window, and returns what it reports."""

from collections.abc import Sequence
from pathlib import Path

from ..web import chromium, compiler
from ..web.page import page
from ..write.own_files import game_files
from ..write.project import Contents
from . import scratch, script, ways
from .ares import start_unseen as start_ares
from .build import DESKTOP_GAME
from .process import Process
from .report import Transcript, listen
from .script import SCRIPT_FILE
from .tools import Target, Tools, environment


def simulate(
    contents: Contents,
    actions: Sequence[script.Action],
    target: Target,
    tools: Tools,
    code: Path | None = None,
) -> Transcript:
    if target != "desktop":
        (tools.ares if target == "ares" else ways.browser()).require()
    files = {SCRIPT_FILE: script.pack(actions)}
    with scratch.built(contents, target, tools, code, files) as folder:
        if target == "web":
            wasm, path = (folder / compiler.WASM).read_bytes(), folder / "build/simulation.html"
            path.write_bytes(page(wasm, contents.title, game_files(folder)))
            return chromium.simulate(path, contents.names)
        if target == "ares":
            process = start_ares(folder / contents.rom, tools)
        else:
            process = Process([folder / DESKTOP_GAME], folder, environment())
        with process:
            return listen(process, contents.names)
