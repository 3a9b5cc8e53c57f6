"""Runs the real runtime by a script, with no window, and returns what it reports."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from ..web import chromium, compiler
from ..web.page import page
from ..write.own_files import game_files
from ..write.project import Contents
from . import save_chip, scratch, script, ways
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
    save: bytes | None = None,
) -> Transcript:
    """With a `save`, the cartridge has a chip that holds it. The user's own saves are not used."""
    contents = replace(contents, saves=contents.saves or save is not None)
    save = save_chip.fitted(save or b"")
    if target != "desktop":
        (tools.ares if target == "ares" else ways.browser()).require()
    files = {SCRIPT_FILE: script.pack(actions)}
    with scratch.built(contents, target, tools, code, files) as folder:
        if target == "web":
            wasm, path = (folder / compiler.WASM).read_bytes(), folder / "build/simulation.html"
            text = page(wasm, contents.title, game_files(folder))
            path.write_bytes(save_chip.put_in_page(text, contents.title, save))
            return chromium.simulate(path, contents.rosters)
        if target == "ares":
            save_chip.put_beside(folder / contents.rom, save)
            process = start_ares(folder / contents.rom, tools)
        else:
            saves = save_chip.put_in_folder(folder, contents.title, save)
            process = Process([folder / DESKTOP_GAME], folder, environment() | saves)
        with process:
            return listen(process, contents.rosters)
