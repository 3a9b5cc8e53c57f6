"""Where the SDK and the emulator are."""

import bpy
from bpy.props import StringProperty
from bpy.types import AddonPreferences, Context

from ..exporters.launch.tools import Tools

ADD_ON = __name__.rsplit(".", 2)[0]


class Preferences(AddonPreferences):
    bl_idname = ADD_ON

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

    def draw(self, _context: Context) -> None:
        layout = self.layout
        layout.use_property_split = True
        layout.prop(self, "sdk_path")
        layout.prop(self, "ares_path")
        column = layout.box().column()
        for tool in tools().every():
            split = column.split(factor=0.22)
            split.label(text=tool.name, icon="CHECKMARK" if tool.path else "ERROR")
            row = split.row()
            row.label(text=str(tool.path or tool.remedy), translate=False)
            if tool.page and not tool.path:
                row.operator("wm.url_open", text="", icon="URL").url = tool.page


def tools() -> Tools:
    """The command from pip has no preferences, and goes by the environment alone."""
    if ADD_ON in bpy.context.preferences.addons:
        chosen = bpy.context.preferences.addons[ADD_ON].preferences
        paths = chosen.sdk_path, chosen.ares_path
        return Tools(*(path and bpy.path.abspath(path) for path in paths))
    return Tools()


CLASSES = (Preferences,)
