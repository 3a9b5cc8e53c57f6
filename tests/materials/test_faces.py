"""Faces are lit from the side that is seen, posters show, and blended faces keep their order."""

import math

import bmesh
import bpy
import numpy as np
import pytest
from material_support import Nodes, card, matte

from liminal64.exporters.format.materials import MaterialFlag
from support import buildings
from support.build import activate, add, add_box, add_camera, glow
from support.cycles import assert_as_in_cycles, render, use_cycles
from support.game import picture, play, prepare, require
from support.physics import add_player, key

pytestmark = pytest.mark.usefixtures("scene")
on_both = pytest.mark.parametrize("on", ["desktop", "ares"])
RED, GREEN, BLUE = np.identity(3)


def lamp(kind, energy, **attributes):
    light = add("Lamp", bpy.data.lights.new("Lamp", kind), **attributes)
    light.data.energy = energy
    return light


def sun_from_the_camera():
    add_camera((0, -8, 0), lens=36)
    lamp("SUN", 2, rotation_euler=(math.pi / 2, 0, 0))


def flip(obj, faces=slice(None)):
    for face in obj.data.polygons[faces]:
        face.flip()
    return obj


@on_both
@pytest.mark.parametrize("lid", [True, False], ids=["closed", "open"])
def test_a_cube_as_a_room_is_lit_as_if_its_faces_were_turned_in(lid, on):
    room = add_box("Room", (8, 8, 8), matte())
    if not lid:
        shape = bmesh.new()
        shape.from_mesh(room.data)
        shape.faces.remove(max(shape.faces, key=lambda face: face.normal.z))
        shape.to_mesh(room.data)
    lamp("POINT", 300, location=(0, 0, 0))
    add_camera((-2, -3, 0), (1, 4, -1), lens=24)
    found = picture(on=on).astype(float)
    assert np.abs(found - picture(on=on, contents=turned_in(room))).mean() < 1.5
    assert found.mean() > 100 and np.abs(found - render(8)).mean() < 12


def test_such_a_room_is_baked_on_its_inside():
    room = add_box("Room", (8, 8, 8), matte())
    lamp("POINT", 300)
    add_camera((-2, -3, 0), (1, 4, -1), lens=24)
    activate(room)
    corners = [face.vertices[:] for face in room.data.polygons]
    bpy.ops.liminal64.lighting_bake()
    assert picture().min() > 60 and [face.vertices[:] for face in room.data.polygons] == corners


def turned_in(room):
    flip(room)
    return prepare().checked()


@on_both
@pytest.mark.parametrize("mirror", [1, -1])
def test_faces_that_look_away_are_lit(mirror, on):
    sun_from_the_camera()
    flip(card(matte(), location=(-2.5 - mirror, 0, -1), scale=(2 * mirror, 1, 2)))
    flip(add_box("Inside out", material=matte(), location=(0, 0, 0), scale=(mirror, 1, 1)))
    flip(add_box("One wrong", (1.5, 0.01, 1.5), matte(), location=(2.5, 0, 0)), slice(3, 4))
    assert_as_in_cycles(on, within=10)


@on_both
def test_a_card_that_turns_is_lit_on_each_side_by_its_own_lamp(scene, on):
    sun_from_the_camera()
    lamp("SUN", 2, rotation_euler=(-math.pi / 2, 0, 0)).data.color = BLUE
    turning = card(matte(), location=(0, 0, -1), scale=(2, 1, 2))
    key(turning, "rotation_euler", {1: (0, 0, 0), 13: (0, 0, math.pi)})
    assert_as_in_cycles(on, within=10)
    scene.frame_set(20)
    assert_as_in_cycles(on, within=10, steps=45)


def test_only_what_may_show_both_sides_is_stored_twice():
    add_player()
    lamp("SUN", 2)
    bpy.ops.mesh.primitive_grid_add(x_subdivisions=20, y_subdivisions=20, size=20)
    for vertex in bpy.context.object.data.vertices:
        vertex.co.z = 0.3 * math.sin(vertex.co.x) * math.cos(vertex.co.y)
    bpy.ops.mesh.primitive_monkey_add(location=(0, 6, 1.5))
    bpy.ops.mesh.primitive_cube_add(location=(2, 6, 1))
    two_sided = len(prepare().checked().scene)
    for obj in bpy.data.objects:
        if obj.type == "MESH":
            obj.data.materials.append(bpy.data.materials.new("Culled"))
            obj.data.materials[0].use_backface_culling = True
    assert two_sided < 1.1 * len(prepare().checked().scene)


GAPS = (0.001, 0.002, 0.005, 0.01, 0.02)


def gallery(kind, eye):
    """A 30 m wall on a 200 m floor, with a poster at each of the gaps."""
    add_box("Floor", (200, 200, 1), glow(GREEN / 4), location=(0, 0, -0.5))
    card(glow(BLUE), name="Back", location=(-15, 0, 0), scale=(30, 1, 6))
    red, posters = glow(RED), []
    for index, gap in enumerate(GAPS):
        x = 1.5 * index - 3.6
        if kind == "boxes":
            posters.append(add_box("Poster", (1.2, gap, 2), red, location=(x + 0.6, -gap / 2, 2)))
        else:
            posters.append(card(red, name="Poster", location=(x, -gap, 1), scale=(1.2, 1, 2)))
    if kind == "facing the wall":
        for poster in posters:
            flip(poster)
    if kind == "stickers":
        yellow = glow(RED + GREEN)
        for poster in posters:
            place = np.add(poster.location, (0.3, -0.001, 0.5))
            card(yellow, name="Sticker", location=place, scale=(0.7, 1, 1))
    if kind == "joined":
        with bpy.context.temp_override(
            active_object=bpy.data.objects["Back"],
            selected_editable_objects=[bpy.data.objects["Back"], *posters],
        ):
            bpy.ops.object.join()
    add_camera(eye, (0, 0, 2), lens=30)


@on_both
@pytest.mark.parametrize("kind", ["planes", "boxes", "facing the wall", "stickers", "joined"])
def test_posters_show_on_their_wall(kind, on):
    gallery(kind, (7.07, -7.07, 1.6))
    assert_as_in_cycles(on)


@on_both
@pytest.mark.parametrize(
    "eye", [(0.5, -1.5, 1.6), (0, -25, 1.6), (12, -3, 1.6), (-7, 7, 1.6)], ids=str
)
def test_posters_from_near_far_aside_and_behind(eye, on):
    gallery("planes", eye)
    assert_as_in_cycles(on)


@on_both
@pytest.mark.parametrize("kind", ["PERSP", "ORTHO"])
def test_a_rug_shows_and_stays_under_what_stands_on_it(kind, on):
    add_box("Floor", (60, 60, 1), glow(BLUE), location=(0, 0, -0.5))
    card(glow(RED), location=(-2, 3, 0.002), scale=(4, 1, 6), rotation_euler=(math.pi / 2, 0, 0))
    add_box("Crate", material=glow(GREEN), location=(0, 0, 0.5))
    add_camera((3, -9, 3), lens=36, type=kind, ortho_scale=10)
    assert_as_in_cycles(on)


def has_decals():
    flags = prepare().compiled.sections["MATL"]["flags"]
    return (flags & (MaterialFlag.LAYER_1 | MaterialFlag.LAYER_2)).any()


@pytest.mark.parametrize(("thickness", "gap"), [(0.2, 0), (0.1, 0), (0.1, 0.01), (0.1, -0.1)])
def test_the_walls_of_a_kit_are_no_decals_where_they_meet(thickness, gap):
    buildings.build(2, buildings.Style(thickness=thickness, gap=gap))
    add_camera((1, 1, 1.5))
    assert not has_decals()
    card(glow(RED), location=(1, thickness / 2 + 0.005, 1))
    assert has_decals()


@pytest.mark.parametrize("thickness", [0.001, 0.1])
@pytest.mark.parametrize(
    ("place", "turn"), [((5.7, 0.002, 0), 0), ((1, 3, 0), math.pi / 2)], ids=["in line", "a T"]
)
def test_nor_are_two_thin_walls_that_overlap(thickness, place, turn):
    add_box("Wall", (6, thickness, 3))
    add_box("Other", (6, thickness, 3), location=place, rotation_euler=(0, 0, turn))
    add_camera((1, -5, 1))
    assert not has_decals()


def least_shown(on):
    """Walk along the wall, and return the least share of the posters that shows."""
    scene = bpy.context.scene
    scene.frame_end, scene.render.fps = 12, 60
    places = [(7 + 0.7 * n, -7 - 0.4 * n, 1.6) for n in range(8)]
    key(scene.camera, "location", dict(enumerate(places, 3)))
    shares = []
    for frame, drawn in enumerate(play(9, on=on, pictures=range(2, 10)).frames, 3):
        scene.frame_set(frame)
        shares.append((drawn.picture[..., 0] > 128).sum() / (render(1)[..., 0] > 128).sum())
    return min(shares)


@on_both
def test_the_desktop_hides_no_fight_that_the_console_has(on):
    """A poster that only arrives on the wall is not known for one."""
    gallery("planes", (7, -7, 1.6))
    assert least_shown(on) > 0.96
    for poster in (obj for obj in bpy.data.objects if obj.name.startswith("Poster")):
        key(poster, "delta_location", {1: (0, -3, 0), 2: (0, 0, 0)})
    assert least_shown(on) < 0.85


def assert_nearest_prevails(on):
    """The console mixes other values than Cycles, so only the strongest channel is compared."""
    require(on)
    use_cycles()
    found, expected = picture(on=on), render(32)
    ranked = np.sort(expected, axis=2)
    is_clear = (ranked[..., 1] > 40) & (ranked[..., 2] - ranked[..., 1] > 50)
    assert is_clear.sum() > 1000
    assert (found.argmax(axis=2) != expected.argmax(axis=2))[is_clear].mean() < 0.05


def painted(obj, colors):
    """Give the faces of a mesh with one blended material a colour each."""
    n = Nodes()
    color = n.Emission(n.Attribute(attribute_name="Paint"))
    obj.data.materials.append(n.show(n.MixShader(0.7, n.BsdfTransparent(), color)))
    data = obj.data.attributes.new("Paint", "FLOAT_VECTOR", "FACE").data
    data.foreach_set("vector", np.ravel(colors))


EYES = pytest.mark.parametrize(
    ("eye", "on"),
    [((2, -5, 2), "desktop"), ((-4, 3, -1), "desktop"), ((-4, 3, -1), "ares")],
    ids=str,
)


@EYES
def test_a_glass_box(eye, on):
    box = add_box("Box", (3, 1, 2))
    painted(box, [(RED, GREEN, BLUE)[(i // 2 + i) % 3] for i in range(6)])
    add_camera(eye, lens=36)
    assert_nearest_prevails(on)


@EYES
@pytest.mark.parametrize("kind", ["crossed", "parallel"])
def test_leaves_of_one_mesh(kind, eye, on):
    points = []
    for index in range(3):
        angle, shift = (index * math.pi / 3, 0) if kind == "crossed" else (0, 0.3 * index)
        x, y = 1.5 * math.cos(angle), 1.5 * math.sin(angle)
        points += [(s * x, s * y + shift, z) for s, z in ((-1, -1), (1, -1), (1, 1), (-1, 1))]
    mesh = bpy.data.meshes.new("Leaves")
    mesh.from_pydata(points, [], np.arange(12).reshape(3, 4).tolist())
    painted(add("Leaves", mesh), [RED, GREEN, BLUE])
    add_camera(eye, lens=36)
    assert_nearest_prevails(on)
