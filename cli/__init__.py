"""The `liminal64` command, from pip and as `blender -c liminal64`."""

import sys
from collections.abc import Sequence
from contextlib import ExitStack
from importlib import import_module

from ..addon.problems import LiminalError
from .arguments import parser
from .console import blender_silenced

_registered = ExitStack()


def run(arguments: Sequence[str], in_blender: bool) -> int:
    try:
        options = parser().parse_args(arguments)
    except SystemExit as request:
        return int(request.code or 0)
    try:
        with blender_silenced() as out, ExitStack() as undo:
            if not in_blender:
                add_on = import_module("..", __name__)
                add_on.register()
                undo.callback(add_on.unregister)
            from .commands import COMMANDS

            return COMMANDS[options.command](options, out)
    except LiminalError as error:
        print(f"error: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130


def main() -> int:
    return run(sys.argv[1:], in_blender=False)


def register() -> None:
    import bpy

    handle = bpy.utils.register_cli_command("liminal64", lambda words: run(words, in_blender=True))
    _registered.callback(bpy.utils.unregister_cli_command, handle)


def unregister() -> None:
    _registered.close()
