"""The `liminal64` command, from pip and as `blender -c liminal64`."""

import sys
from collections.abc import Sequence
from contextlib import ExitStack
from importlib import import_module

from ..addon.problems import LiminalError
from .arguments import parser
from .console import blender_silenced, discard_output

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
    except BrokenPipeError:  # the reader has gone, as `head` does
        return 1
    except OSError as error:  # such as a full disk
        print(f"error: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130


def _run_last(arguments: Sequence[str], in_blender: bool) -> int:
    """Run as the process's last act. What Blender prints as it quits would spoil a JSON report."""
    status = run(arguments, in_blender)
    discard_output()
    return status


def main() -> int:
    return _run_last(sys.argv[1:], in_blender=False)


def register() -> None:
    import bpy

    handle = bpy.utils.register_cli_command("liminal64", lambda words: _run_last(words, True))
    _registered.callback(bpy.utils.unregister_cli_command, handle)


def unregister() -> None:
    _registered.close()
