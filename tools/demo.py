"""Builds the showcase into the folder that is named, and plays it through. `make demo` calls this.

It leaves showcase.blend, index.html, the ROM if libdragon and Tiny3D are installed, the project in
n64/, and a picture of each leg of the playthrough in pictures/.
"""

import re
import shutil
import sys
from pathlib import Path
from typing import Any

from PIL import Image

from support.install import installed


def ship(contents: Any, folder: Path) -> None:
    from liminal64.exporters.launch import ways
    from liminal64.exporters.launch.game import Game
    from liminal64.exporters.launch.tools import Tools

    here = ways.Ways(Tools())
    for label, way in (("Web page", ways.BUILDS["web"]), ("ROM", ways.BUILDS["ares"])):
        if here.missing(way):
            print(f"{label:9} {here.summary(way)}")
            continue
        game = Game(folder / "n64", contents, way.target, here)
        if build := game.compile():
            build.wait()
        print(f"{label:9} {shutil.copy(game.ship(), folder)}")


def play_through(contents: Any, pictures: Path) -> None:
    from liminal64.exporters.launch import script, simulate
    from liminal64.exporters.launch.tools import Tools
    from support import examples

    legs = examples.legs(examples.SHOWCASE_SCRIPT)
    reports = dict.fromkeys(legs.values(), script.Report.PICTURE | script.Report.STATE)
    actions = script.schedule(script.parse(examples.SHOWCASE_SCRIPT.read_text()), reports)
    run = simulate.simulate(contents, actions, "desktop", Tools())
    shutil.rmtree(pictures, ignore_errors=True)
    pictures.mkdir()
    for number, (leg, frame) in enumerate(zip(legs, run.frames, strict=True), 1):
        words = re.findall(r"\w+", leg.lower())
        Image.fromarray(frame.picture).save(pictures / f"{number:02}-{'-'.join(words)}.png")
    print(f"Pictures  {pictures}\nThe game  {' '.join(run.states[-1].text)}")


def main(folder: Path) -> None:
    import bpy

    from liminal64.exporters import pipeline
    from support import examples

    scene = examples.build("showcase")
    examples.save(folder / "showcase.blend")
    print(f"Game      {folder / 'showcase.blend'}")
    export = pipeline.prepare(scene, bpy.context.view_layer)
    export.write(folder / "n64")
    ship(export.checked(), folder.absolute())
    play_through(export.checked(), folder / "pictures")


if __name__ == "__main__":
    with installed():
        from liminal64.addon.problems import LiminalError

        try:
            main(Path(sys.argv[1]))
        except LiminalError as error:
            sys.exit(str(error))
