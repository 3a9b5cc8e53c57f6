"""The estimate of a real console's time for pixels, against sums that can be done by hand.

A whole screen takes 4.14 ms where it passes the depth test, 1.71 where it fails, 5.44 blended, and
0.4 to clear.
"""

import pytest

from support.build import add_camera, glow
from support.game import play
from support.physics import add_mesh, add_pair

CLEARS, EDGES = 0.8, 0.12  # the last is for the scanlines of two triangles that fill the screen


@pytest.fixture(autouse=True)
def _camera(scene):
    scene.liminal64.use_occlusion = False
    add_camera((0, 0, 0), (0, 1, 0), lens=36, clip_end=1000)


def add_sheet(name, distance, left=-1.0, **attributes):
    """It fills the picture, or from `left`, part of it."""
    corners = [(x * distance, 0, z * distance) for x, z in ((left, -1), (1, -1), (1, 1), (left, 1))]
    sheet = add_mesh(name, corners, [range(4)], location=(0, distance, 0), **attributes)
    sheet.data.materials.append(glow((1, 0, 0)))
    return sheet


def fill_ms(on="sanitized"):
    return play(on=on, frames=[0]).frames[0].fill_us / 1000


@pytest.mark.parametrize("on", ["sanitized", "ares"])
def test_a_screen_costs_what_was_measured_on_a_console(on):
    add_sheet("Sheet", 3)
    assert fill_ms(on) == pytest.approx(CLEARS + 4.14 + EDGES, abs=0.06)


def test_only_the_pixels_on_the_screen_count_and_none_of_a_culled_face(scene):
    sheet = add_sheet("Sheet", 3, left=0)
    scene.liminal64.use_clear = False
    assert fill_ms() == pytest.approx(0.4 + 4.14 / 2 + EDGES, abs=0.06)
    sheet.data.materials[0].use_backface_culling = True
    assert fill_ms() == pytest.approx(0.4 + 4.14 / 2 + EDGES, abs=0.06)
    sheet.rotation_euler.z = 3.14159
    assert fill_ms() == pytest.approx(0.4, abs=0.01)


@pytest.mark.parametrize("names", ["AB", "BA"])
def test_the_nearer_of_two_large_things_is_drawn_first(names):
    add_sheet(names[0], 2)
    add_sheet(names[1], 9)
    assert fill_ms() == pytest.approx(CLEARS + 4.14 + 1.71 + 2 * EDGES, abs=0.1)


def test_what_is_blended_reads_the_picture():
    tree = add_sheet("Glass", 3).data.materials[0].node_tree
    shader = tree.nodes["Principled BSDF"]
    tree.links.new(shader.outputs[0], tree.nodes["Material Output"].inputs["Surface"])
    shader.inputs["Alpha"].default_value = 0.5
    assert fill_ms() == pytest.approx(CLEARS + 5.44 + EDGES, abs=0.06)


def test_a_portal_that_fills_the_view_costs_no_more_than_what_is_beyond_it():
    add_pair(((0, 1, 0), (0, 0, 0)), ((500, 0, 0), (0, 0, 180)), width=2, height=2)
    add_sheet("The wall that it hangs on", 1)
    add_sheet("Behind that", 5)
    add_sheet("Beyond", 4).location = (500, 3, 0)
    assert fill_ms() == pytest.approx(CLEARS + 4.14 + EDGES, abs=0.1)
    assert play(frames=[0]).frames[0].triangles == 2


def test_a_large_portals_seal_is_cleared_on_the_wider_side_of_what_is_before_it():
    """The portal is the middle 0.8 of the picture's width."""
    add_pair(((0, 1, 0), (0, 0, 0)), ((500, 0, 0), (0, 0, 180)), width=0.8, height=2)
    add_sheet("Beside the portal", 1, left=0.49)
    assert fill_ms() == pytest.approx(CLEARS + 0.4 * 0.8 + 3 * EDGES, abs=0.3)
    pole, times = add_sheet("Pole", 0.9, scale=(0.001, 1, 1)), []
    for from_the_middle in (0, 0.2, -0.3):
        pole.location.x = 0.9 * from_the_middle
        times.append(fill_ms())
    saved = [(times[0] - time) / (4.14 - 0.4) for time in times[1:]]
    assert saved == pytest.approx([0.2, 0.3], abs=0.02)
