"""The licences of what is linked into a game, which go wherever the game does."""

from collections.abc import Mapping
from pathlib import Path

from ..write.project import RUNTIME
from .build import zig

# By their paths from Zig's lib/.
_IN_ZIG = {
    "Zig's C library and compiler-rt": "../LICENSE",
    "wasi-libc": "libc/wasi/LICENSE",
    "wasi-libc, under the MIT licence": "libc/wasi/LICENSE-MIT",
    "musl": "libc/wasi/libc-top-half/musl/COPYRIGHT",
    "cloudlibc": "libc/wasi/libc-bottom-half/cloudlibc/LICENSE",
}


def join(licences: Mapping[str, Path]) -> str:
    """Return the runtime's own licence and these, each under the name of what it covers."""
    parts = []
    for name, path in {"Liminal64's runtime": RUNTIME / "LICENSE", **licences}.items():
        text = (
            path.read_text("utf-8", errors="replace")
            if path.is_file()
            else "Its licence was not installed with the compiler. See its own distribution."
        )
        parts.append(f"{name}\n{'=' * len(name)}\n\n{text.strip()}\n")
    return "\n\n".join(parts)


def for_web() -> str:
    """Zig's lib/ lies beside it, or as lib/zig/ beside its bin/."""
    folder = zig().require().resolve().parent
    library = folder / "lib" if (folder / "lib").is_dir() else folder.parent / "lib/zig"
    return join({name: library / path for name, path in _IN_ZIG.items()})
