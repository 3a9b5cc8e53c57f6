"""Asks before a click replaces another scene's export. A script's call only gets a warning."""

from bpy.types import Context, Event, Operator

from ..addon.problems import LiminalError
from ..exporters import replacing
from .project import folder_of


def other_game(context: Context, path: str) -> str | None:
    """Name the other scene whose export is in the folder `path`, if there is one."""
    try:
        return replacing.other_game(folder_of(path), replacing.source_of(context.scene))
    except LiminalError:  # which the export reports
        return None


def ask(operator: Operator, context: Context, event: Event, other: str) -> set[str]:
    """Open the question. The operator's `execute` is called if the answer is yes."""
    return context.window_manager.invoke_confirm(  # type: ignore[return-value]
        operator,
        event,
        title="Replace another scene's export?",
        message=f"The folder holds {other}.",
        confirm_text="Replace",
        icon="WARNING",
    )
