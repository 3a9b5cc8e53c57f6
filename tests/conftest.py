"""Every test runs against the built zip, installed into a scratch profile of the real Blender."""

import inspect
import os
import shutil
import tempfile
import typing
from pathlib import Path

import pytest

from support.install import MODULE, build_zip, install

PROFILE = Path(tempfile.mkdtemp(prefix="liminal64-profile-"))
os.environ["BLENDER_USER_RESOURCES"] = str(PROFILE)
ARCHIVE = build_zip(PROFILE)
install(ARCHIVE)

import bpy  # noqa: E402

from support import game  # noqa: E402
from support.corpus import corpus_folder  # noqa: E402
from support.displays import display  # noqa: E402, F401
from support.stand_ins import bare_computer  # noqa: E402, F401


def pytest_addoption(parser):
    summary = "run only the tests that need the N64 SDK or ares, and fail without those"
    parser.addoption("--console", action="store_true", help=summary)


def pytest_configure(config):
    config.addinivalue_line("markers", "console: needs the N64 SDK or ares")
    if config.option.console:
        config.option.markexpr = "console"


def pytest_sessionstart(session):
    if session.config.option.console and (missing := game.missing("ares")):
        pytest.exit(f"not installed: {', '.join(missing)}", returncode=1)


def pytest_itemcollected(item):
    """A test that names "ares", in its parameters or its body, needs no mark of its own."""
    values = item.callspec.params.values() if hasattr(item, "callspec") else ()
    body = inspect.getsource(item.function).partition("def ")[2]
    if any(isinstance(value, str) and value == "ares" for value in values) or '"ares"' in body:
        item.add_marker("console")


def pytest_runtest_setup(item):
    game.may_use_console = bool(item.get_closest_marker("console"))


def pytest_unconfigure():
    bpy.ops.preferences.addon_disable(module=MODULE)  # or Blender 4.5 hangs at exit
    for clear_cache in typing._cleanups:  # or Blender 4.2 crashes at exit, after a glTF export
        clear_cache()
    shutil.rmtree(PROFILE, ignore_errors=True)


@pytest.fixture
def scene():
    """An empty scene in a new file."""
    bpy.ops.wm.read_homefile(use_empty=True, use_factory_startup=True)
    return bpy.context.scene


@pytest.fixture(scope="session")
def archive():
    """The extension's zip."""
    return ARCHIVE


@pytest.fixture(scope="session")
def corpus():
    """The folder of other people's scenes."""
    return corpus_folder()
