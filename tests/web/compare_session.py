"""In the real window: Compare's panel is drawn, and its button opens a page."""

import webbrowser

import bpy


def main(window):
    opened = []
    webbrowser.open = lambda address: opened.append(address) or True
    yield from window.show_sidebar("CHECK")
    yield from window.screenshot("compare.png")
    with window.in_viewport():
        is_ready = bpy.ops.liminal64.compare.poll()
        if is_ready:
            bpy.ops.liminal64.compare()
    yield from window.redraw()
    return {"ready": is_ready, "pages": len(opened), "engine": bpy.context.scene.render.engine}
