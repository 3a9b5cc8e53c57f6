"""What is solid, and rays against Blender's own."""

from itertools import pairwise

import bpy
import numpy as np
import pytest
from mathutils import Vector
from mathutils.bvhtree import BVHTree
from numpy.testing import assert_allclose

from liminal64.exporters.compile.physics.trees import build_tree
from support.build import add, add_box, add_camera
from support.corpus import open_corpus
from support.game import prepare
from support.physics import (
    add_body,
    add_floor,
    add_mesh,
    add_player,
    key,
    order,
    passive,
    play,
    walk,
)

pytestmark = pytest.mark.usefixtures("scene")


def assert_rays_agree(scene, origins, directions, length, tolerance):
    for step, (origin, direction) in enumerate(zip(origins, directions, strict=True)):
        order(1 + step // 8, "ray none", *origin, *direction, length)
    rays = play(1 + len(origins) // 8).events("ray")
    depsgraph = bpy.context.evaluated_depsgraph_get()
    hits = wrong = 0
    for origin, direction, ray in zip(origins, directions, rays, strict=True):
        direction = Vector(direction).normalized()
        hit, point, _, _, obj, matrix = scene.ray_cast(
            depsgraph, origin, direction, distance=length
        )
        hits += hit
        if not hit or ray[1] == "none":
            wrong += hit != (ray[1] != "none")
            continue
        *found, distance = ray[-7:]
        # The scene's own normal is askew under shear before Blender 5.
        inverse = matrix.inverted()
        start, way = inverse @ Vector(origin), inverse.to_3x3() @ direction
        normal = (inverse.to_3x3().transposed() @ obj.ray_cast(start, way)[2]).normalized()
        facing = -np.sign(normal.dot(direction)) * np.array(normal)
        wrong += not (
            np.allclose(found[:3], point, atol=tolerance)
            and np.allclose(found[3:], facing, atol=0.05)
            and abs(distance - (point - Vector(origin)).length) < tolerance
        )
    assert hits > len(origins) / 4
    return wrong


@pytest.mark.quick
def test_rays_meet_mirrored_sheared_and_shared_meshes_where_blender_does(scene):
    bpy.ops.mesh.primitive_monkey_add()
    monkey = bpy.context.object
    bpy.ops.object.modifier_add(type="TRIANGULATE")
    bpy.ops.object.modifier_apply(modifier="Triangulate")
    add("Mirrored", monkey.data, location=(2, 0, 0), scale=(-1, 1, 1), rotation_euler=(1, 2, 3))
    parent = add("Parent", scale=(3, 1, 1), location=(0, 2, 0))
    add("Sheared", monkey.data, parent=parent, rotation_euler=(0, 0, 0.785))
    rng = np.random.default_rng(2)
    origins = rng.uniform(-4, 4, (300, 3))
    targets = rng.uniform(-0.7, 0.7, (300, 3)) + [(0, 0, 0), (2, 0, 0), (0, 2, 0)] * 100
    assert assert_rays_agree(scene, origins, targets - origins, 7, 2e-3) == 0


def test_rays_agree_on_a_real_level():
    open_corpus("dungeon/scene.blend")
    scene = bpy.context.scene
    meshes = [obj for obj in scene.objects if obj.type == "MESH"]
    corners = np.array([obj.matrix_world @ Vector(c) for obj in meshes for c in obj.bound_box])
    rng = np.random.default_rng(3)
    origins = rng.uniform(corners.min(0), corners.max(0), (400, 3))
    assert assert_rays_agree(scene, origins, rng.normal(size=(400, 3)), 50, 0.02) <= 4


def test_rays_meet_bodies_and_the_player_and_can_ignore_one():
    add_floor()
    add_body("Box", (0, 0, 0.5), asleep=True)
    add_body("Ball", (3, 0, 0.5), "SPHERE", asleep=True)
    add_player((6, 0, 0))
    for ignored, x in (("none", -3), ("Box", -3), ("none", 0), ("none", 3)):
        order(1, "ray", ignored, x, 0, 0.5, 2, 0, 0, 20)
    order(1, "ray none", 6, 0, 5, 0, 0, -1, 20)
    order(1, "ray none", -3, 0, 0.5, 1, 0, 0, 2)
    order(1, "ray none", -3, 0, 0.5, 0, 0, 0, 20)
    rays = play(1).events("ray")
    assert [ray[1] for ray in rays] == ["Box", "Ball", "Ball", "Player", "Player", "none", "none"]
    assert_allclose([ray[-1] for ray in rays[:5]], (2.5, 5.5, 2.5, 2.7, 3.2), atol=1e-3)


def test_a_ray_finds_scenery_where_the_game_has_just_put_it():
    add_box("Door")
    order(5, "place Door", 0, 0, 3)
    for step in (5, 100):
        order(step, "ray none", 0, 0, 9, 0, 0, -1, 20)
    order(101, "show Door", 0)
    order(101, "ray none", 0, 0, 9, 0, 0, -1, 20)
    assert [ray[-1] for ray in play(101).events("ray")] == [5.5, 5.5, "none"]


@pytest.mark.parametrize(
    ("collision", "hidden", "solid"),
    [("AUTO", False, True), ("AUTO", True, False), ("ALWAYS", True, True), ("NONE", False, False)],
)
def test_the_collision_setting(collision, hidden, solid):
    add_floor(hide_render=hidden).liminal64.physics.collision = collision
    add_body("Box", (0, 0, 1))
    assert (play(60).position("Box")[-1][2] > 0) == solid


def test_a_passive_body_that_is_never_shown_is_solid_as_in_blender():
    passive(add_floor(4, hide_render=True))
    bridge = passive(add_floor(4, location=(9, 0, 0)))
    key(bridge, "hide_render", {1: True, 100: False})
    add_body("Held", (0, 0, 1))
    add_body("Early", (9, 0, 1))
    run = play(60)
    assert run.position("Held")[-1][2] > 0 > run.position("Early")[-1][2]


@pytest.mark.parametrize("call", ["show Floor 0", "destroy Floor", "place Floor 50 0 0"])
def test_a_sleeper_falls_when_its_floor_goes(call):
    add_floor()
    add_body("Box", (0, 0, 0.5))
    order(60, call)
    run = play(120)
    assert run.asleep("Box")[59] and run.position("Box")[-1][2] < -3


def test_a_sky_that_follows_the_camera_is_not_solid():
    add_camera()
    sky = add_box("Sky", (4, 4, 4))
    sky.liminal64.constraints.add().type = "COPY_CAMERA"
    add_body("Box", (0, -5, 0))
    assert play(90).position("Box")[-1][2] < -5


@pytest.mark.parametrize("scale", [(-1, 1, 1), (1, 1, -1), (-2, -2, -2)])
def test_a_mirrored_block_holds_a_body_on_its_outside(scale):
    add_box("Block", (4, 4, 1), scale=scale)
    add_body("Box", (0, 0, 3))
    assert_allclose(play(120).position("Box")[-1][2], 0.5 + abs(scale[2]) / 2, atol=0.02)


@pytest.mark.parametrize(("size", "offset"), [(2000, 0), (20, 10_000)])
def test_a_vast_or_distant_floor_holds(size, offset):
    add_floor(size, location=(offset, 0, 0))
    add_body("Box", (offset + 3, 1, 2), rotation=(0.3, 0.2, 0))
    add_player((offset, 0, 0))
    run = play(240)
    assert_allclose(run.position("Box")[-1][2], 0.5, atol=0.02)
    assert_allclose(run.position("Player")[-1], (offset, 0, 0), atol=0.01)


def test_triangles_with_no_area_on_the_grid_are_dropped():
    points = [(0, 0, 0), (100, 0, 0), (0, 100, 30)]
    points += [(1, 1, 1), (2.3, 3.6, 1.13), (3.6, 6.2, 1.26)]  # in line
    points += [(5, 5, 5), (5.0001, 5, 5), (5, 5.0001, 5)]
    tree = build_tree(np.array(points), np.arange(9).reshape(3, 3))
    kept = tree.points[tree.faces] * tree.step + tree.origin
    assert_allclose(kept, [points[:3]], atol=2e-3)

    add_mesh("Line", points[3:6], [(0, 1, 2)])
    add_body("Box", (2.3, 3.6, 2))
    assert play(60).position("Box")[-1][2] < -2


def messages(severity):
    return prepare().messages(severity)


@pytest.mark.quick
def test_only_a_shape_that_changes_is_warned_of():
    add_camera()
    for name in ("cube", "uv_sphere", "ico_sphere", "cone"):
        getattr(bpy.ops.mesh, f"primitive_{name}_add")()
        bpy.ops.rigidbody.object_add()
    add_body("Pill", (0, 0, 0), "CAPSULE")
    warned = [message.split('"')[1] for message in messages("WARNING") if "will move" in message]
    assert sorted(warned) == ["Cone", "Pill"]


def test_two_players_are_refused_by_name():
    add_player()
    add("Twin").liminal64.player.enabled = True
    (message,) = messages("ERROR")
    assert '"Player"' in message and '"Twin"' in message


def test_too_many_bodies_are_refused():
    first = add_body("Box", (0, 0, 0))
    for _ in range(256):
        bpy.context.scene.collection.objects.link(first.copy())
    assert any("257 dynamic rigid bodies" in message for message in messages("ERROR"))


@pytest.mark.parametrize("file", ["dungeon/scene.blend", "floatland/platformer.blend"])
def test_nothing_goes_through_a_real_level(file):
    open_corpus(file)
    depsgraph = bpy.context.evaluated_depsgraph_get()
    points, faces = [], []
    for obj in (obj for obj in depsgraph.objects if obj.type == "MESH" and not obj.hide_render):
        mesh = obj.to_mesh()
        faces += [[len(points) + at for at in face.vertices] for face in mesh.loop_triangles]
        points += [obj.matrix_world @ vertex.co for vertex in mesh.vertices]
    level = BVHTree.FromPolygons(points, faces)

    rng = np.random.default_rng(4)
    spots = (np.add(points[at], (0, 0, 2)) for at in rng.integers(len(points), size=500))
    *spots, start = [spot for spot in spots if level.find_nearest(spot)[3] > 1.2][:13]
    for number, spot in enumerate(spots):
        add_body(f"Body{number}", spot, ("BOX", "SPHERE")[number % 2], rng.uniform(0.3, 1.2))
        order(120, f"velocity Body{number}", *rng.normal(0, 2 + number, 3))
    add_player(start - (0, 0, 1))
    run = play(*(f"{walk(30, 1, rng.uniform(-1, 1))} {word}" for word in ["a", "wait"] * 6))
    for path in (run.eye[:, :3, 3], *(run.position(f"Body{n}") for n in range(12))):
        for before, after in pairwise(map(Vector, path)):
            way = after - before
            if 0 < way.length < 5:  # further than that, the player has started again
                assert level.ray_cast(before, way.normalized(), way.length)[0] is None
