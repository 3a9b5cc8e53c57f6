"""Builds the extension's zip, with its players, into the folder that is named.

`make dist` calls this. The players go straight into the zip, and never lie in the checkout.
"""

import importlib.util
import subprocess
import sys
import tomllib
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
LICENCES = ROOT / "tools/licences"  # for an SDK that installs none

if "liminal64" not in sys.modules:  # whatever the checkout's folder is called
    spec = importlib.util.spec_from_file_location("liminal64", ROOT / "__init__.py")
    sys.modules["liminal64"] = importlib.util.module_from_spec(spec)

from liminal64.addon.problems import LiminalError  # noqa: E402
from liminal64.exporters.launch import notices, players, scratch  # noqa: E402
from liminal64.exporters.launch.build import compilers  # noqa: E402
from liminal64.exporters.launch.tools import Target, Tools  # noqa: E402
from liminal64.exporters.web.compiler import WASM  # noqa: E402
from liminal64.exporters.write.project import Contents  # noqa: E402

NO_GAME = Contents("player", b"", [], 0)


def n64_notices(tools: Tools) -> str:
    sdk, tiny3d = tools.libdragon.require(), tools.tiny3d.require().parents[1] / "LICENSE"

    def installed(name: str) -> Path:
        return next(sdk.rglob(name), LICENCES / name)

    return notices.join(
        {
            "libdragon": LICENCES / "libdragon.txt",
            "Tiny3D": tiny3d if tiny3d.is_file() else LICENCES / "tiny3d.txt",
            "libgcc and libstdc++, under the GNU GPL 3 with this": installed("COPYING.RUNTIME"),
            "newlib": installed("COPYING.NEWLIB"),
        }
    )


def player_files(target: Target, tools: Tools) -> dict[str, bytes]:
    """Build a player, and return it and its notices by their paths in the zip."""
    with scratch.built(NO_GAME, target, tools) as folder:
        program = (folder / (WASM if target == "web" else NO_GAME.rom)).read_bytes()
    text = notices.for_web() if target == "web" else n64_notices(tools)
    player = players.place(target)
    files = {player.program: program, player.notices: text.encode()}
    return {f"{path.parent.name}/{path.name}": data for path, data in files.items()}


def add_players(archive: Path) -> None:
    tools = Tools()
    for target, name in (("web", "web player"), ("ares", "N64 player")):
        missing = [tool.problem for tool in compilers(target, tools) if not tool.path]
        if missing and target == "ares":
            print(f"Left out  the {name}, so Build ROM will need the SDK. {missing[0]}")
            continue
        files = player_files(target, tools)
        with zipfile.ZipFile(archive, "a", zipfile.ZIP_DEFLATED) as opened:
            for path, data in files.items():
                opened.writestr(path, data)
        print(f"Put in    the {name}: {', '.join(files)}")


def main(folder: Path) -> None:
    version = tomllib.loads((ROOT / "blender_manifest.toml").read_text())["version"]
    archive = folder / f"liminal64-{version}.zip"
    unfinished = archive.with_suffix(".part")
    folder.mkdir(parents=True, exist_ok=True)
    tool = [sys.executable, ROOT / "tools/extension.py", "build", "--source-dir", ROOT]
    try:
        subprocess.run(
            [*tool, "--output-filepath", unfinished], check=True, stdout=subprocess.DEVNULL
        )
        add_players(unfinished)
        unfinished.replace(archive)
    finally:
        unfinished.unlink(missing_ok=True)
    print(f"Made      {archive}")


if __name__ == "__main__":
    try:
        main(Path(sys.argv[1]))
    except LiminalError as error:
        sys.exit(str(error))
