"""Other people's characters, kits and sounds, from the folder that LIMINAL64_ASSETS names."""

import os
from pathlib import Path

import pytest


def asset(name):
    folder = os.environ.get("LIMINAL64_ASSETS")
    if not folder:
        pytest.skip("LIMINAL64_ASSETS does not name a folder of other people's assets")
    return Path(folder, name)
