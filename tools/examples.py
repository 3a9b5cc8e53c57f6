"""Saves a .blend file of each example in the folder that is named. `make examples` calls this."""

import shutil
import sys
from pathlib import Path

from support.install import installed


def main(folder: Path) -> None:
    from support import examples

    for name in examples.names():
        scene = examples.build(name)
        scene.liminal64.directory = f"//{name}"
        examples.save(folder / f"{name}.blend")
        code = examples.TOUR_CODE if name == "tour" else examples.FOLDER / f"{name}.c"
        if code.exists():
            (folder / name / "src").mkdir(parents=True, exist_ok=True)
            shutil.copy(code, folder / name / "src/main.c")


if __name__ == "__main__":
    with installed():
        main(Path(sys.argv[1]))
