"""Where Run plays, where the SDK and the emulator are, and what works with them."""

from typing import cast

import bpy
from bpy.props import EnumProperty, StringProperty
from bpy.types import AddonPreferences, Context, UILayout

from ..exporters.launch import ways
from ..exporters.launch.tools import Tool, Tools
from .wrapping import wrap

ADD_ON = __name__.rsplit(".", 2)[0]
PLAY_ITEMS = (
    ("ARES", "Emulator", "Play the ROM in ares"),
    ("DESKTOP", "Desktop", "Compile the same game for this computer, and play it in a window"),
    ("WEB", "Browser", "Play the same game in the web browser"),
)

_NAMES_SHARE = 0.38  # of the width
_MARGINS = 110  # pixels taken by the boxes' padding and a button


def _draw_row(layout: UILayout, context: Context, name: str, text: str, works: bool) -> UILayout:
    """Return the row's right side, in which `text` is wrapped."""
    split = layout.split(factor=_NAMES_SHARE)
    split.label(text=name, icon="CHECKMARK" if works else "X")
    row = split.row()
    column = row.column(align=True)
    for line in wrap(context, text, _MARGINS, 1 - _NAMES_SHARE):
        column.label(text=line, translate=False)
    return row


def _draw_tool(layout: UILayout, context: Context, tool: Tool) -> None:
    text = str(tool.path or f"It {tool.fault}. {tool.remedy}")
    row = _draw_row(layout, context, tool.name, text, bool(tool.path))
    if tool.page and not tool.path:
        row.operator("wm.url_open", text="", icon="URL").url = tool.page


def _draw_way(layout: UILayout, context: Context, way: ways.Way) -> None:
    bare, with_code = (ways.Ways(tools(), code).lacks(way) for code in (None, "src/main.c"))
    text = f"Needs {bare}." if bare else "Ready."
    if with_code != bare:
        text += f" With code of your own, it needs {with_code}."
    _draw_row(layout, context, way.label, text, not bare)


class Preferences(AddonPreferences):
    bl_idname = ADD_ON

    run_on: EnumProperty(
        name="Play In",
        description="Where the Run button plays the game",
        items=(("AUTO", "Automatic", "The first of the others that works"), *PLAY_ITEMS),
    )
    sdk_path: StringProperty(
        name="SDK",
        description="Folder in which libdragon and Tiny3D are installed. "
        "Empty looks in N64_INST and the usual places",
        subtype="DIR_PATH",
    )
    ares_path: StringProperty(
        name="Emulator",
        description="The ares program. Empty looks in ARES, on PATH and in the usual places",
        subtype="FILE_PATH",
    )

    def draw(self, context: Context) -> None:
        layout = self.layout
        layout.use_property_split = True
        for name in ("run_on", "ares_path", "sdk_path"):
            layout.prop(self, name)
        column = layout.box().column()
        for way in ways.EVERY:
            _draw_way(column, context, way)
        column = layout.box().column()
        for tool in (*ways.every_player(), *ways.every_tool(tools())):
            _draw_tool(column, context, tool)


def chosen() -> Preferences | None:
    """The command from pip has no preferences."""
    add_ons = bpy.context.preferences.addons
    return cast(Preferences, add_ons[ADD_ON].preferences) if ADD_ON in add_ons else None


def tools() -> Tools:
    preferences = chosen()
    paths = (preferences.sdk_path, preferences.ares_path) if preferences else ()
    return Tools(*(path and bpy.path.abspath(path) for path in paths))


CLASSES = (Preferences,)
