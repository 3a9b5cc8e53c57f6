"""The buttons that play and build, for the scripts of `support.window`."""

import os
import sys

import bpy

from liminal64.operators.preferences import ADD_ON

from .sidebar import EDGE, LEFT, RIGHT, Sidebar

# A part of each button's call, and where to look for it.
STARTER, RUN, CANCEL = ("starter_add", LEFT), (".run(", RIGHT), ("build_cancel", EDGE)
BUILD_ROM, BUILD_WEB, EXPORT = (".build(", LEFT), (".build(", RIGHT), ("export_scene", LEFT)


def click(window, button):
    yield from Sidebar(window).click(*button)


def run_from_view(window):
    sidebar = Sidebar(window)
    yield from sidebar.find(*RUN)
    yield from sidebar.click_under(0, EDGE)
    yield from sidebar.search("Run from View")


def take_tools_away(folder):
    """Return the file in which the browser notes what it was asked to open."""
    browser, opened, nothing = folder / "browser", folder / "opened.txt", str(folder / "nothing")
    browser.write_text(f'#!/bin/sh\necho "$1" >> "{opened}"\n')
    browser.chmod(0o755)
    os.environ.update(PATH=nothing, N64_INST=nothing, ARES=nothing)
    os.environ.update(BROWSER=str(browser), XDG_CACHE_HOME=str(folder))
    return opened


def show_preferences(window):
    for name in [name for name in sys.modules if name.startswith("liminal64")]:
        del sys.modules[name]  # the tests' aliases, which Blender would list as faults
    bpy.ops.preferences.addon_show(module=ADD_ON)
    yield 3
    yield from window.screenshot("preferences.png")
