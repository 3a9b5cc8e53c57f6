"""Builds a game in a temporary project, which leaves the user's own as it is."""

import shutil
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

from ...addon.problems import LiminalError
from ..web import compiler
from ..write import project
from ..write.own_files import own_code
from . import places
from .build import Build, zig
from .object_cache import ObjectCache
from .script import SCRIPT_FILE
from .tools import Target, Tools


def _borrow(source: Path, folder: Path) -> None:
    """Copy all of a project that is the user's: the Makefile, src/ and the other files."""
    if not (source / "src").is_dir():
        raise LiminalError(f'"{source}" has no src folder. Name an exported project.')
    exported = {source / name for name in (project.SCENE_FILE, *project.generated(source))}

    def generated(parent: str, names: list[str]) -> list[str]:
        if Path(parent) == source:
            return [n for n in names if n in {"build", "liminal", ".git"} or n.endswith(".z64")]
        return [n for n in names if Path(parent, n) in exported]

    try:
        shutil.copytree(source, folder, ignore=generated, dirs_exist_ok=True)
    except OSError as error:
        raise LiminalError(f'Cannot copy the project "{source}": {error}.') from None


def mirror(source: Path, home: Path) -> Path:
    """Return an up-to-date copy of a project, in `home`. It keeps what was compiled in it."""
    folder = home / f"liminal64-{places.name_for(str(source))}"
    for name in ("src", "filesystem"):
        shutil.rmtree(folder / name, ignore_errors=True)
    if (source / "src").is_dir():
        _borrow(source, folder)
    return folder


@contextmanager
def exported(contents: project.Contents, code: Path | None = None) -> Iterator[Path]:
    """Yield the folder of a project, with the game code of the project `code`, if any."""
    with tempfile.TemporaryDirectory(prefix="liminal64-", ignore_cleanup_errors=True) as name:
        folder = Path(name)
        if code:
            _borrow(code, folder)
        project.write(contents, folder)
        yield folder


def _build_web(folder: Path, tools: Tools, simulation: bool) -> None:
    """Zig compiles all in one step, so only a game with no code of its own can be kept."""
    if own_code(folder):
        Build(folder, "web", tools, simulation=simulation).wait()
        return
    wasm = folder / compiler.WASM
    cache = ObjectCache([zig().require()], compiler.command(folder, simulation))
    cache.restore(wasm.parent)
    if not wasm.exists():
        Build(folder, "web", tools, simulation=simulation).wait()
        cache.keep(wasm.parent)


def build(
    folder: Path,
    target: Target,
    tools: Tools,
    variables: Sequence[str] = (),
    simulation: bool = False,
) -> None:
    """Build a new project, with as much of the runtime as an earlier one has compiled."""
    if target == "web":
        _build_web(folder, tools, simulation)
        return
    needed = tools.for_rom() if target == "ares" else [tools.make, tools.compiler]
    programs = [tool.require() for tool in needed]
    makefile = (folder / "Makefile").read_text(errors="replace")
    cache = ObjectCache(programs, [target, *variables, str(simulation), makefile])
    objects = folder / "build" / ("n64" if target == "ares" else "desktop") / "liminal"
    cache.restore(objects)
    Build(folder, target, tools, variables, simulation).wait()
    cache.keep(objects)


@contextmanager
def built(
    contents: project.Contents,
    target: Target,
    tools: Tools,
    code: Path | None = None,
    files: Mapping[str, bytes] | None = None,
    variables: Sequence[str] = (),
) -> Iterator[Path]:
    """As `exported`, and compiled. `files` are added to the project, and `variables` go to make.

    With SCRIPT_FILE among the files, the game is a simulation.
    """
    with exported(contents, code) as folder:
        for path, data in (files or {}).items():
            (folder / path).write_bytes(data)
        build(folder, target, tools, variables, SCRIPT_FILE in (files or {}))
        yield folder
