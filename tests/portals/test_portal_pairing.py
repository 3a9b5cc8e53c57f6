import bpy

from liminal64.addon.portals import query


def test_a_new_pair_shares_its_settings(scene):
    bpy.ops.liminal64.portal_pair_add()
    a, b = bpy.context.selected_objects
    a.liminal64.portal.time_offset = 2
    b.liminal64.portal.direction = "EXIT"
    assert b.liminal64.portal.time_offset == -2
    assert (query.partner_of(a), query.can_enter(a), query.can_enter(b)) == (b, True, False)
    assert query.problems(scene, bpy.context.view_layer) == []
