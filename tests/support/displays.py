"""A screen for a game that is played in a window."""

import shutil

import pytest

from liminal64.exporters.launch.process import Process
from liminal64.exporters.launch.tools import environment


@pytest.fixture
def display(tmp_path):
    """The environment of a new, empty screen."""
    if not shutil.which("Xvfb"):
        pytest.skip("not installed: Xvfb")
    command = ["Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", "960x720x24"]
    with Process(command, tmp_path, environment()) as server:
        number = next(filter(str.isdigit, iter(lambda: server.read_line(60), None)))
        yield environment() | {"DISPLAY": f":{number}", "SDL_VIDEODRIVER": "x11"}
