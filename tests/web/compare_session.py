"""In the real window: Compare's button opens a page of the starter game."""

import shutil
import webbrowser
from urllib.request import url2pathname

import bpy

from support.sidebar import Sidebar


def main(window):
    opened, engine = [], bpy.context.scene.render.engine
    webbrowser.open = lambda address: opened.append(address) or True
    with window.in_viewport():
        bpy.ops.liminal64.starter_add()
    yield from window.show_sidebar("CHECK")
    yield from Sidebar(window).click("liminal64.compare")
    yield from window.screenshot("compare.png")
    shutil.copy(url2pathname(opened[0].removeprefix("file://")), window.folder / "page.html")
    return {"pages": len(opened), "keeps its engine": bpy.context.scene.render.engine == engine}
