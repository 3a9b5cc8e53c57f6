"""In the real window: Compare's panel is drawn, and its button opens a page."""

import webbrowser

import bpy

from support.sidebar import Sidebar


def main(window):
    opened = []
    webbrowser.open = lambda address: opened.append(address) or True
    yield from window.show_sidebar("CHECK")
    yield from window.screenshot("compare.png")
    yield from Sidebar(window).click("liminal64.compare")
    yield from window.redraw()
    yield from window.screenshot("clicked.png")
    return {"pages": len(opened), "engine": bpy.context.scene.render.engine}
