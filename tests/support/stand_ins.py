"""Programs that stand in for ares, Flatpak and the SDK, and computers that have only those."""

import json
import sys

import pytest

from liminal64.exporters.launch import build, places, players

_OLD_KEYS = ["General/HomebrewMode", "Video/DisableVideoInterfaceProcessing", "Audio/Driver"]
_NEW_KEYS = ["Developer/HomebrewMode", "Nintendo64/DisableVideoInterfaceProcessing"]
_KEYS = ["Nintendo64/ExpansionPak", "Video/Driver", "Audio/Mute", "Input/Defocus"]

# As the real one: it quits on an unknown setting, passes over an unknown flag, and saves the
# settings that it is given. It prints the ROM and the settings with which it would play.
_ARES = """
import json, os, pathlib, sys
words = sys.argv[1:]
def take(flag):
    at = words.index(flag)
    return [words.pop(at), words.pop(at)][1]
home = os.environ.get("XDG_DATA_HOME") or os.path.expanduser("~/.local/share")
file = pathlib.Path(home, "ares/settings.bml")
if "--settings-file" in FLAGS and "--settings-file" in words:
    file = pathlib.Path(take("--settings-file"))
settings = json.loads(file.read_text()) if file.exists() else {}
while "--setting" in words:
    key, value = take("--setting").split("=")
    if key not in KEYS:
        print("Invalid setting:", key)
        sys.exit()
    settings[key] = value
if "--help" in words or "--dump-all-settings" in words:
    print(*(FLAGS if "--help" in words else KEYS), sep="\\n")
    sys.exit()
file.parent.mkdir(parents=True, exist_ok=True)
file.write_text(json.dumps(settings))
print(json.dumps({"roms": [word for word in words if os.path.exists(word)], **settings}))
"""

# It runs the stand-in beside it, in a home of its own, if that can see all the files it is given.
_FLATPAK = """
import os, sys
at = sys.argv.index("dev.ares.ares")
shown = [word.partition("=")[2] for word in sys.argv[:at] if word.startswith("--filesystem=")]
for word in sys.argv[at + 1 :]:
    if word.startswith("/") and os.path.dirname(word) not in shown:
        sys.exit(f"{word} is outside the sandbox")
os.environ["XDG_DATA_HOME"] = os.path.expanduser("~/.var/app/dev.ares.ares/data")
os.execv(os.path.dirname(sys.argv[0]) + "/sandboxed", ["ares", *sys.argv[at + 1 :]])
"""

# libdragon's rules, with tools that only note what they are given.
_N64_MK = """
%.z64: $(BUILD_DIR)/%.elf
\t@cat $< $(filter %.dfs,$^) > $@
%.elf:
\t@cat $(filter %.o,$^) > $@
%.dfs:
\t@mkdir -p $(@D) && find filesystem -type f ! -name '*.l64' -exec cat {} + > $@
$(BUILD_DIR)/%.o: %.c
\t@mkdir -p $(@D) && echo "    [CC] $<" && echo $(CFLAGS) > $@
"""


def program(path, code=""):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!{sys.executable} -S\n{code}")
    path.chmod(0o755)
    return path


def emulator(path, version=148):
    keys = _KEYS + (_NEW_KEYS if version > 148 else _OLD_KEYS)
    flags = ["--help", "--setting", *["--settings-file", "--kiosk"] * (version >= 148)]
    return program(path, f"KEYS, FLAGS = {keys}, {flags}{_ARES}")


def flatpak(folder, version):
    """Put `flatpak` into `folder`, and install ares with it for this user."""
    program(folder / "flatpak", _FLATPAK)
    emulator(folder / "sandboxed", version)
    program(places.expand_home("~/.local/share/flatpak/exports/bin/dev.ares.ares"), "exit(1)")


def played(process):
    """Return what a stand-in for ares plays, and with which settings."""
    with process:
        lines = list(iter(lambda: process.read_line(30), None))
    assert lines[-1].startswith("{"), lines
    return json.loads(lines[-1])


def sdk(folder, tiny3d_header="void t3d_state_set_lighting_mode(int mode);"):
    files = {
        "include/n64.mk": _N64_MK,
        "include/t3d.mk": "",
        "mips64-elf/lib/libt3d.a": "",
        "mips64-elf/include/t3d/t3d.h": tiny3d_header,
    }
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return folder


@pytest.fixture
def bare_computer(tmp_path, monkeypatch):
    """No tool and no player can be found. Returns the home folder, whose bin/ is all of PATH."""
    home = tmp_path / "home"
    (home / "bin").mkdir(parents=True)
    for name in ("ARES", "CHROMIUM", "T3D_INST", "XDG_DATA_HOME", "XDG_CACHE_HOME"):
        monkeypatch.delenv(name, raising=False)
    for name, value in (("HOME", home), ("PATH", home / "bin"), ("N64_INST", home / "sdk")):
        monkeypatch.setenv(name, str(value))
    usual = places.emulators
    monkeypatch.setattr(places, "emulators", lambda: [p for p in usual() if home in p.parents])
    monkeypatch.setattr(places, "previews", lambda: home / "previews")
    monkeypatch.setattr(build.compiler, "zig", lambda: None)
    monkeypatch.setattr(players, "FOLDER", home / "players")
    return home


def add_players():
    """Give a bare computer two players that could play nothing."""
    for target in ("ares", "web"):
        player = players.place(target)
        player.program.parent.mkdir(exist_ok=True)
        player.program.write_bytes(b"\x80\x37\x12\x40" + bytes(4093))
        player.notices.write_text("The notices of the stand-in")
