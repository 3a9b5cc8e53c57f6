"""Evaluates a scene without any script hearing of it."""

from collections.abc import Iterator
from contextlib import contextmanager

import bpy


@contextmanager
def handlers_muted() -> Iterator[None]:
    """Take off every handler of edits and frames meanwhile. A handler may itself do this."""
    names = (
        "frame_change_pre",
        "frame_change_post",
        "depsgraph_update_pre",
        "depsgraph_update_post",
    )
    lists = [getattr(bpy.app.handlers, name) for name in names]
    saved = [handlers[:] for handlers in lists]
    for handlers in lists:
        handlers.clear()
    try:
        yield
    finally:
        for handlers, functions in zip(lists, saved, strict=True):
            handlers.extend(functions)
