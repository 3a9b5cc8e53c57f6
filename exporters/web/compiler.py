"""Compiles a project to WebAssembly with Zig, which needs neither make nor any other compiler."""

import re
import shlex
import shutil
from importlib.util import find_spec
from pathlib import Path

from ...addon.problems import LiminalError

WASM = "build/web/game.wasm"

_FLAGS = ("-target", "wasm32-wasi", "-O2", "-s", "-Wall", "-Iliminal")
_MAKEFILE_FLAGS = re.compile(r"^(?:C|CXX|CPP)FLAGS\s*[+:?]?=([^#\n]*)", re.MULTILINE)


def zig() -> list[str] | None:
    """Return the start of a command that runs Zig: the package ziglang's, or else one on PATH."""
    package = find_spec("ziglang")
    packaged = package and package.origin and shutil.which("zig", path=Path(package.origin).parent)
    program = packaged or shutil.which("zig")
    return [program] if program else None


def _definitions(project: Path) -> list[str]:
    """Return the Makefile's -D and -I flags. Its others may be meant for another compiler."""
    makefile = project / "Makefile"
    text = makefile.read_text(encoding="utf-8-sig", errors="replace") if makefile.exists() else ""
    flags = " ".join(_MAKEFILE_FLAGS.findall(text.replace("\\\n", " ")))
    try:
        words = shlex.split(re.sub(r"(?<!\S)(-[DI])\s+", r"\1", flags))
    except ValueError as error:
        raise LiminalError(f'Cannot read the flags in "{makefile}": {error}.') from None
    return [word for word in words if word.startswith(("-D", "-I"))]


def _sources(project: Path, simulation: bool) -> list[str]:
    folders = ["core", "gl", "web", *["harness"] * simulation]
    patterns = ["src/*.c", "src/*.cpp", *(f"liminal/{folder}/**/*.c" for folder in folders)]
    patterns.append("liminal/desktop/system.c")  # files and the log, in standard C
    paths = (path for pattern in patterns for path in sorted(project.glob(pattern)))
    # Each of these has a loop that the harness, or else the web's own, replaces.
    replaced = {"liminal/core/game/run.c", *["liminal/web/run.c"] * simulation}
    names = (path.relative_to(project).as_posix() for path in paths)
    return [name for name in names if name not in replaced]


def command(project: Path, simulation: bool = False) -> list[str]:
    """Return the command that, run in an exported project, builds its WASM."""
    program = zig()
    if program is None:
        raise LiminalError('Zig was not found. Install it with "pip install ziglang".')
    (project / WASM).parent.mkdir(parents=True, exist_ok=True)
    sources = _sources(project, simulation)
    is_cpp = any(source.endswith(".cpp") for source in sources)
    compiler = ["c++", "-fno-exceptions"] if is_cpp else ["cc"]  # WASI has no exceptions
    return [*program, *compiler, *_FLAGS, *_definitions(project), *sources, "-o", WASM]
