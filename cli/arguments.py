"""The command's arguments. Mistakes in them are found before Blender starts."""

import argparse
from pathlib import Path

from ..exporters.launch.places import expand_home
from ..exporters.launch.script import MAX_STEPS


def _path(text: str) -> Path:
    if not text:
        raise argparse.ArgumentTypeError("the path is empty")
    return expand_home(text).absolute()


def _steps(text: str) -> int:
    if not (text.isascii() and text.isdigit() and int(text) <= MAX_STEPS):
        raise argparse.ArgumentTypeError(f'"{text}" is not a whole number from 0 to {MAX_STEPS:,}')
    return int(text)


def parser() -> argparse.ArgumentParser:
    root = argparse.ArgumentParser(
        prog="liminal64",
        description="Build impossible spaces in Blender and play them on a Nintendo 64.",
        epilog="Exit status: 0, 1 for a fault in the scene or the build, 2 for wrong usage.",
        allow_abbrev=False,
    )
    commands = root.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def command(name: str, summary: str) -> argparse.ArgumentParser:
        sub = commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        sub.add_argument("file", type=_path, metavar="FILE", help="a .blend, .glb or .gltf file")
        return sub

    def playing(sub: argparse.ArgumentParser, default: str | None, default_text: str) -> None:
        choices = ("ares", "desktop", "web")
        sub.add_argument("--on", choices=choices, default=default, help=f"default: {default_text}")
        sub.add_argument(
            "--project", type=_path, metavar="DIR", help="take the game code from this project"
        )

    check = command("check", "list the scene's problems and what it costs the console")
    check.add_argument("--json", action="store_true", help="print them as JSON")
    check.add_argument(
        "--measure", action="store_true", help="estimate frame times, and list the worst places"
    )
    export = command("export", "write the libdragon project")
    build = command("build", "export, and build the ROM or a web page")
    for sub in (export, build):
        sub.add_argument("directory", type=_path, metavar="DIR", help="the project's folder")
    build.add_argument(
        "--for", dest="target", choices=("rom", "web"), default="rom", help="default: rom"
    )
    playing(command("run", "play the scene in a window"), None, "the first of these that works")

    simulate = command("simulate", "run the real runtime with no window, and report as JSON")
    simulate.add_argument("--steps", type=_steps, required=True, metavar="N", help="of 1/60 s")
    playing(simulate, "desktop", "desktop")
    simulate.add_argument("--input", type=_path, metavar="SCRIPT", help="a script of pad input")
    simulate.add_argument("--picture", type=_path, metavar="PNG", help="save the last frame")
    simulate.add_argument(
        "--save", type=_path, metavar="FILE", help="the cartridge's save, read and written"
    )
    simulate.add_argument("--sound", type=_path, metavar="WAV", help="save what was heard")
    simulate.add_argument("--log-rules", action="store_true", help="list each rule that runs")
    simulate.add_argument(
        "--out", type=_path, metavar="JSON", help="save the report instead of printing it"
    )

    preview = command("preview", "save Blender's portal preview from the active camera")
    preview.add_argument("picture", type=_path, metavar="PNG")
    summary = "say what is installed, what is missing and how to get it"
    commands.add_parser("doctor", help=summary, description=summary)
    return root
