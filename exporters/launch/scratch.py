"""Builds a game in a temporary project, which leaves the user's own as it is."""

import shutil
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

from ...addon.problems import LiminalError
from ..write import project
from .build import Build
from .object_cache import ObjectCache
from .script import SCRIPT_FILE
from .tools import Target, Tools


def _borrow(source: Path, folder: Path) -> None:
    """Copy all of a project that is the user's: the Makefile, src/ and the other files."""
    if not (source / "src").is_dir():
        raise LiminalError(f'"{source}" has no src folder. Name an exported project.')

    def generated(parent: str, names: list[str]) -> list[str]:
        if Path(parent) == source:
            return [n for n in names if n in {"build", "liminal", ".git"} or n.endswith(".z64")]
        return [n for n in names if Path(parent, n) == source / project.SCENE_FILE]

    shutil.copytree(source, folder, ignore=generated, dirs_exist_ok=True)


@contextmanager
def built(
    contents: project.Contents,
    target: Target,
    tools: Tools,
    code: Path | None = None,
    files: Mapping[str, bytes] | None = None,
    variables: Sequence[str] = (),
) -> Iterator[Path]:
    """Yield the folder of a built project, with the game code of the project `code`, if any.

    `files` are added to it, and `variables` go to make. With SCRIPT_FILE among the files, the
    game is a simulation.
    """
    needed = tools.for_rom() if target == "ares" else [tools.make, tools.compiler]
    programs = [tool.require() for tool in needed]
    with tempfile.TemporaryDirectory(prefix="liminal64-", ignore_cleanup_errors=True) as name:
        folder = Path(name)
        if code:
            _borrow(code, folder)
        project.write(contents, folder)
        for path, data in (files or {}).items():
            (folder / path).write_bytes(data)
        simulation = SCRIPT_FILE in (files or {})
        makefile = (folder / "Makefile").read_text()
        cache = ObjectCache(programs, [target, *variables, str(simulation), makefile])
        objects = folder / "build" / ("n64" if target == "ares" else "desktop") / "liminal"
        cache.restore(objects)
        Build(folder, target, tools, variables, simulation).wait()
        cache.keep(objects)
        yield folder
