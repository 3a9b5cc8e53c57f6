"""Final renders follow portals as they move, change and go."""

import bpy
import pytest
from portal_support import (
    GREEN,
    RED,
    add_pair,
    agreement,
    block,
    cycles,
    place,
    preview,
    read_png,
    share,
    use_cycles,
)

from support.build import activate, add, add_camera
from support.install import MODULE


@pytest.fixture
def pair(scene):
    """The camera looks into A. B faces a red wall at x = 40, and there is a green one at 60."""
    add_camera((0, -3, 0), (0, 0, 0))
    block(RED, (40, 5, 0), (8, 1, 8))
    block(GREEN, (60, 5, 0), (8, 1, 8))
    return add_pair(((0, 0, 0),), ((40, 0, 0), 180))


def test_an_animation_follows_a_keyed_exit_without_the_add_on(scene, pair, tmp_path):
    carrier = add("Carrier")
    pair[1].parent = carrier
    for frame, x, hidden in ((1, 0, False), (2, 20, False), (3, 20, True)):
        carrier.location.x, pair[1].hide_render = x, hidden
        carrier.keyframe_insert("location", frame=frame)
        pair[1].keyframe_insert("hide_render", frame=frame)
    use_cycles(scene)
    scene.frame_end, scene.render.filepath = 3, str(tmp_path / "#")
    bpy.ops.preferences.addon_disable(module=MODULE)
    try:
        bpy.ops.render.render(animation=True)
    finally:
        bpy.ops.preferences.addon_enable(module=MODULE)
    first, second, third = (read_png(tmp_path / f"{frame}.png") for frame in (1, 2, 3))
    assert share(first, RED) == share(second, GREEN) > 0.4
    assert third.max() == 0


def test_a_duplicated_pair_leads_to_its_own_exit(pair, tmp_path):
    activate(*pair)
    bpy.ops.object.duplicate()
    c, d = sorted(bpy.context.selected_objects, key=lambda obj: obj.name)
    pair[0].location.x, c.location.x, d.location.x = -0.7, 0.7, 60
    picture = cycles(tmp_path)
    assert share(picture, RED) > 0.3 and share(picture, GREEN) > 0.3
    assert agreement(picture, preview()) >= 0.99


def test_a_portal_whose_partner_is_deleted_is_not_rendered(pair, tmp_path):
    activate(pair[1])
    bpy.ops.object.delete()
    assert cycles(tmp_path).max() == 0


def test_empties_are_portals_too(scene, pair, tmp_path):
    expected = cycles(tmp_path)
    for obj in pair:
        bpy.data.objects.remove(obj)
    add("Entry").liminal64.portal.partner = place(add("Exit"), (40, 0, 0), 180)
    assert share(expected, RED) > 0.4
    assert agreement(cycles(tmp_path), expected) == 1
    assert agreement(preview(), expected) >= 0.99
