"""Bakes the light that falls on meshes, with shadows and bounces, into a colour attribute.

No material changes. The exporter draws a mesh that has the attribute with it in place of the lamps.
"""

from collections.abc import Sequence

import bpy
import numpy as np
from bpy.types import Material, Object, Scene
from mathutils import Vector

from ...addon.constraints.entries import entries_of
from ...addon.materials import BAKED_LIGHT
from ...addon.problems import LiminalError
from ..model import material as model
from ..model.pixels import decode
from ..model.topology import ENCLOSED, solid_angles
from ..read.arrays import floats, integers
from ..read.materials.reader import MaterialReader
from .cycles import Scratch, bake, emptied_nodes, without_attribute

_SAMPLES = 256
_DARKEST = 0.05


def bake_lighting(scene: Scene, objects: Sequence[Object]) -> None:
    """Bake meshes that have no `obstacle`."""
    fresh = [obj for obj in objects if BAKED_LIGHT not in obj.data.color_attributes]
    try:
        with Scratch() as scratch:
            _use_plain_colors(objects, scratch)
            _let_light_past_skies(scene, scratch)
            for obj in objects:
                _aim_at_attribute(obj, scratch)
                if _is_seen_from_within(obj, scene):
                    obj.data.flip_normals()
                    scratch.callback(obj.data.flip_normals)
            if lacking := without_attribute(objects, BAKED_LIGHT):
                raise LiminalError(
                    f'A modifier of "{lacking.name}" discards vertex colours. To bake, apply it.'
                )
            passes = {"DIRECT", "INDIRECT"}
            bake(
                scene, objects, _SAMPLES, type="DIFFUSE", pass_filter=passes, target="VERTEX_COLORS"
            )
    except LiminalError:
        for obj in fresh:
            clear_lighting(obj)
        raise
    for obj in objects:
        _even_out(obj)


def clear_lighting(obj: Object) -> None:
    attributes = obj.data.color_attributes
    if BAKED_LIGHT in attributes:
        attributes.remove(attributes[BAKED_LIGHT])


def obstacle(obj: Object) -> str:
    """Return why the mesh object's lighting cannot be baked, or nothing."""
    if not (obj.is_editable and obj.data.is_editable):
        return f'"{obj.name}" is linked from another file. To bake it, make it local.'
    if obj.data.users - obj.data.use_fake_user > 1:
        return (
            f'"{obj.name}" shares its mesh, which can hold the light of only one place. '
            "To bake it, use Object > Relations > Make Single User."
        )
    return ""


def _copies_camera(obj: Object | None) -> bool:
    if obj is None:
        return False
    own = any(each.type == "COPY_CAMERA" and not each.mute for each in entries_of(obj))
    return own or _copies_camera(obj.parent)


def _let_light_past_skies(scene: Scene, scratch: Scratch) -> None:
    """What goes along with the camera, such as a sky, is in no one place to cast a shadow from."""
    for obj in scene.objects:
        if obj.type != "LIGHT" and _copies_camera(obj):
            for rays in ("shadow", "diffuse", "glossy", "transmission"):
                scratch.set(obj, f"visible_{rays}", False)


def _is_seen_from_within(obj: Object, scene: Scene) -> bool:
    """Cycles bakes the side that faces look to, which in a room made from a cube is the outside."""
    player = next((each for each in scene.objects if each.liminal64.player.enabled), None)
    if not (viewer := player or scene.camera):
        return False
    rise = Vector((0, 0, player.liminal64.player.height / 2 if player else 0))
    eye = obj.matrix_world.inverted_safe() @ (viewer.matrix_world.translation + rise)
    mesh = obj.data
    points = floats(mesh.vertices, "co", 3)[integers(mesh.loop_triangles, "vertices", 3)]
    return bool(solid_angles(points - np.array(eye)).sum() > ENCLOSED)


def _use_plain_colors(objects: Sequence[Object], scratch: Scratch) -> None:
    """Cycles finds light by dividing by colour, which fails on black, metal and holes."""
    reader = MaterialReader([])
    stand_ins: dict[model.Material, Material] = {}
    for obj in objects:
        for slot in obj.material_slots:
            look = reader.read_unbaked(slot.material, obj)
            if slot.material and (look.lit or look.hand_tuned):
                if look not in stand_ins:
                    stand_ins[look] = _plain(look, scratch)
                scratch.set(slot, "material", stand_ins[look])


def _plain(look: model.Material, scratch: Scratch) -> Material:
    color = decode(np.array(look.primitive))
    if look.textures:
        color *= decode(look.textures[0].pixels).mean(axis=(0, 1))
    material = scratch.own(bpy.data.materials.new("Plain"))
    tree = emptied_nodes(material)
    diffuse = tree.nodes.new("ShaderNodeBsdfDiffuse")
    diffuse.inputs["Color"].default_value = np.maximum(color, _DARKEST)
    tree.links.new(diffuse.outputs[0], tree.nodes.new("ShaderNodeOutputMaterial").inputs[0])
    return material


def _aim_at_attribute(obj: Object, scratch: Scratch) -> None:
    attributes = obj.data.color_attributes
    active = attributes.active_color_name or BAKED_LIGHT
    if BAKED_LIGHT not in attributes:
        attributes.new(BAKED_LIGHT, "FLOAT_COLOR", "CORNER")
    attributes.active_color_name = BAKED_LIGHT
    scratch.callback(setattr, attributes, "active_color_name", active)


def _even_out(obj: Object) -> None:
    """Give corners with one vertex and normal one colour, so that the console can share them."""
    mesh = obj.data
    count = len(mesh.loops)
    data = mesh.color_attributes[BAKED_LIGHT].data
    if len(data) != count:
        return
    vertices = integers(mesh.loops, "vertex_index")
    normals, colors = floats(mesh.corner_normals, "vector", 3), floats(data, "color", 4)
    keys = np.column_stack([vertices, np.rint(normals * 64).astype(np.int32)])
    groups = np.unique(keys, axis=0, return_inverse=True)[1].ravel()
    sums = np.column_stack([np.bincount(groups, each) for each in colors.T])
    means = sums / np.bincount(groups)[:, None]
    data.foreach_set("color", means[groups].astype(np.float32).ravel())
    mesh.update()
