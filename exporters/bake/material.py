"""Bakes a material's colour and alpha into an image, which the console shows instead of its nodes.

Nodes that depend on the UVs alone are baked over one square of them, so the result still tiles.
For any other, the material's faces get a share of the image each, through a UV map of their own.
"""

from collections.abc import Sequence

import bmesh
import bpy
import numpy as np
from bpy.types import Material, Mesh, Object, Scene
from mathutils import Vector

from ...addon.materials import BAKED_UV
from ...addon.problems import LiminalError
from ..model.pixels import Array, encode
from ..read.arrays import integers
from ..read.film import Film
from ..read.materials.graph import Socket
from .cycles import Scratch, acting_on, bake, without_attribute
from .emissive import emissive_copy

_SIDE = 128
_SAMPLES = 16
_MAX_UV_MAPS = 8
_COLOR_INPUTS = ("Alpha", "Strength", "Emission Strength")
_CONSTANTS = ("RGB", "VALUE", "LIGHT_PATH")
_VIEW_OR_SHAPE = ("AMBIENT_OCCLUSION", "BEVEL", "FRESNEL", "LAYER_WEIGHT", "WIREFRAME")


def bake_material(scene: Scene, material: Material) -> None:
    users = _users(scene, material)
    uv_maps = {_rendered_uv_map(obj) for obj in users}
    film = Film.of(scene)
    tiles = _follows_uvs(film.surface(material), uv_maps if len(uv_maps) == 1 else set())
    with Scratch() as scratch:
        stage = scratch.own(bpy.data.scenes.new("Bake"))
        stage.frame_current = scene.frame_current
        if tiles:
            objects = [_square(stage, min(uv_maps, default=""), scratch)]
        else:
            _check_unwrappable(users, material)
            _add_uv_maps(users)
            _unwrap(stage, users, material, scratch)
            objects = [_faces_with(stage, obj, material, scratch) for obj in users]
        color, alpha = (
            _emission(stage, objects, emissive_copy(material, film, each, scratch), tiles, scratch)
            for each in (False, True)
        )
    alpha = np.clip(alpha[..., :1], 0, 1)
    _keep(material, encode(np.dstack([color[..., :3] / np.maximum(alpha, 1e-4), alpha])))
    material.liminal64.use_baked_uv = not tiles


def _users(scene: Scene, material: Material) -> list[Object]:
    """Return one object for each mesh that has faces with the material."""
    meshes = (obj for obj in scene.objects if obj.type == "MESH")
    return list({obj.data: obj for obj in meshes if _faces(obj, material).any()}.values())


def _faces(obj: Object, material: Material) -> Array:
    materials = [slot.material and slot.material.original for slot in obj.material_slots]
    slots = np.array([each == material for each in materials] or [False])
    indices = integers(obj.data.polygons, "material_index")
    return slots[np.minimum(indices, len(slots) - 1)]


def _rendered_uv_map(obj: Object) -> str:
    return next((layer.name for layer in obj.data.uv_layers if layer.active_render), "")


def _follows_uvs(surface: Socket, uv_maps: set[str]) -> bool:
    pending, seen = [surface], set()
    while pending:
        output = pending.pop().source()
        if output.kind and output not in seen:
            seen.add(output)
            if not _is_function_of_inputs(output, uv_maps):
                return False
            inputs = output.linked_inputs()
            if output.socket.type == "SHADER" and output.kind not in ("MIX_SHADER", "ADD_SHADER"):
                inputs = [
                    each
                    for each in inputs
                    if each.socket.type == "RGBA" or each.socket.name in _COLOR_INPUTS
                ]
            pending += inputs
    return True


def _is_function_of_inputs(output: Socket, uv_maps: set[str]) -> bool:
    """The rendered UV map counts as an input."""
    kind, node = output.kind, output.node
    if kind == "TEX_COORD":
        return output.socket.name == "UV"
    if kind == "UVMAP":
        return node.uv_map in {"", *uv_maps}
    if kind == "TEX_IMAGE":
        return True
    if kind.startswith("TEX_"):  # unlinked, a procedural texture takes Generated coordinates
        return any(each.socket.name == "Vector" for each in output.linked_inputs())
    return kind in _CONSTANTS or (len(node.inputs) > 0 and kind not in _VIEW_OR_SHAPE)


def _check_unwrappable(users: Sequence[Object], material: Material) -> None:
    if not users:
        raise LiminalError(
            f'Material "{material.name}" depends on the shape that it is on, but no mesh has it. '
            "Convert its object to a mesh."
        )
    for obj in users:
        if not obj.data.is_editable:
            raise LiminalError(
                f'The mesh of "{obj.name}" is linked from another file. Make it local.'
            )
        if BAKED_UV not in obj.data.uv_layers and len(obj.data.uv_layers) == _MAX_UV_MAPS:
            raise LiminalError(f'"{obj.name}" has no room for another UV map. Remove one.')


def _add_uv_maps(users: Sequence[Object]) -> None:
    """Add one to each mesh, or else to none."""
    fresh = [obj.data.uv_layers for obj in users if BAKED_UV not in obj.data.uv_layers]
    for layers in fresh:
        layers.new(name=BAKED_UV)
    if lacking := without_attribute(users, BAKED_UV):
        for layers in fresh:
            layers.remove(layers[BAKED_UV])
        raise LiminalError(f'A modifier of "{lacking.name}" discards UV maps. To bake, apply it.')


def _staged(stage: Scene, mesh: Mesh, scratch: Scratch) -> Object:
    obj = scratch.own(bpy.data.objects.new("Bake", scratch.own(mesh)))
    stage.collection.objects.link(obj)
    return obj


def _square(stage: Scene, uv_map: str, scratch: Scratch) -> Object:
    corners = [(0, 0), (1, 0), (1, 1), (0, 1)]
    mesh = bpy.data.meshes.new("Bake")
    mesh.from_pydata([(*corner, 0) for corner in corners], [], [range(4)])
    mesh.uv_layers.new(name=uv_map or "UVMap").uv.foreach_set("vector", np.ravel(corners))
    return _staged(stage, mesh, scratch)


def _unwrap(stage: Scene, users: Sequence[Object], material: Material, scratch: Scratch) -> None:
    """Unwrap one mesh made of all the faces, which leaves the user's selections as they are."""
    points: list[Vector] = []
    faces, loops = [], []
    for obj in users:
        polygons = [obj.data.polygons[i] for i in np.flatnonzero(_faces(obj, material))]
        faces += [[len(points) + index for index in polygon.vertices] for polygon in polygons]
        points += [obj.matrix_world @ vertex.co for vertex in obj.data.vertices]
        loops.append([index for polygon in polygons for index in polygon.loop_indices])
    mesh = bpy.data.meshes.new("Unwrap")
    mesh.from_pydata(points, [], faces)
    joined = _staged(stage, mesh, scratch)
    joined.hide_render = True
    stage.view_layers[0].update()
    stage.view_layers[0].objects.active = joined
    with acting_on(stage, [joined]):
        bpy.ops.object.mode_set(mode="EDIT")
        with bpy.context.temp_override(edit_object=joined):
            bpy.ops.mesh.select_all(action="SELECT")
            bpy.ops.uv.smart_project(island_margin=0.03, correct_aspect=False, scale_to_bounds=True)
            bpy.ops.object.mode_set(mode="OBJECT")
    unwrapped = iter(mesh.uv_layers[0].uv)
    for obj, indices in zip(users, loops, strict=True):
        uvs = obj.data.uv_layers[BAKED_UV].uv
        for index in indices:
            uvs[index].vector = next(unwrapped).vector
        obj.data.update()


def _faces_with(stage: Scene, obj: Object, material: Material, scratch: Scratch) -> Object:
    """Stage the object's faces that have the material, after its modifiers."""
    depsgraph = bpy.context.evaluated_depsgraph_get()
    evaluated = obj.evaluated_get(depsgraph)
    kept = _faces(evaluated, material)
    mesh = bpy.data.meshes.new_from_object(
        evaluated, preserve_all_data_layers=True, depsgraph=depsgraph
    )
    space = obj.data.texspace_location.copy(), obj.data.texspace_size.copy()
    mesh.use_auto_texspace = False
    mesh.texspace_location, mesh.texspace_size = space
    shape = bmesh.new()
    shape.from_mesh(mesh)
    others = [face for face, is_kept in zip(shape.faces, kept, strict=True) if not is_kept]
    bmesh.ops.delete(shape, geom=others, context="FACES")
    shape.to_mesh(mesh)
    shape.free()
    staged = _staged(stage, mesh, scratch)
    staged.matrix_world, staged.color = obj.matrix_world, obj.color
    return staged


def _emission(
    stage: Scene, objects: Sequence[Object], material: Material, tiles: bool, scratch: Scratch
) -> Array:
    image = scratch.own(bpy.data.images.new("Bake", _SIDE, _SIDE, alpha=True, float_buffer=True))
    image.pixels.foreach_set(np.zeros(_SIDE * _SIDE * 4, np.float32))
    nodes = material.node_tree.nodes
    nodes.active = nodes.new("ShaderNodeTexImage")
    nodes.active.image = image
    for obj in objects:
        obj.data.materials.clear()
        obj.data.materials.append(material)
    options = {"uv_layer": "" if tiles else BAKED_UV, "margin": 0, "use_clear": False}
    bake(stage, objects, _SAMPLES, type="EMIT", target="IMAGE_TEXTURES", **options)
    pixels = np.empty(_SIDE * _SIDE * 4, np.float32)
    image.pixels.foreach_get(pixels)
    return _spread(pixels.reshape(_SIDE, _SIDE, 4))


def _spread(pixels: Array) -> Array:
    """Fill the texels that no face covers from the nearest that one does."""
    pixels = pixels.astype(np.float64)
    while (empty := pixels[..., 3] == 0).any() and not empty.all():
        padded = np.pad(pixels, ((1, 1), (1, 1), (0, 0)))
        near = (padded[:-2, 1:-1] + padded[2:, 1:-1] + padded[1:-1, :-2] + padded[1:-1, 2:])[empty]
        pixels[empty] = near / np.maximum(near[:, 3:], 1)
    return pixels


def _keep(material: Material, pixels: Array) -> None:
    previous, name = material.liminal64.baked_image, f"{material.name} Baked"
    if previous and previous.name == name and previous.users == 1:
        bpy.data.images.remove(previous)
    image = bpy.data.images.new(name, _SIDE, _SIDE, alpha=True)
    image.pixels.foreach_set((pixels / 255).astype(np.float32).ravel())
    image.pack()
    material.liminal64.baked_image = image
