"""What test_measure.py does in Blender's real window."""

import bpy

from liminal64.operators.status import status
from support import buildings
from support.sidebar import Sidebar


def main(window):
    bpy.data.objects.remove(bpy.data.objects["Cube"])
    buildings.build(3, buildings.Style(detail=16), paint=buildings.plain)
    bpy.context.scene.cursor.location = (1, 1, 0)
    with window.in_viewport():
        bpy.ops.liminal64.player_add()
    sidebar = Sidebar(window)
    yield from window.show_sidebar("CHECK")
    yield from sidebar.click("liminal64.measure(")
    yield from sidebar.click("liminal64.measure_view(index=0")
    yield from window.screenshot("place.png")
    viewport = window.area.spaces.active.region_3d.view_matrix.inverted()
    return {
        "viewport": [row[:] for row in viewport],
        "worst": status.export.survey.worst[0].eye.tolist(),
    }
