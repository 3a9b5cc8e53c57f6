"""The zip that `make dist` makes, with its players."""

import os
import subprocess
import sys
import zipfile

import pytest

from liminal64.exporters.launch import players
from support.game import require
from support.install import ROOT
from support.window import environment

LINKED = {
    "web": ["Liminal64", "Zig contributors", "wasi-libc", "Rich Felker", "Nuxi"],
    "ares": ["Liminal64", "unlicense.org", "Max Bebök", "GCC RUNTIME LIBRARY", "David M. Gay"],
}

# The starter scene, run and built in a new Blender that has only the zip.
FIRST_STEPS = """
import sys, webbrowser
import bpy
archive, folder, *targets = sys.argv[1:]
install = bpy.ops.extensions.package_install_files
install(filepath=archive, repo="user_default", enable_on_install=True)
webbrowser.open = lambda url: print("opened", url) or True
try:
    bpy.ops.liminal64.starter_add()
    bpy.ops.liminal64.run(on="WEB")
    bpy.context.scene.liminal64.directory = folder
    for target in targets:
        bpy.ops.liminal64.build(target=target)
finally:
    bpy.ops.preferences.addon_disable(module="bl_ext.user_default.liminal64")
"""


@pytest.mark.parametrize("most", ["web", "ares"])
def test_it_says_which_players_went_in_and_they_need_no_tools(tmp_path, most):
    targets = {"web", most}
    for target in targets:
        require(target)
    no_sdk = {"N64_INST": str(tmp_path)}
    command = [sys.executable, ROOT / "tools/dist.py", tmp_path]
    settings = os.environ | ({} if most == "ares" else no_sdk)
    said = subprocess.run(
        command, env=settings, check=True, stdout=subprocess.PIPE, text=True
    ).stdout
    assert "Put in    the web player" in said
    assert f"{'Put in  ' if most == 'ares' else 'Left out'}  the N64 player" in said

    (archive,) = tmp_path.glob("*.zip")
    subprocess.run([sys.executable, ROOT / "tools/extension.py", "validate", archive], check=True)
    with zipfile.ZipFile(archive) as opened:
        assert sum(name.startswith("players/") for name in opened.namelist()) == 2 * len(targets)
        for target in targets:
            text = opened.read(f"players/{players.place(target).notices.name}").decode()
            assert [name for name in LINKED[target] if name not in text] == []

    bare = environment(tmp_path) | no_sdk | {"PATH": "", "XDG_CACHE_HOME": str(tmp_path)}
    builds = ["WEB", "ROM"][: len(targets)]
    command = [sys.executable, "-c", FIRST_STEPS, archive, tmp_path / "game", *builds]
    done = subprocess.run(command, env=bare, capture_output=True, text=True, timeout=300)
    assert done.returncode == 0 and "opened file://" in done.stdout, done.stdout + done.stderr
    assert (tmp_path / "game/web/index.html").exists() and not (tmp_path / "game/build").exists()
    assert len(list(tmp_path.glob("game/*.z64"))) == (most == "ares")
