"""Finding the wall under the mouse, and moving a portal's edges."""

import math
from pathlib import Path

import bpy
import numpy as np
import pytest
from mathutils import Matrix, Vector

from liminal64.addon.portals import sizing
from liminal64.addon.portals.sight import face_in_sight
from support.build import add, add_box
from support.physics import add_pair
from support.window import LAPTOP, run_in_window


def seen(origin, ignored=()):
    depsgraph = bpy.context.evaluated_depsgraph_get()
    face = face_in_sight(depsgraph, Vector(origin), Vector((0, 1, 0)), ignored)
    return face and [*face.point, *face.normal]


@pytest.mark.quick
def test_the_wall_in_sight_is_the_one_that_the_viewport_shows(scene):
    """The exit is half the size, and faces +X, toward a wall at x = 25."""
    add_box("Near", (10, 1, 10), location=(0, 4.5, 0))
    add_box("Behind the Exit", (1, 10, 10), location=(19.5, 0, 0))
    add_box("Far", (1, 10, 10), location=(25.5, 0, 0))
    entry, _ = add_pair(((0, 4, 1), (0, 0, 0)), ((20, 0, 1), (0, 0, 90), 0.5))
    near = pytest.approx((0.4, 4, 1.6, 0, -1, 0), abs=1e-3)

    assert seen((0.4, 0, 1.6)) == pytest.approx((25, -0.2, 1.3, -1, 0, 0), abs=1e-3)
    assert seen((2, 0, 1)) == pytest.approx((2, 4, 1, 0, -1, 0), abs=1e-3)
    assert seen((0.4, 0, 1.6), [entry]) == near
    assert seen((50, 0, 1)) is None
    scene.liminal64.portals.use_preview = False
    assert seen((0.4, 0, 1.6)) == near


def test_a_portal_does_not_snap_to_its_own_frame(scene):
    add_box("Wall", (10, 1, 10), location=(0, 4.5, 0))
    bpy.ops.liminal64.portal_pair_add()
    portal = bpy.context.object
    portal.location = scene.cursor.location = (0, 3.9, 1)
    add_box("Frame", (1, 0.05, 1), parent=portal)
    bpy.ops.liminal64.portal_snap(use_floor=False)
    assert portal.location[:] == pytest.approx((0, 4, 1), abs=1e-3)


def edges(portal):
    """The middle of each edge, by the portal's own mesh."""
    corners = np.array([vertex.co for vertex in portal.data.vertices])
    (left, _, bottom), (right, _, top) = corners.min(axis=0), corners.max(axis=0)
    points = {"LEFT": (left, 0, 0), "RIGHT": (right, 0, 0), "TOP": (0, 0, top)}
    points["BOTTOM"] = (0, 0, bottom)
    return {name: portal.matrix_world @ Vector(point) for name, point in points.items()}


@pytest.mark.parametrize(
    ("edge", "opposite"),
    [("LEFT", "RIGHT"), ("RIGHT", "LEFT"), ("TOP", "BOTTOM"), ("BOTTOM", "TOP")],
)
def test_one_edge_moves_and_the_view_and_the_frame_stay(scene, edge, opposite):
    bpy.ops.liminal64.portal_pair_add()
    entry = bpy.context.object
    leave = entry.liminal64.portal.partner
    entry.parent = add("Room", location=(1, 2, 3), rotation_euler=(0.3, 0, 1), scale=(2, 2, 2))
    leave.rotation_euler, leave.scale = (0, 1, 2), (0.5,) * 3
    frame = add("Frame", parent=entry, location=(1, 0, 0))

    def state():
        bpy.context.view_layer.update()
        carry = (
            leave.matrix_world @ Matrix.Rotation(math.pi, 4, "Z") @ entry.matrix_world.inverted()
        )
        return np.array([carry, frame.matrix_world]), edges(entry)

    fixed, before = state()
    sizing.move_edge(entry, edge, 3)
    now, after = state()
    assert now == pytest.approx(fixed, abs=1e-5)
    assert after[opposite][:] == pytest.approx(before[opposite][:], abs=1e-5)
    assert (after[edge] - after[opposite]).length == pytest.approx(2 * 3, abs=1e-5)


def test_clicks_place_portals_and_a_drag_sizes_them(archive, tmp_path):
    session = Path(__file__).with_name("placing_session.py")
    found = run_in_window(session, archive, tmp_path, 600, LAPTOP)
    assert found["cancelled"] and found["undone"]
    assert found["on the hut"] == pytest.approx((1.25, 0, 1.05), abs=0.05)
    assert found["through the door"][1:] == pytest.approx((13.85, 1.05), abs=0.01)
    assert found["put back"] == found["through the door"]
    assert found["moved"][1:] == pytest.approx((0, 2), abs=0.05)
    assert found["heights"] == pytest.approx([2.9, 2.9, 2.6], abs=0.05)
