"""Exports the current scene and runs it on the real runtime.

    run = play(120, script="60 forward\\n1 a", states=[60])
    run.last.objects["Player"].matrix.translation
    run.states[0].objects["Crate"].asleep

`on` is one of:

    sanitized    the core under ASan and UBSan, with a screen that shows nothing
    big-endian   the same screen, built for MIPS and run in qemu
    desktop      SDL2 and OpenGL
    ares         the ROM
    web          WebAssembly and WebGL, in Chromium

A platform whose tools are missing skips the test.
"""

import shutil
import tempfile
from pathlib import Path

import bpy
import pytest

from liminal64.exporters import pipeline
from liminal64.exporters.launch import save_chip, scratch, simulate
from liminal64.exporters.launch import script as scripts
from liminal64.exporters.launch.build import DESKTOP_GAME, zig
from liminal64.exporters.launch.process import Process
from liminal64.exporters.launch.script import Report
from liminal64.exporters.launch.tools import Tools, environment
from liminal64.exporters.launch.ways import browser

TOOLS = Tools()
BLIND_SCREEN = Path(__file__).parents[1] / "c/blind_screen.c"
SANITIZERS = "-fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all"
_BLIND = [
    "DESKTOP_BACKEND=liminal/desktop/system.c liminal/desktop/save_file.c liminal/blind_screen.c",
    "DESKTOP_LIBS=-lm",
]
_VARIABLES = {
    "sanitized": [*_BLIND, f"DESKTOP_FLAGS=-O1 -g {SANITIZERS}"],
    "big-endian": [*_BLIND, "CC=mips-linux-gnu-gcc", "DESKTOP_FLAGS=-O2 -static"],
}
may_use_console = True  # conftest.py clears this during a test that `make test-console` leaves out


def missing(on):
    """Return the names of the platform's tools that are not installed."""
    if on == "big-endian":
        return [name for name in ("mips-linux-gnu-gcc", "qemu-mips") if not shutil.which(name)]
    tools = {"ares": [*TOOLS.for_rom(), TOOLS.ares], "desktop": TOOLS.for_desktop()}
    tools["web"] = [zig(), browser()]
    return [t.name for t in tools.get(on, [TOOLS.make, TOOLS.compiler]) if not t.path]


def require(on):
    """Skip the test unless the platform's tools are installed."""
    assert on != "ares" or may_use_console, "Add pytest.mark.console, for `make test-console`."
    if names := missing(on):
        pytest.skip(f"not installed: {', '.join(names)}")


def prepare():
    """Read and compile the current scene, and return its `pipeline.Export`."""
    return pipeline.prepare(bpy.context.scene, bpy.context.view_layer, to_play=True)


def built_blind(contents, actions, on, code=None):
    """A context that gives the folder of a `sanitized` or `big-endian` build."""
    files = {
        simulate.SCRIPT_FILE: scripts.pack(actions),
        "liminal/blind_screen.c": BLIND_SCREEN.read_bytes(),
    }
    variables = [*_VARIABLES[on], f"BLIND_SCREEN_STAMP={BLIND_SCREEN.stat().st_mtime_ns}"]
    return scratch.built(contents, "desktop", TOOLS, code, files, variables)


def _run_blind(contents, actions, on, code, save):
    with built_blind(contents, actions, on, code) as folder:
        command = ["qemu-mips"] * (on == "big-endian") + [folder / DESKTOP_GAME]
        saves = save_chip.put_in_folder(folder, contents.title, save_chip.fitted(save or b""))
        with Process(command, folder, environment() | saves) as process:
            transcript = simulate.listen(process, contents.rosters)
            rest = list(iter(lambda: process.read_line(30), None))
            assert process.status == 0, "\n".join(rest)
    return transcript


def play(
    steps=0,
    *,
    on="sanitized",
    script="",
    code=None,
    states=(),
    frames=(),
    pictures=(),
    rules=False,
    sound=False,
    contents=None,
    source="main.c",
    save=None,
):
    """Run `steps` steps, and return the `Transcript`, with its last state as `last`.

    `states`, `frames` and `pictures` list the steps after which to report those. `script` is pad
    input, as text or as actions. `code` is the text of the game's `source` file. With `rules`, the
    transcript lists those that fired. With `save`, the chip starts with those bytes, and the
    transcript has it as it ends. With `sound`, it has what was heard.
    """
    require(on)
    reports = {steps: Report.STATE | (Report.RULES if rules else Report.NOTHING)}
    reports[steps] |= Report.NOTHING if save is None else Report.SAVE
    reports[steps] |= Report.SOUND if sound else Report.NOTHING
    for kind, when in ((Report.STATE, states), (Report.FRAME, frames), (Report.PICTURE, pictures)):
        for step in when:
            reports[step] = reports.get(step, Report.NOTHING) | kind
    actions = scripts.schedule(
        scripts.parse(script) if isinstance(script, str) else script, reports
    )
    contents = contents or prepare().checked()
    with tempfile.TemporaryDirectory() as name:
        project = Path(name) if code else None
        if project:
            (project / "src").mkdir()
            (project / "src" / source).write_text(code)
        if on in _VARIABLES:
            transcript = _run_blind(contents, actions, on, project, save)
        else:
            transcript = simulate.simulate(contents, actions, on, TOOLS, project, save)
    transcript.last = transcript.states[-1]
    return transcript


def picture(steps=0, *, on="desktop", **options):
    """Return the frame after `steps` steps, as sRGB bytes in an array of 240 x 320 x 3."""
    return play(steps, on=on, pictures=[steps], **options).frames[-1].picture
