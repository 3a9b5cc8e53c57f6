"""Short ways to put things into the current scene."""

import bmesh
import bpy
from mathutils import Vector


def add(name, data=None, **attributes):
    """Link a new object, an empty by default, and set attributes such as `location` on it."""
    obj = bpy.data.objects.new(name, data)
    bpy.context.scene.collection.objects.link(obj)
    for key, value in attributes.items():
        setattr(obj, key, value)
    return obj


def add_box(name, size=(1, 1, 1), material=None, **attributes):
    mesh = bpy.data.meshes.new(name)
    shape = bmesh.new()
    shape.loops.layers.uv.new("UVMap")
    bmesh.ops.create_cube(shape, size=1, calc_uvs=True)
    bmesh.ops.scale(shape, vec=size, verts=shape.verts)
    shape.to_mesh(mesh)
    shape.free()
    if material:
        mesh.materials.append(material)
    return add(name, mesh, **attributes)


def add_camera(location=(0, -5, 0), look_at=(0, 0, 0), name="Camera", **settings):
    """Add a camera with `settings` such as `lens`, and make it the active one at 320x240."""
    camera = add(name, bpy.data.cameras.new(name), location=location)
    direction = Vector(look_at) - Vector(location)
    camera.rotation_euler = direction.to_track_quat("-Z", "Y").to_euler()
    for key, value in settings.items():
        setattr(camera.data, key, value)
    scene = bpy.context.scene
    scene.camera = camera
    scene.render.resolution_x, scene.render.resolution_y = 320, 240
    return camera


def glow(color, name="Glow"):
    """A material that shows one linear colour whatever the light, in every kind of shading."""
    material = bpy.data.materials.new(name)
    material.diffuse_color = (*color, 1)
    if material.node_tree is None:
        material.use_nodes = True
    tree = material.node_tree
    emission = tree.nodes.new("ShaderNodeEmission")
    emission.inputs["Color"].default_value = (*color, 1)
    tree.links.new(emission.outputs[0], tree.nodes["Material Output"].inputs["Surface"])
    return material


def activate(obj, *others):
    """Make `obj` active, and select only it and `others`."""
    layer = bpy.context.view_layer
    layer.update()
    for each in layer.objects:
        each.select_set(each == obj or each in others)
    layer.objects.active = obj


def override(kit):
    """Override a linked collection in the scene. Blender 5.3 refuses one that nothing here uses."""
    scene, layer = bpy.context.scene, bpy.context.view_layer
    holder = bpy.data.collections.new("Holder")
    holder.children.link(kit)
    made = kit.override_hierarchy_create(scene, layer, do_fully_editable=True)
    bpy.data.collections.remove(holder)
    return made


def add_world(color):
    """Give the scene a plain world, which from Blender 5 always has nodes."""
    world = bpy.context.scene.world = bpy.data.worlds.new("World")
    world.color = color
    if world.node_tree:
        world.node_tree.nodes["Background"].inputs["Color"].default_value = (*color, 1)
