"""Time that Build takes beyond the export, with the players of `make dist`."""

import tempfile
from pathlib import Path

from exporting import median_seconds

from liminal64.exporters.launch.game import Game
from liminal64.exporters.launch.ways import BUILDS, Ways
from liminal64.exporters.write.own_files import own_code
from support import examples
from support.game import TOOLS, prepare
from support.players import real_player


def measure(label: str, target: str, folder: Path) -> None:
    export = prepare()
    export.write(folder)
    sizes = []

    def ship() -> None:
        here = Ways(TOOLS, own_code(folder))
        here.require(BUILDS[target])
        game = Game(folder, export.checked(), target, here)
        assert game.compile() is None
        result = game.ship()
        sizes.append(result.stat().st_size)
        result.unlink()  # or the next would find it right, and write nothing

    with real_player(target):
        (seconds,) = median_seconds(ship)
    print(f"tour's scene to {label}: {seconds * 1000:.0f} ms, {sizes[0] / 1000:.0f} KB")


def main() -> None:
    examples.build("tour")
    with tempfile.TemporaryDirectory() as name:
        measure("a web page", "web", Path(name))
        measure("a ROM (target 100 ms)", "ares", Path(name))
