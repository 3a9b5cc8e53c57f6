"""The half of `support.window` that runs inside Blender."""

import json
import runpy
import sys
import traceback
from pathlib import Path

import bpy


class Window:
    """Blender's window. Call each method that acts on it with `yield from`."""

    def __init__(self, folder):
        self.folder = folder
        self.mouse = (0, 0)

    @property
    def window(self):
        return bpy.context.window_manager.windows[0]

    @property
    def area(self):
        """The 3D viewport."""
        return next(area for area in self.window.screen.areas if area.type == "VIEW_3D")

    def region(self, kind="WINDOW"):
        return next(region for region in self.area.regions if region.type == kind)

    def in_viewport(self):
        """A context manager under which operators act as if called from the 3D viewport."""
        return bpy.context.temp_override(window=self.window, area=self.area, region=self.region())

    def redraw(self):
        for _ in range(3):
            for area in self.window.screen.areas:
                area.tag_redraw()
            yield

    def move(self, x, y):
        """Move the mouse, in pixels from the window's lower left corner."""
        self.mouse = (int(x), int(y))
        yield from self.send("MOUSEMOVE", "NOTHING")

    def press(self, key, **modifiers):
        """Press and release a key or button where the mouse is: `press("Z", ctrl=True)`."""
        yield from self.send(key, "PRESS", **modifiers)
        modifiers.pop("unicode", None)
        yield from self.send(key, "RELEASE", **modifiers)

    def click(self, x, y):
        yield from self.move(x, y)
        yield from self.press("LEFTMOUSE")

    def show_sidebar(self, page="GAME"):
        bpy.context.window_manager.liminal64_page = page
        self.area.spaces.active.show_region_ui = True
        yield from self.redraw()
        self.region("UI").active_panel_category = "N64"
        yield from self.redraw()

    def screenshot(self, name):
        """Save a PNG of the whole screen in the test's folder."""
        path = self.folder / name
        path.unlink(missing_ok=True)
        yield from self.redraw()
        print(f"\nscreenshot: {path}", flush=True)
        while not path.exists():
            yield

    def send(self, kind, value, **modifiers):
        self.window.event_simulate(kind, value, x=self.mouse[0], y=self.mouse[1], **modifiers)
        yield
        yield


def _session(script, archive, folder):
    from support.install import install

    window = Window(folder)
    install(archive)
    yield from window.redraw()
    view = window.region()
    yield from window.move(view.x + view.width / 2, view.y + view.height / 2)
    result = yield from runpy.run_path(str(script))["main"](window)
    (folder / "result.json").write_text(json.dumps(result))


def _advance(session):
    try:
        return next(session) or 0.02  # a script can yield the seconds to wait
    except StopIteration:
        pass
    except Exception:
        traceback.print_exc()
    bpy.ops.wm.quit_blender()
    return None


if __name__ == "__main__":
    sys.path.insert(0, str(Path(__file__).parents[1]))
    bpy.context.preferences.view.show_splash = False
    bpy.context.preferences.view.use_save_prompt = False
    steps = _session(*map(Path, sys.argv[-3:]))
    bpy.app.timers.register(lambda: _advance(steps), persistent=True)
