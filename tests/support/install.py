"""Builds the extension's zip and installs it into the real Blender of the bpy wheel."""

import importlib
import os
import pkgutil
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
MODULE = "bl_ext.user_default.liminal64"


def build_zip(folder):
    archive = Path(folder) / "liminal64.zip"
    tool = [sys.executable, ROOT / "tools/extension.py", "build"]
    done = subprocess.run(
        [*tool, "--source-dir", ROOT, "--output-filepath", archive], capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return archive


def install(archive):
    """Install and enable the zip, and make `import liminal64` give the installed copy.

    BLENDER_USER_RESOURCES must name a scratch folder before bpy is first imported.
    """
    import bpy

    bpy.ops.extensions.package_install_files(
        filepath=str(archive), repo="user_default", enable_on_install=True
    )
    assert MODULE in bpy.context.preferences.addons, "the add-on did not register"
    package = sys.modules["liminal64"] = importlib.import_module(MODULE)
    for found in pkgutil.walk_packages(package.__path__, f"{MODULE}."):
        sys.modules[found.name.replace(MODULE, "liminal64")] = importlib.import_module(found.name)


@contextmanager
def installed():
    """Have the extension in a scratch profile meanwhile. Import bpy only within this."""
    with tempfile.TemporaryDirectory() as profile:
        os.environ["BLENDER_USER_RESOURCES"] = profile
        install(build_zip(profile))
        import bpy

        try:
            yield
        finally:
            bpy.ops.preferences.addon_disable(module=MODULE)  # or Blender 4.5 hangs at exit
