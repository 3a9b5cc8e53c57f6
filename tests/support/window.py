"""Runs a script in Blender's real window, with the built zip installed in a scratch profile.

The script is a file with a generator, `main(window)`, where `window` is a `Window` from
`support.in_window`. Blender handles events and redraws at each `yield`:

    def main(window):
        yield from window.show_sidebar()
        yield from window.press("A")
        yield from window.screenshot("selected.png")
        return len(bpy.context.selected_objects)

It starts in Blender's default scene, and can import `liminal64` and `support` but not pytest.
"""

import json
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import ImageGrab

WIDTH, HEIGHT = 1600, 1000
LAPTOP = (1366, 768)


def environment(profile):
    """Without the colour configuration that the bpy wheel names, which suits its own version."""
    inherited = {key: value for key, value in os.environ.items() if key != "OCIO"}
    return inherited | {"BLENDER_USER_RESOURCES": str(profile), "TMPDIR": str(profile)}


def run_in_window(script, archive, folder, timeout=240, size=(WIDTH, HEIGHT)):
    """Return what the script's `main` returns, through JSON. Screenshots go into `folder`.

    A Python exception anywhere in Blender, in a panel or a handler too, fails the test.
    """
    blender = os.environ.get("BLENDER") or shutil.which("blender")
    if not blender:
        pytest.skip("no windowed Blender: set BLENDER, or put `blender` on PATH")
    display = []
    if not os.environ.get("DISPLAY"):
        if not shutil.which("xvfb-run"):
            pytest.skip("there is no display and no xvfb-run")
        display = ["xvfb-run", "-a", "-s", f"-screen 0 {size[0]}x{size[1]}x24"]
    profile = Path(folder) / "profile"
    profile.mkdir(parents=True, exist_ok=True)
    command = [*display, sys.executable, "-P", __file__, blender, "--factory-startup"]
    command += ["--enable-event-simulate", "--window-geometry", 0, 0, *size]
    command += ["--python", Path(__file__).with_name("in_window.py"), "--", script, archive, folder]
    with subprocess.Popen(
        [str(word) for word in command],
        env=environment(profile),
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        start_new_session=True,
    ) as process:
        try:
            output, _ = process.communicate(timeout=timeout)
        except subprocess.TimeoutExpired:
            os.killpg(process.pid, signal.SIGTERM)
            pytest.fail(f"Blender did not finish in {timeout} s:\n{process.communicate()[0]}")
    print(output)
    assert process.returncode == 0 and "Traceback" not in output, output
    return json.loads((Path(folder) / "result.json").read_text())


def _supervise(command):
    """Run Blender, and take the screenshots that it asks for: its own are black under Xvfb."""
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as blender:
        for line in blender.stdout:
            print(line, end="", flush=True)
            if line.startswith("screenshot: "):
                path = Path(line.removeprefix("screenshot: ").strip())
                ImageGrab.grab().save(path.with_suffix(".part"), "PNG")
                path.with_suffix(".part").replace(path)
    return blender.returncode


if __name__ == "__main__":
    sys.exit(_supervise(sys.argv[1:]))
