"""From an exported project to a ROM, a web page or a game in play: by a player, or compiled."""

import webbrowser
from dataclasses import dataclass, replace
from pathlib import Path

from ...addon.problems import LiminalError
from ..web import compiler, preview
from ..web.page import Comparison, page
from ..write import rom, transaction
from ..write.own_files import game_files
from ..write.project import Contents
from . import ares, notices, places
from .build import DESKTOP_GAME, Build
from .object_cache import prune
from .process import Process
from .tools import Target, environment
from .ways import Ways

PAGE = "web/index.html"
_OUR_PAGE = b"Liminal64"  # which each of them has


def _browse(path: Path) -> None:
    if not webbrowser.open(path.as_uri()):
        raise LiminalError(f'No web browser could be started. Open "{path}" in one.')


@dataclass(frozen=True)
class Game:
    """Call `compile` and see its build to the end, before `ship` or `play`."""

    folder: Path
    contents: Contents
    target: Target
    ways: Ways

    def compile(self) -> Build | None:
        """Start the build, unless a player makes it needless."""
        if self.ways.player(self.target):
            return None
        return Build(self.folder, self.target, self.ways.tools)

    def ship(self) -> Path:
        """Return the ROM or the web page, once it is written."""
        player, title = self.ways.player(self.target), self.contents.title
        if self.target == "web":
            text = player.notices.read_text("utf-8") if player else notices.for_web()
            self._spare_users_page()
            return self._write(PAGE, page(self._wasm(), title, game_files(self.folder), text))
        if player:
            files = game_files(self.folder)
            data = rom.pack(player.program.read_bytes(), title, files, self.contents.saves)
            return self._write(self.contents.rom, data)
        return self.folder / self.contents.rom

    def play(self, tab: str, keep_place: bool = True) -> Process | None:
        """Start the game in a window, and return its process unless that is the browser.

        There, it takes the place of an earlier game with the same `tab`.
        """
        if self.target == "ares":
            return ares.play(self.ship(), self.ways.tools)
        if self.target == "desktop":
            return Process([self.folder / DESKTOP_GAME], self.folder, environment())
        folder = places.previews() / places.name_for(tab)
        files = game_files(self.folder)
        to_open = preview.publish(folder, self._wasm(), self.contents.title, files, keep_place)
        prune(folder.parent)
        if to_open:
            _browse(to_open)
        return None

    def compare(self, comparison: Comparison) -> None:
        """Open the game's first frame in the browser, beside another picture."""
        title, folder = self.contents.title, places.previews() / "compare"
        text = page(self._wasm(), title, game_files(self.folder), comparison=comparison)
        _browse(replace(self, folder=folder)._write("index.html", text))

    def _wasm(self) -> bytes:
        player = self.ways.player("web")
        return (player.program if player else self.folder / compiler.WASM).read_bytes()

    def _spare_users_page(self) -> None:
        path = self.folder / PAGE
        if path.is_file() and _OUR_PAGE not in path.read_bytes():
            raise LiminalError(
                f'"{path}" is a page that no build wrote, and this one would overwrite it. Move it '
                "away, or build in another folder."
            )

    def _write(self, name: str, data: bytes) -> Path:
        try:
            transaction.apply(self.folder, {name: data})
        except OSError as error:
            raise LiminalError(
                f'Cannot write "{self.folder / name}": {error.strerror or error}. Close what has '
                "it open, or choose another folder."
            ) from None
        return self.folder / name
