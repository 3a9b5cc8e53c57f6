"""The pages of the N64 tab, and which of them is open."""

import bpy
from bpy.props import EnumProperty
from bpy.types import Context, WindowManager

PAGES = (
    ("GAME", "Game", "The whole game: its title, its levels, and building it", 0),
    ("SCENE", "Scene", "This scene's settings", 1),
    ("OBJECT", "Object", "What the active object is in the game", 2),
    ("RULES", "Rules", "What happens, and when", 3),
    ("CHECK", "Check", "The game's problems, and what it costs the console", 4),
)


def open_page(context: Context, page: str) -> None:
    context.window_manager.liminal64_page = page


def _turned(manager: WindowManager, _context: Context) -> None:
    manager.liminal64_rules_of = "OBJECT"


def register() -> None:
    bpy.types.WindowManager.liminal64_page = EnumProperty(
        name="Page",
        description="What the N64 tab shows",
        items=PAGES,
        options=set(),
        update=_turned,
    )


def unregister() -> None:
    del bpy.types.WindowManager.liminal64_page
