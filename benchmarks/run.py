"""Runs the benchmarks that are named, or all. `make bench ONLY=drawing` calls this.

One that needs a tool or the corpus says so and is skipped.
"""

import importlib
import logging
import sys
from contextlib import redirect_stdout
from pathlib import Path

import pytest

from support.install import installed


def run(name: str) -> None:
    import bpy

    benchmark = importlib.import_module(name)
    print(f"\n== {name}: {(benchmark.__doc__ or '').splitlines()[0]}")
    bpy.ops.wm.read_homefile(use_empty=True, use_factory_startup=True)
    try:
        benchmark.main()
    except pytest.skip.Exception as reason:
        print(f"skipped: {reason}")


def main(names: list[str]) -> None:
    here = Path(__file__)
    with installed():
        from liminal64.cli.console import blender_silenced

        logging.disable()  # the glTF exporter's
        with blender_silenced() as out, redirect_stdout(out):
            for name in names or sorted(p.stem for p in here.parent.glob("*.py") if p != here):
                run(name)


if __name__ == "__main__":
    main(sys.argv[1:])
