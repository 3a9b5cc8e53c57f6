"""Exports the showcase into the folder that is named, and plays it through. `make demo` calls this.

It leaves showcase.blend, the project in n64/, and a picture of each leg in pictures/. The project
has a ROM if libdragon and Tiny3D are installed.
"""

import re
import shutil
import sys
from pathlib import Path

from PIL import Image

from support.install import installed


def main(folder: Path) -> None:
    import bpy

    from liminal64.exporters import pipeline
    from liminal64.exporters.launch import script, simulate
    from liminal64.exporters.launch.build import DESKTOP_GAME, Build
    from liminal64.exporters.launch.tools import Tools
    from support import examples

    scene, project, tools = examples.build("tour"), folder / "n64", Tools()
    examples.save(folder / "showcase.blend")
    (project / "src").mkdir(parents=True, exist_ok=True)
    shutil.copy(examples.TOUR_CODE, project / "src/main.c")
    export = pipeline.prepare(scene, bpy.context.view_layer)
    export.write(project)
    print(f"Scene     {folder / 'showcase.blend'}\nProject   {project}")

    legs = examples.legs(examples.TOUR_SCRIPT)
    actions = script.schedule(
        script.parse(examples.TOUR_SCRIPT.read_text()),
        dict.fromkeys(legs.values(), script.Report.PICTURE),
    )
    run = simulate.simulate(export.checked(), actions, "desktop", tools, project)
    pictures = folder / "pictures"
    pictures.mkdir(exist_ok=True)
    for number, (leg, frame) in enumerate(zip(legs, run.frames, strict=True), 1):
        words = re.findall(r"\w+", leg.lower())
        Image.fromarray(frame.picture).save(pictures / f"{number:02}-{'-'.join(words)}.png")
    print(f"Pictures  {pictures}\nThe game  {run.log[-1]}")

    if missing := [tool.name for tool in tools.for_rom() if not tool.path]:
        print(f"No ROM without {' and '.join(missing)}. To play on this computer:")
        print(f"  cd {project} && make desktop && {DESKTOP_GAME}")
    else:
        Build(project, "ares", tools).wait()
        print(f"ROM       {project / export.checked().rom}")


if __name__ == "__main__":
    with installed():
        from liminal64.addon.problems import LiminalError

        try:
            main(Path(sys.argv[1]))
        except LiminalError as error:
            sys.exit(str(error))
