"""Compares an export with what Blender hands to a render engine."""

import bpy
import numpy as np
from mathutils.bvhtree import BVHTree

from support.build import add, add_camera
from support.game import prepare
from support.scene_file import SceneFile


def exported():
    return SceneFile(prepare().checked().scene)


def _triangles_of(instance):
    mesh, world = instance.object.data, np.array(instance.matrix_world)
    points = np.array([vertex.co for vertex in mesh.vertices]).reshape(-1, 3)
    corners = np.array([triangle.vertices for triangle in mesh.loop_triangles], int).reshape(-1, 3)
    placed = points[corners] @ world[:3, :3].T + world[:3, 3]
    return placed[:, ::-1] if np.linalg.det(world) < 0 else placed


def rendered():
    """Return the world-space triangles of a render, anticlockwise from their fronts."""
    found = [np.zeros((0, 3, 3))]

    class Witness(bpy.types.RenderEngine):
        bl_idname = bl_label = "WITNESS"

        def render(self, depsgraph):
            for instance in depsgraph.object_instances:
                if instance.show_self and instance.object.type == "MESH":
                    found.append(_triangles_of(instance))

    scene = bpy.context.scene
    if not scene.camera:
        add_camera()
    engine = scene.render.engine
    bpy.utils.register_class(Witness)
    try:
        scene.render.engine = "WITNESS"
        bpy.ops.render.render()
    finally:
        scene.render.engine = engine
        bpy.utils.unregister_class(Witness)
    return np.concatenate(found)


def normals(triangles):
    """Each is twice as long as its triangle's area."""
    return np.cross(triangles[:, 1] - triangles[:, 0], triangles[:, 2] - triangles[:, 0])


def _assert_lies_on(triangles, surface, tolerance):
    tree = BVHTree.FromPolygons(
        surface.reshape(-1, 3).tolist(), np.arange(3 * len(surface)).reshape(-1, 3).tolist()
    )
    for triangle, normal in zip(triangles, normals(triangles), strict=True):
        assert all(tree.find_nearest(corner)[3] <= tolerance for corner in triangle), triangle
        longest = np.linalg.norm(triangle - triangle[[1, 2, 0]], axis=1).max()
        if (size := np.linalg.norm(normal)) > 10 * tolerance * longest:
            near = tree.find_nearest_range(triangle.mean(axis=0), 2 * tolerance)
            assert any(hit[1].dot(normal / size) > 0.9 for hit in near), triangle


def assert_same_surface(actual, expected, tolerance=1e-3):
    """The two cover the same points, facing the same way, however each is cut into triangles."""
    assert len(actual) >= len(expected) * 0.95 > 0
    middle = expected.mean(axis=(0, 1))  # the tree has only single precision
    _assert_lies_on(actual - middle, expected - middle, tolerance)
    _assert_lies_on(expected - middle, actual - middle, tolerance)
    areas = [np.linalg.norm(normals(each), axis=1).sum() for each in (actual, expected)]
    assert np.isclose(*areas, rtol=0.01)


def assert_exports_as_rendered(tolerance=1e-3):
    file = exported()
    assert_same_surface(file.triangles(), rendered(), tolerance)
    return file


def collection(name, *objects, parent=None):
    """Move `objects` to a new collection. Without a `parent`, it is in no scene."""
    group = bpy.data.collections.new(name)
    for obj in objects:
        for user in obj.users_collection:
            user.objects.unlink(obj)
        group.objects.link(obj)
    if parent:
        parent.children.link(group)
    return group


def add_instance(name, group, **attributes):
    return add(name, instance_type="COLLECTION", instance_collection=group, **attributes)


def add_mesh(name, points, faces=(), edges=(), **attributes):
    mesh = bpy.data.meshes.new(name)
    mesh.from_pydata(points, edges, faces)
    return add(name, mesh, **attributes)


def add_grid(name, side, size=10.0, smooth=True, seed=0, **attributes):
    """A bumpy square of 2 * side * side triangles."""
    x, y = np.meshgrid(*[np.linspace(-size / 2, size / 2, side + 1)] * 2)
    z = np.random.default_rng(seed).random(x.shape) * size / side / 2
    first = (np.arange(side)[:, None] * (side + 1) + np.arange(side)).reshape(-1, 1)
    faces = first + np.array([0, 1, side + 2, side + 1])
    obj = add_mesh(name, np.dstack([x, y, z]).reshape(-1, 3).tolist(), faces.tolist(), **attributes)
    if smooth:
        obj.data.shade_smooth()
    return obj


def scatter(owner, source):
    """Instance `source` on the owner's points: an object, or a cube of the nodes' own for None."""
    tree = bpy.data.node_groups.new("Scatter", "GeometryNodeTree")
    for way in ("INPUT", "OUTPUT"):
        tree.interface.new_socket("Geometry", in_out=way, socket_type="NodeSocketGeometry")
    new, link = tree.nodes.new, tree.links.new
    copies = new("GeometryNodeInstanceOnPoints")
    if source:
        shape = new("GeometryNodeObjectInfo")
        shape.inputs["Object"].default_value = source
        shape.inputs["As Instance"].default_value = True
    else:
        shape = new("GeometryNodeMeshCube")
    link(new("NodeGroupInput").outputs[0], copies.inputs["Points"])
    link(shape.outputs["Geometry" if source else "Mesh"], copies.inputs["Instance"])
    link(copies.outputs[0], new("NodeGroupOutput").inputs[0])
    owner.modifiers.new("Scatter", "NODES").node_group = tree
    return copies


def add_rigged_box(name="Arm"):
    """A box that one bone bends. Returns the box and the bone's armature."""
    rig = add(f"{name} Rig", bpy.data.armatures.new(name))
    bpy.context.view_layer.objects.active = rig
    bpy.ops.object.mode_set(mode="EDIT")
    rig.data.edit_bones.new("Bone").tail = (0, 0, 1)
    bpy.ops.object.mode_set(mode="OBJECT")
    bpy.ops.mesh.primitive_cube_add()
    box = bpy.context.object
    box.name = name
    box.vertex_groups.new(name="Bone").add([1, 3, 5, 7], 1, "REPLACE")
    box.modifiers.new("Armature", "ARMATURE").object = rig
    rig.pose.bones["Bone"].location = (0.5, 0.25, 0)
    return box, rig


def switch(body, box, values):
    """Key a box of the Rigid Body panel, by frame."""
    for frame, value in values.items():
        setattr(body.rigid_body, box, value)
        body.keyframe_insert(f"rigid_body.{box}", frame=frame)
