"""The starter scene: a tiny game in a hut that is bigger inside, built of plain boxes."""

import math
from collections.abc import Callable

import bmesh
import bpy
from bpy.types import Collection, Material, Mesh, Object, Scene, SpaceView3D
from mathutils import Vector

from .pieces import recipes
from .pieces.builder import Builder, add_rule, do
from .plain_material import new_material, set_color
from .portals import surface

Triple = tuple[float, float, float]

_COLORS = {
    "Sky": (0.3, 0.5, 0.85),
    "Grass": (0.16, 0.42, 0.14),
    "Path": (0.75, 0.62, 0.4),
    "Plaster": (0.9, 0.82, 0.68),
    "Roof": (0.05, 0.3, 0.36),
    "Gold": (1.0, 0.6, 0.1),
    "Marble": (0.7, 0.66, 0.8),
    "Carpet": (0.7, 0.04, 0.08),
    "Wall": (0.26, 0.16, 0.55),
}
_DOOR_WIDTH, _DOOR_HEIGHT = 1.8, 2.6
_START = (0, -9, 0)
_HALL_X = 100.0  # beyond the camera's reach, so that the console draws it only through the door
_CLIP_END = 60.0
_GATE = (_HALL_X, 14, 0)  # an opening that the Key and Door piece fits
_COINS = ((-2.5, -1, 0), (2.5, -1, 0), (_HALL_X, 7, 0))


class _Builder:
    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self._materials: dict[str, Material] = {}
        self.collection: Collection = scene.collection

    def start_collection(self, name: str) -> None:
        """Put what is added from now on into a new collection."""
        self.collection = bpy.data.collections.new(name)
        self._scene.collection.children.link(self.collection)

    def piece(self, recipe: Callable[[Builder], Object], location: Triple) -> Object:
        return recipe(Builder(self._scene.view_layers[0], self.collection, Vector(location)))

    def add(self, name: str, data: bpy.types.ID | None, location: Triple) -> Object:
        obj = bpy.data.objects.new(name, data)
        obj.location = location
        self.collection.objects.link(obj)
        return obj

    def box(self, name: str, color: str, base: Triple, size: Triple, taper: float = 1) -> Object:
        """Add a box that stands on `base`. Its top is `taper` times as wide as its bottom."""
        shape = bmesh.new()
        for vertex in bmesh.ops.create_cube(shape, size=1)["verts"]:
            spread = taper if vertex.co.z > 0 else 1
            vertex.co *= Vector((size[0] * spread, size[1] * spread, size[2]))
        mesh: Mesh = bpy.data.meshes.new(name)
        shape.to_mesh(mesh)
        shape.free()
        mesh.materials.append(self._material(color))
        return self.add(name, mesh, (base[0], base[1], base[2] + size[2] / 2))

    def door(self, name: str, x: float, turn: float) -> Object:
        """Add a portal at y = 0, with a frame that moves with it."""
        portal = self.add(name, surface.new_mesh(), (x, 0, _DOOR_HEIGHT / 2))
        portal.rotation_euler.z = turn
        post, low = _DOOR_WIDTH / 2 + 0.1, -_DOOR_HEIGHT / 2
        for side in (-1, 1):
            size = (0.2, 0.2, _DOOR_HEIGHT)
            self.box("Door Post", "Gold", (side * post, -0.1, low), size).parent = portal
        self.box("Lintel", "Gold", (0, -0.1, -low), (2 * post + 0.4, 0.3, 0.25)).parent = portal
        return portal

    def _material(self, name: str) -> Material:
        if name not in self._materials:
            self._materials[name] = new_material(name, _COLORS[name])
            self._materials[name].use_backface_culling = True  # which halves the console's work
        return self._materials[name]


def _add_garden(builder: _Builder) -> None:
    builder.start_collection("Garden")
    builder.box("Lawn", "Grass", (0, -2, -0.55), (20, 20, 0.5))
    builder.box("Path", "Path", (0, -5, -0.05), (_DOOR_WIDTH, 10, 0.05))
    builder.box("Hut", "Plaster", (0, 1.25, -0.05), (3, 2.5, 3.15))
    builder.box("Roof", "Roof", (0, 1.25, 3.1), (3.8, 3.3, 1.5), taper=0.05)
    for x, y, height in ((-4, 2, 4.5), (4.5, 4, 5.5), (-6.5, 5, 3.5)):
        builder.box("Tree", "Grass", (x, y, -0.05), (1.6, 1.6, height), taper=0.05)


def _add_hall(builder: _Builder) -> None:
    x, gate = _HALL_X, _GATE[1]
    builder.start_collection("Hall")
    builder.box("Hall Floor", "Marble", (x, 10, -0.55), (12, 20, 0.5))
    builder.box("Carpet", "Carpet", (x, 10, -0.05), (_DOOR_WIDTH, 20, 0.05))
    for side in (-1, 1):
        builder.box("End Wall", "Wall", (x, 10 + side * 10.25, -0.05), (12, 0.5, 10))
        builder.box("Side Wall", "Roof", (x + side * 6.25, 10, -0.05), (0.5, 20, 10))
        builder.box("Screen", "Plaster", (x + side * 3.5, gate, -0.05), (5, 0.3, 2.7))
        for y in (4, 8):
            builder.box("Column", "Plaster", (x + side * 5, y, -0.05), (0.7, 0.7, 7), taper=0.7)
    builder.box("Screen Top", "Wall", (x, gate, 2.65), (12, 0.3, 3.5))
    builder.box("Balcony", "Gold", (x - 3.8, gate - 2.15, 2.4), (4.4, 4, 0.25))


def _add_game(scene: Scene, builder: _Builder) -> None:
    builder.start_collection("Game")
    builder.add("Player", None, _START).liminal64.player.enabled = True
    camera = scene.camera = builder.add(
        "Camera", bpy.data.cameras.new("Camera"), (0, _START[1], 1.5)
    )
    camera.rotation_euler.x, camera.data.lens, camera.data.clip_end = math.pi / 2, 24, _CLIP_END
    for place in _COINS:
        builder.piece(recipes.collectable, place)
    star = builder.piece(recipes.goal, (_HALL_X, 17.5, 0))
    enough = star.liminal64.rules[0].conditions.add()
    enough.variable, enough.test, enough.value = "coins", "AT_LEAST", len(_COINS)
    too_few = {"variable": "coins", "test": "LESS", "value": len(_COINS)}
    add_rule(star, "ENTER", do("SAY", text="Bring me three coins.", seconds=3), only_if=[too_few])
    add_rule(scene, "START", do("SAY", text="Take three coins to the star in the hut.", seconds=6))


def _add_daylight(scene: Scene, builder: _Builder) -> None:
    world = scene.world = bpy.data.worlds.new("Sky")
    world.color = _COLORS["Sky"]
    if world.node_tree:
        set_color(world.node_tree, "BACKGROUND", _COLORS["Sky"])
    sun = builder.add("Sun", bpy.data.lights.new("Sun", "SUN"), (0, -12, 12))
    sun.rotation_euler, sun.data.energy, sun.data.color = (0.8, 0, 0.5), 3, (1, 0.8, 0.5)
    scene.view_settings.view_transform = "Standard"  # type: ignore[assignment]


def new_scene() -> Scene:
    """Add the scene to the file, with its front door active. Nothing else is changed."""
    scene = bpy.data.scenes.new("Starter")
    scene.render.resolution_x, scene.render.resolution_y = 640, 480
    builder = _Builder(scene)
    _add_garden(builder)
    _add_daylight(scene, builder)
    outside = builder.door("Hut Door", 0, 0)
    _add_hall(builder)
    inside = builder.door("Hall Door", _HALL_X, math.pi)
    _add_game(scene, builder)
    scene.cursor.location = _GATE

    settings = outside.liminal64.portal
    settings.width, settings.height, settings.partner = _DOOR_WIDTH, _DOOR_HEIGHT, inside
    view_layer = scene.view_layers[0]
    view_layer.update()
    view_layer.active_layer_collection = view_layer.layer_collection.children[-1]
    view_layer.objects.active = outside
    outside.select_set(True, view_layer=view_layer)
    return scene


def look_at_door(space: SpaceView3D) -> None:
    """Face a viewport to the front door, with shading that shows portals at once."""
    view = space.region_3d
    view.view_perspective, view.view_distance = "PERSP", 7.5
    view.view_location = (0, 0, 1.7)
    view.view_rotation = Vector((0.07, -1, 0.02)).to_track_quat("Z", "Y")
    space.shading.type, space.shading.show_xray = "SOLID", False
    space.shading.light, space.shading.color_type = "STUDIO", "MATERIAL"
