"""The players, built as `make dist` builds them. The zip that the tests install has none."""

import runpy
import shutil
import tempfile
import zipfile
from contextlib import contextmanager
from functools import cache
from pathlib import Path

import pytest

from liminal64.exporters.launch import players

from .game import TOOLS, require
from .install import ROOT


@cache
def dist():
    """What tools/dist.py defines."""
    return runpy.run_path(str(ROOT / "tools/dist.py"))


@cache
def player_files(target):
    return dist()["player_files"](target, TOOLS)


@contextmanager
def real_player(target):
    """Let the installed extension have this player meanwhile."""
    require(target)
    with tempfile.TemporaryDirectory() as name, pytest.MonkeyPatch.context() as patch:
        for path, data in player_files(target).items():
            Path(name, Path(path).name).write_bytes(data)
        patch.setattr(players, "FOLDER", Path(name))
        yield


def zip_with_players(archive, folder):
    """Return a copy of the tests' zip that has both players, as a release does."""
    require("ares")
    require("web")
    copy = shutil.copy(archive, folder / "with players.zip")
    with zipfile.ZipFile(copy, "a") as opened:
        for name, data in (player_files("web") | player_files("ares")).items():
            opened.writestr(name, data)
    return copy
