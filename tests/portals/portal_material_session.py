"""Portals in Material Preview. `test_portal_window` runs it in Blender's real window."""

import sys
from pathlib import Path

import bpy

from liminal64.addon.portals.preview import live

sys.path.insert(0, str(Path(__file__).parent))
from portal_session import Spy, build


def main(window):
    _, leave = build(window)
    scene, space, spy = bpy.context.scene, window.area.spaces.active, Spy(window)
    scene.liminal64.portals.color = (1, 0, 1)
    scene.eevee.taa_samples, scene.render.dither_intensity = 1, 0
    scene.view_settings.view_transform = "Standard"
    space.shading.type = "MATERIAL"
    yield from window.show_sidebar("OBJECT")
    yield from spy.shoot("red")
    leave.location.x = 80
    for scene.view_settings.view_transform in ("Standard", "AgX"):
        yield from spy.shoot(scene.view_settings.view_transform)
    with window.in_viewport():
        return {"shots": spy.shots, "fault": live.fault_in(bpy.context)}
