"""The mesh of a portal: an outline to click in the viewport, and a Ray Portal for Cycles.

Drivers tie the material to the partner's transform, so a render needs neither handlers nor the
add-on. A mesh object holds the surface itself, and an empty shows it as a collection instance.
"""

from typing import Any, TypeVar, cast

import bpy
import numpy as np
from bpy.types import ID, Depsgraph, Driver, Material, Mesh, NodeSocket, NodeTree, Object, Scene

from ..library import is_local
from ..writing import assign
from . import geometry
from .query import can_enter, is_portal

_MARK = "liminal64_portal"
_LIFT = 5e-4  # how far the surface floats in front of the portal's plane, clear of a wall in it
_NAME = "Portal Surface"
_Block = TypeVar("_Block", bound=ID)


def _own(block: ID | None) -> bool:
    return block is not None and _MARK in block  # type: ignore[operator]


def _is_private(block: ID | None) -> bool:
    """Say whether `block` is a part of one surface alone, and can be changed for good."""
    return _own(block) and block.users <= 1 and is_local(block)


def _marked(block: _Block) -> _Block:
    block[_MARK] = True
    return block


def is_surface(obj: Object) -> bool:
    return _own(obj.data)


def is_surface_material(material: Material) -> bool:
    return _own(material)


def _is_left_over(obj: Object) -> bool:
    """Whether `obj` still has a surface, since it stopped being a portal in Edit Mode."""
    settings = obj.liminal64.portal
    return not settings.enabled and is_surface(obj) and settings.is_property_set("enabled")


def new_mesh() -> Mesh:
    return _marked(bpy.data.meshes.new(_NAME))


def refresh(obj: Object) -> None:
    """Make the surface of `obj` agree with its settings, writing only what differs."""
    if obj.library or obj.mode != "OBJECT":
        return
    if not is_portal(obj):
        _take_away(obj)
    elif holder := _holder(obj):
        mesh = cast(Mesh, holder.data)
        _shape(mesh, obj)
        _aim(_material(mesh).node_tree, obj)


def refresh_all() -> None:
    for obj in [obj for obj in bpy.data.objects if is_portal(obj)]:
        refresh(obj)


def _objects_in(scene: Scene, depsgraph: Depsgraph) -> set[Object]:
    """The graph leaves out what is hidden, and the scene what it only instances."""
    return {*scene.objects, *(each.original for each in depsgraph.ids if isinstance(each, Object))}


def after_edit(scene: Scene, depsgraph: Depsgraph) -> None:
    """Refresh the surfaces that an edit may have touched, as a deletion or a duplicate does."""
    reshaped = [
        update.id.original
        for update in depsgraph.updates
        if update.is_updated_geometry and isinstance(update.id, Object)
    ]
    is_regrouped = depsgraph.id_type_updated("COLLECTION")
    touched = _objects_in(scene, depsgraph) if is_regrouped else reshaped
    for obj in [*filter(is_portal, touched), *filter(_is_left_over, reshaped)]:
        refresh(obj)


def _holder(obj: Object) -> Object | None:
    """Return the object whose mesh is the surface of `obj` alone, or None if it can have none."""
    if obj.type == "MESH":
        if not _own(obj.data) and obj.data.vertices:
            assign(obj.liminal64.portal, original_mesh=obj.data)
        holder = obj
    elif obj.type == "EMPTY" and (_own(obj.instance_collection) or not obj.instance_collection):
        collection = obj.instance_collection
        if not _is_private(collection) or not collection.objects:
            collection = _marked(bpy.data.collections.new(f".{_NAME}"))
            collection.objects.link(bpy.data.objects.new(f".{_NAME}", new_mesh()))
            assign(obj, instance_type="COLLECTION", instance_collection=collection)
        holder = collection.objects[0]
    else:
        return None
    if not _is_private(holder.data):
        assign(holder, data=new_mesh())
    if not holder.data.vertices:
        for each in {obj, holder}:
            assign(each, display_type="WIRE", visible_shadow=False)
    return holder


def _take_away(obj: Object) -> None:
    settings = obj.liminal64.portal
    if _own(obj.data):
        assign(obj, data=settings.original_mesh or bpy.data.meshes.new(obj.name))
        settings.original_mesh = None
    elif _own(obj.instance_collection):
        assign(obj, instance_collection=None, instance_type="NONE")
    else:
        return
    assign(obj, display_type="TEXTURED", visible_shadow=True)


def _shape(mesh: Mesh, obj: Object) -> None:
    settings = obj.liminal64.portal
    corners = geometry.outline(settings.shape == "ELLIPSE")[:, :3]
    corners = corners * (settings.width / 2, 0, settings.height / 2) - (0, _LIFT, 0)
    held = np.empty(len(mesh.vertices) * 3, dtype=np.float32)
    mesh.vertices.foreach_get("co", held)
    if len(mesh.polygons) != 1 or not np.array_equal(held, corners.astype(np.float32).ravel()):
        mesh.clear_geometry()
        mesh.from_pydata(corners.tolist(), [], [range(len(corners))])


def _material(mesh: Mesh) -> Material:
    material = mesh.materials[0] if mesh.materials else None
    if not _is_private(material) or not _is_whole(material.node_tree):
        material = _marked(bpy.data.materials.new(f".{_NAME}"))
        if material.node_tree is None:
            material.use_nodes = True
        _build(material.node_tree)
        mesh.materials.clear()
        mesh.materials.append(material)
    return material


def _is_whole(tree: NodeTree | None) -> bool:
    return bool(tree and tree.animation_data and "Closed" in tree.nodes)


def _build(tree: NodeTree) -> None:
    """Send each ray that meets the front from the portal's own space into its partner's."""
    tree.nodes.clear()

    def node(kind: str, *inputs: object, **settings: object) -> bpy.types.NodeOutputs:
        new = tree.nodes.new(f"ShaderNode{kind}")
        assign(new, location=(200 * len(tree.nodes), 0), **settings)
        for socket, value in zip(new.inputs, inputs, strict=False):
            if isinstance(value, NodeSocket):
                tree.links.new(value, socket)
            else:
                socket.default_value = value
        return new.outputs

    def to_partner(vector: NodeSocket, kind: str) -> NodeSocket:
        result = node("Mapping", vector, vector_type=kind)[0]
        sockets = {socket.identifier: socket for socket in result.node.inputs}
        for index, axis in enumerate("XYZ"):
            if kind == "POINT":
                _drive(sockets["Location"], index, "TRANSFORMS", transform_type=f"LOC_{axis}")
            turn = {"transform_type": f"ROT_{axis}", "rotation_mode": "XYZ"}
            _drive(sockets["Rotation"], index, "TRANSFORMS", **turn)
            _drive(sockets["Scale"], index, "TRANSFORMS", transform_type="SCALE_AVG")
        return result

    hit = node("NewGeometry")
    # The half turn would put the ray behind the exit, so it starts just ahead of that surface.
    start = node("VectorMath", node("TexCoord")["Object"], (-1, 1.5, 1), operation="MULTIPLY")[0]
    back = node("VectorTransform", hit["Incoming"], convert_from="WORLD", convert_to="OBJECT")[0]
    onward = node("VectorMath", back, (1, 1, -1), operation="MULTIPLY")[0]
    start, onward = to_partner(start, "POINT"), to_partner(onward, "VECTOR")
    portal = node("BsdfRayPortal", (1, 1, 1, 1), start, onward)[0]
    clear = node("BsdfTransparent")[0]
    shut = node("Math", hit["Backfacing"], 0, operation="MAXIMUM", name="Closed")[0]
    shut = node("Math", shut, 0, operation="MAXIMUM")[0]
    _drive(shut.node.inputs[1], -1, "SINGLE_PROP", data_path="hide_render")
    node("OutputMaterial", node("MixShader", shut, portal, clear)[0], target="CYCLES")
    node("OutputMaterial", clear, target="EEVEE")


def _drive(socket: NodeSocket, index: int, kind: Any, **target: str) -> None:
    driver: Driver = socket.driver_add("default_value", index).driver
    driver.type = "SUM"
    variable = driver.variables.new()
    variable.type = kind
    assign(variable.targets[0], **target)


def _aim(tree: NodeTree, obj: Object) -> None:
    is_open = can_enter(obj)
    assign(tree.nodes["Closed"].inputs[1], default_value=float(not is_open))
    target = obj.liminal64.portal.partner if is_open else obj
    for curve in tree.animation_data.drivers:
        assign(curve.driver.variables[0].targets[0], id=target)
