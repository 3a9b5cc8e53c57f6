"""Making and editing pairs, and keeping them right through deletion, copying and undo."""

from math import radians

import bpy
import pytest
from mathutils import Vector
from portal_support import add_pair, add_room, place

from liminal64.addon.portals import query
from liminal64.addon.portals.effect import describe
from support.build import activate, add, add_box
from support.install import MODULE

ops = bpy.ops.liminal64


@pytest.fixture
def pair(scene):
    return add_pair(((0, 0, 1),), ((5, 0, 1),))


def problems():
    bpy.context.view_layer.update()
    found = query.problems(bpy.context.scene, bpy.context.view_layer)
    return {problem.object: (problem.severity, problem.message) for problem in found}


@pytest.mark.quick
def test_a_new_pair_is_selected_and_shares_its_settings(scene):
    activate(add("Other"))
    ops.portal_pair_add()
    a, b = bpy.context.selected_objects
    a.liminal64.portal.time_offset = 2
    b.liminal64.portal.direction = "EXIT"
    b.liminal64.portal.width = 3
    assert b.liminal64.portal.time_offset == -2
    assert (query.partner_of(a), query.can_enter(a), query.can_enter(b)) == (b, True, False)
    assert problems() == {}
    assert a.dimensions[:] == b.dimensions[:] == pytest.approx((3, 0, 2.2))


def test_a_corner_pair_faces_the_cursor(scene):
    scene.cursor.location = (3, 4, 0)
    ops.portal_pair_add(arrangement="CORNER")
    for obj in bpy.context.selected_objects:
        assert (obj.matrix_world.inverted() @ Vector((3, 4, 1.1)))[:] == pytest.approx(
            (0, -2.5, 0), abs=1e-5
        )


def test_linking_takes_the_portals_settings_and_frees_its_old_partner(pair):
    a = pair[0]
    a.liminal64.portal.shape = "ELLIPSE"
    new = add("New")
    activate(new, a)
    ops.portal_link()
    assert query.partner_of(new) == a and new.liminal64.portal.shape == "ELLIPSE"
    assert list(problems()) == ["B"] and "no partner" in problems()["B"][1]
    activate(a)
    ops.portal_unlink()
    assert sorted(problems()) == ["A", "B", "New"]


def test_a_mesh_comes_back_when_it_stops_being_a_portal(scene):
    box, empty = add_box("Rect"), add("Empty")
    mesh = box.data
    activate(box, empty)
    ops.portal_link()
    assert len(box.data.polygons) == 1 and empty.instance_collection
    box.liminal64.portal.enabled = empty.liminal64.portal.enabled = False
    assert box.data == mesh and len(mesh.polygons) == 6 and box.display_type == "TEXTURED"
    assert empty.instance_collection is None and problems() == {}


def test_operators_say_what_they_need(pair):
    lamp = add("Lamp", bpy.data.lights.new("Lamp", "SUN"))
    activate(lamp)
    for operator, reason in (
        (ops.portal_link, "exactly two"),
        (ops.portal_unlink, "has a partner"),
        (ops.portal_jump, "has a partner"),
        (ops.portal_snap, "Select a portal"),
    ):
        with pytest.raises(RuntimeError, match=reason):
            operator()
    activate(lamp, pair[0])
    with pytest.raises(RuntimeError, match='"Lamp" cannot be a portal'):
        ops.portal_link()


def test_jumping_selects_the_partner(pair):
    activate(pair[0])
    ops.portal_jump()
    assert bpy.context.selected_objects == [pair[1]] and bpy.context.object == pair[1]


@pytest.mark.parametrize(
    "cursor, use_floor, centre, front",
    [
        ((1, 4, 1.5), True, (1, 4, 1.1), (0, -1, 0)),
        ((1, 4, 0.2), True, (1, 4, 1.1), (0, -1, 0)),
        ((-3.95, 1, 1.5), False, (-4, 1, 1.5), (1, 0, 0)),
        ((1, 2, 0), True, (1, 2, 0), (0, 0, 1)),
        ((1, 2, 4), True, (1, 2, 4), (0, 0, -1)),
    ],
)
def test_snapping_onto_the_face_at_the_cursor(scene, pair, cursor, use_floor, centre, front):
    add_room((0, 0, 0))
    scene.cursor.location = cursor
    pair[0].parent = place(add("Parent"), (3, 2, 1), (10, 20, 30))
    activate(pair[0])
    ops.portal_snap(use_floor=use_floor)
    matrix = pair[0].matrix_world
    assert matrix.translation[:] == pytest.approx(centre, abs=1e-4)
    assert (-matrix.col[1].xyz)[:] == pytest.approx(front, abs=1e-5)
    assert matrix.col[2].z == pytest.approx(0 if front[2] else 1, abs=1e-5)
    assert problems() == {}


def test_snapping_in_thin_air_says_so(scene, pair):
    activate(pair[0])
    scene.cursor.location = pair[1].location
    with pytest.raises(RuntimeError, match="no solid face at the 3D cursor"):
        ops.portal_snap()
    assert pair[0].location == Vector((0, 0, 1))


def test_the_effect_in_words(scene):
    a, b = add_pair(((0, 0, 0),), ((5, 0, 0), (90, 0, 0), 2), time_offset=-3)
    assert describe(a, scene.gravity) == "A traveller leaves 2x larger, 3\u00a0s earlier"
    assert describe(b, scene.gravity) == "A traveller leaves 2x smaller, 3\u00a0s later"
    a.liminal64.portal.carry_gravity, a.liminal64.portal.direction = True, "ENTRY"
    assert describe(a, scene.gravity).endswith("with gravity turned 90°, with no way back")
    assert describe(b, scene.gravity) == "Travellers only come out of this end"


@pytest.mark.parametrize(
    "scale, words", [((1, 1, 2), "stretched"), ((-1, 1, 1), "mirrored"), ((0, 0, 0), "zero")]
)
def test_a_bad_scale_is_explained(pair, scale, words):
    pair[0].scale, pair[0].rotation_euler.z = scale, radians(30)
    ((name, (severity, message)),) = problems().items()
    assert (name, severity) == ("A", "ERROR") and words in message


def test_mismatched_shapes_are_explained(pair):
    a, b = pair
    copy = a.copy()
    copy.liminal64.portal.shape = "ELLIPSE"
    a.user_remap(copy)
    bpy.data.objects.remove(a)
    assert problems()["B"][0] == "ERROR" and "differ in Shape" in problems()["B"][1]
    b.liminal64.portal.shape = "ELLIPSE"
    assert problems() == {}


def test_deleting_one_end_warns_and_undo_mends_it(pair):
    activate(pair[1])
    bpy.ops.ed.undo_push()
    bpy.ops.object.delete()
    bpy.ops.ed.undo_push()
    assert problems()["A"][0] == "WARNING" and not query.can_enter(pair[0])
    bpy.ops.ed.undo()
    assert problems() == {} and query.can_enter(bpy.data.objects["A"])
    bpy.ops.ed.redo()
    assert list(problems()) == ["A"]


@pytest.mark.parametrize("linked", [False, True])
def test_duplicating_one_end_makes_no_third_wheel(pair, linked):
    a, b = pair
    activate(a)
    bpy.ops.object.duplicate(linked=linked)
    copy = bpy.context.object
    copy.liminal64.portal.width = 5
    assert query.partner_of(a) == b and query.partner_of(copy) is None
    assert list(problems()) == ["A.001"]
    assert a.dimensions.x == b.dimensions.x == pytest.approx(1.2)


def test_duplicating_both_makes_a_pair_of_its_own(pair):
    activate(*pair)
    bpy.ops.object.duplicate()
    c, d = bpy.context.selected_objects
    c.liminal64.portal.height = 1
    assert query.partner_of(c) == d and query.partner_of(pair[0]) == pair[1]
    assert (d.liminal64.portal.height, problems()) == (1, {})
    assert pair[1].liminal64.portal.height == pytest.approx(2.2)


@pytest.mark.parametrize("link", [False, True])
def test_a_pair_from_another_file_stays_a_pair(scene, pair, tmp_path, link):
    path = str(tmp_path / "pair.blend")
    bpy.data.libraries.write(path, set(pair))
    with bpy.data.libraries.load(path, link=link) as (_, wanted):
        wanted.objects = ["A", "B"]
    for obj in wanted.objects:
        scene.collection.objects.link(obj)
    assert problems() == {}
    assert query.partner_of(wanted.objects[0]) == wanted.objects[1]
    assert query.partner_of(pair[0]) == pair[1]


def test_an_idle_scene_is_not_written_to(pair):
    layer = bpy.context.view_layer
    add("Newcomer")
    layer.update()
    updates = []
    bpy.app.handlers.depsgraph_update_post.append(lambda _, graph: updates.extend(graph.updates))
    try:
        layer.update()
    finally:
        bpy.app.handlers.depsgraph_update_post.pop()
    assert updates == []


def test_a_pair_outlasts_disabling_the_add_on(pair):
    bpy.ops.preferences.addon_disable(module=MODULE)
    bpy.ops.preferences.addon_enable(module=MODULE)
    assert query.partner_of(pair[0]) == pair[1]


def test_a_portal_turned_off_in_edit_mode_gets_its_mesh_back_on_leaving(scene):
    door = add_box("Door")
    mesh = door.data
    door.liminal64.portal.enabled = True
    bpy.context.view_layer.objects.active = door
    bpy.ops.object.mode_set(mode="EDIT")
    door.liminal64.portal.enabled = False
    bpy.ops.object.mode_set(mode="OBJECT")
    bpy.context.view_layer.update()
    assert door.data == mesh and door.display_type == "TEXTURED"


@pytest.mark.parametrize(("deleted", "left"), [(2, 0), (1, 2)])
def test_a_pair_leaves_the_file_once_both_ends_are_deleted(scene, tmp_path, deleted, left):
    bpy.ops.liminal64.portal_pair_add()
    for obj in scene.objects[:deleted]:
        scene.collection.objects.unlink(obj)
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "level.blend"))
    bpy.ops.wm.open_mainfile(filepath=str(tmp_path / "level.blend"))
    assert len(bpy.data.objects) == left
