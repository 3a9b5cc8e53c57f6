"""The exported project: the user's files once, and ours on every export."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from ...addon.problems import LiminalError, Problem
from . import ids, names, scene_file, source, transaction
from .ids import Roster
from .source import Source

RUNTIME = Path(__file__).resolve().parents[2] / "runtime"
SCENE_FILE = "filesystem/scene.l64"

_TEMPLATE = "template"  # the part of the runtime's folder that becomes the user's
_LISTING = "liminal/files.txt"  # what the last export wrote, and so may be replaced
_OUR_FOLDERS = ("liminal/", "filesystem/")  # where a file of that list may be
_TITLE = "liminal/title.mk"
_GENERATED = "Written by each export, which overwrites any change."


@dataclass(frozen=True)
class Contents:
    title: str
    scene: bytes
    names: list[str]
    """Of the objects, in the file's order."""
    own_count: int
    """How many of them are the user's. Instances and stand-ins come after those."""
    source: Source | None = None
    files: Mapping[str, bytes] = field(default_factory=dict)
    """What the game reads besides the scene, by paths within filesystem/."""

    saves: bool = False
    """Whether a rule saves the game, so that the cartridge needs a save chip."""
    levels: tuple[Roster, ...] = ()
    """Those of a game of levels. `scene`, `names` and `own_count` are then the first one's."""

    @property
    def rosters(self) -> tuple[Roster, ...]:
        return self.levels or (Roster("", self.names, self.own_count),)

    @property
    def rom(self) -> str:
        return f"{names.rom_name(self.title)}.z64"


@cache
def runtime_files() -> dict[str, bytes]:
    """Return the runtime and the template, by their paths within the runtime's folder."""
    paths = (path for path in RUNTIME.rglob("*") if path.is_file())
    return dict(sorted((path.relative_to(RUNTIME).as_posix(), path.read_bytes()) for path in paths))


def _title_makefile(contents: Contents) -> str:
    return (
        f"# {_GENERATED}\n"
        f"LIMINAL_NAME := {names.rom_name(contents.title)}\n"
        f"LIMINAL_TITLE := {names.rom_title(contents.title)}\n"
        f"LIMINAL_SAVES :={' yes' * contents.saves}\n"
    )


def rom_name_in(directory: Path) -> str | None:
    """Return the ROM's name, without its suffix, if `directory` holds an export."""
    try:
        found = re.search(rb"LIMINAL_NAME := ([\w-]+)", (directory / _TITLE).read_bytes())
    except OSError:
        return None
    return found[1].decode() if found else None


def generated(directory: Path) -> set[str]:
    """Return the files that earlier exports wrote, and that the next may replace."""
    found = set()
    if (directory / _LISTING).is_file():
        lines = (directory / _LISTING).read_text(errors="replace").splitlines()
        found = {
            line
            for line in lines
            if line.startswith(_OUR_FOLDERS) and "\\" not in line and ".." not in line.split("/")
        }
    scene = directory / SCENE_FILE
    if found or (scene.is_file() and scene.read_bytes().startswith(scene_file.MAGIC)):
        found.add(SCENE_FILE)
    return found


def _changes(contents: Contents, directory: Path) -> dict[str, bytes | None]:
    files: dict[str, bytes | None] = {}
    template = {}
    for name, data in runtime_files().items():
        if name.startswith(f"{_TEMPLATE}/"):
            template[name.removeprefix(f"{_TEMPLATE}/")] = data
        else:
            files[f"liminal/{name}"] = data
    files["liminal/liminal_ids.h"] = ids.header(contents.rosters, _GENERATED).encode()
    files[_TITLE] = _title_makefile(contents).encode()
    if contents.source:
        files[source.FILE] = source.pack(contents.source, directory)
    files |= {f"filesystem/{name}": data for name, data in contents.files.items()}
    # The listing comes first, so that after a crash it still names all that was written.
    files = {_LISTING: "".join(f"{name}\n" for name in (_LISTING, *files)).encode(), **files}
    files[SCENE_FILE] = contents.scene

    ours = generated(directory)
    if theirs := [name for name in files if name not in ours and (directory / name).exists()]:
        raise LiminalError(
            f'"{directory}" holds {theirs[0]}, which no export wrote and which this one would '
            "overwrite. Move it away, or export to another folder."
        )
    if any(any(directory.glob(f"src/*.{suffix}")) for suffix in ("c", "cpp")):
        del template["src/main.c"]  # the user may have moved `main` elsewhere
    files.update((name, data) for name, data in template.items() if not (directory / name).exists())
    return {**dict.fromkeys(sorted(ours - files.keys())), **files}


def write(contents: Contents, directory: Path) -> list[Problem]:
    """Write the project. If that fails, raise a LiminalError and leave the folder as it was."""
    try:
        transaction.apply(directory, _changes(contents, directory))
        includes_runtime = b"liminal.mk" in (directory / "Makefile").read_bytes()
    except OSError as error:
        raise LiminalError(
            f'Cannot export to "{directory}": {error.strerror or error}. Choose a folder that you '
            "can write to, on a disk with room. Nothing was changed."
        ) from None
    if includes_runtime:
        return []
    message = (
        f'"{directory}" has a Makefile of its own, which was left alone. To build the game with '
        'it, add the line "include liminal/liminal.mk".'
    )
    return [Problem("WARNING", message)]
