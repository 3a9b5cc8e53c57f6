"""The command as users get it: from pip, outside the checkout, and in Blender itself."""

import json
import os
import re
import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import bpy
import pytest

from support.build import add_box
from support.install import ROOT
from support.window import environment


def run(*command, **options):
    done = subprocess.run(
        [str(word) for word in command], capture_output=True, text=True, **options
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture
def level(scene, tmp_path):
    add_box("Box")
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "level.blend"))
    return tmp_path / "level.blend"


def files_of(folder):
    return {p.relative_to(folder): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


@pytest.mark.parametrize("way", ["wheel", "git"])
def test_pip_installs_a_command_that_exports_as_the_extension_does(level, tmp_path, way):
    source, site, pip = tmp_path / "source", tmp_path / "site", [sys.executable, "-m", "pip"]
    shutil.copytree(ROOT, source, ignore=shutil.ignore_patterns(".*", "build", "__pycache__"))
    if way == "wheel":
        run(*pip, "wheel", "--no-deps", "--wheel-dir", tmp_path, source)
        (package,) = tmp_path.glob("*.whl")
    else:
        author = ["-c", "user.name=test", "-c", "user.email=test@example.org"]
        for words in (["init"], ["add", "."], [*author, "commit", "-m", "All"]):
            run("git", *words, cwd=source)
        package = f"git+{source.as_uri()}"
    run(*pip, "install", "--no-deps", "--target", site, package)
    shutil.rmtree(source)

    settings = os.environ | {"PYTHONPATH": str(site), "BLENDER_USER_RESOURCES": str(source)}
    options = {"cwd": tmp_path, "env": settings, "timeout": 300}
    report = run(site / "bin/liminal64", "check", level.name, "--json", **options)
    assert json.loads(report)["triangles"] == 12
    run(site / "bin/liminal64", "export", level.name, "by pip", **options)
    bpy.ops.export_scene.liminal64(directory=str(tmp_path / "by extension"))
    assert files_of(tmp_path / "by pip") == files_of(tmp_path / "by extension")

    (metadata,) = site.glob("liminal64-*/METADATA")
    assert re.search(r'Requires-Dist: ziglang.*extra == "web"', metadata.read_text())
    if way == "wheel" and find_spec("ziglang"):
        settings["PATH"] = ""  # so that there is neither make nor a compiler
        page = run(site / "bin/liminal64", "build", level.name, "game", "--for", "web", **options)
        assert (
            page == f"{tmp_path}/game/web/index.html\n" and "<canvas" in Path(page[:-1]).read_text()
        )


def check_in_a_new_process(level, before="pass", stdout=subprocess.PIPE):
    (level.parent / "liminal64").symlink_to(ROOT)
    program = f"import atexit, os; from liminal64.cli import main; {before}; exit(main())"
    return subprocess.run(
        [sys.executable, "-c", program, "check", level, "--json"],
        cwd=level.parent,
        env=os.environ | {"BLENDER_USER_RESOURCES": str(level.parent / "profile")},
        stdout=stdout,
        stderr=subprocess.PIPE,
        text=True,
    )


@pytest.mark.quick
def test_what_blender_does_as_it_quits_spoils_neither_report_nor_status(level):
    done = check_in_a_new_process(level, "atexit.register(os.write, 1, b'Not freed memory')")
    assert json.loads(done.stdout)["triangles"] == 12 and done.returncode == 0


def test_a_reader_that_quits_early_causes_no_traceback(level):
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer) as pipe:
        done = check_in_a_new_process(level, stdout=pipe)
    assert done.returncode == 1 and "Traceback" not in done.stderr


def test_blender_has_the_command(archive, tmp_path):
    blender = os.environ.get("BLENDER") or shutil.which("blender")
    if not blender:
        pytest.skip("no Blender program: set BLENDER, or put `blender` on PATH")
    options = {"env": environment(tmp_path), "cwd": tmp_path}
    run(blender, "-c", "extension", "install-file", "-r", "user_default", "-e", archive, **options)
    # That Blender saves its default cube itself, since it may not read the files of this one.
    save = "import bpy; bpy.ops.wm.save_as_mainfile(filepath='level.blend')"
    run(blender, "-b", "--factory-startup", "--python-expr", save, **options)
    report = run(blender, "-c", "liminal64", "check", "level.blend", "--json", **options)
    assert json.loads(report)["triangles"] == 12
    statuses = [
        subprocess.run([blender, "-c", "liminal64", *words], capture_output=True, **options)
        for words in (["check", "missing.blend"], ["check"])
    ]
    assert [done.returncode for done in statuses] == [1, 2]
