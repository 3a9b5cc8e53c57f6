"""Frustum walls: crates and balls that cannot leave the picture.

The first camera pans along a plaza, sweeping them up, and zooms in. The second lifts them into the
sky and rolls right over. The third looks down and zooms out. Nothing but the cameras is animated.
"""

import math
from collections.abc import Sequence
from typing import Any

import bpy
from bpy.types import Material, Object
from mathutils import Matrix, Vector

Triple = tuple[float, float, float]

# Each shot begins at its first key: frame, camera position, point looked at, lens, roll in degrees.
SHOTS: dict[str, Any] = {
    "Pan": [
        (1, (-6, -8, 3), (-6, 0, 1), 32, 0),
        (30, (-6, -8, 3), (-6, 0, 1), 32, 0),
        (100, (4, -8, 3), (4, 0, 1), 32, 0),
        (140, (4, -8, 3), (4, 0, 1), 46, 0),
    ],
    "Tumble": [
        (150, (1, -7.5, 2.5), (4, 0, 1.2), 36, 0),
        (195, (1, -7.5, 7), (3, 0, 6), 48, 0),
        (465, (1, -7.5, 7), (1, 0, 6), 48, 360),
        (505, (1, -7.5, 3), (1, 0, 1), 36, 360),
    ],
    "Above": [
        (520, (3, -6, 6), (1, 0, 0.5), 36, 0),
        (600, (-2, -6, 6), (-4, 0, 0.5), 26, 0),
    ],
}
CRATE, BALL = 0.8, 0.42


def build() -> None:
    scene = bpy.context.scene
    scene.frame_start, scene.frame_end, scene.render.fps = 1, 630, 30
    scene.render.resolution_x, scene.render.resolution_y = 640, 480
    for name, keys in SHOTS.items():
        add_shot(name, keys)
    scene.camera = scene.objects["Pan"]
    scene.frame_set(1)

    walls = scene.liminal64.walls
    walls.use_near, walls.near = True, 5.5
    walls.use_far, walls.far = True, 10.5
    walls.friction, walls.restitution = 0.3, 0.3
    bpy.ops.liminal64.walls_add()
    scene.rigidbody_world.substeps_per_frame = 20

    add_daylight()
    add_plaza()
    add_crates()
    add_balls()
    bpy.ops.object.select_all(action="DESELECT")


def add_shot(name: str, keys: Sequence[tuple[int, Triple, Triple, float, float]]) -> None:
    """Add a camera that zooms and rolls, on a mount that moves and aims, and a cut to it."""
    scene = bpy.context.scene
    mount = bpy.data.objects.new(f"{name} Mount", None)
    camera = bpy.data.objects.new(name, bpy.data.cameras.new(name))
    camera.parent, camera.data.clip_start, camera.data.clip_end = mount, 0.5, 120
    scene.collection.objects.link(mount)
    scene.collection.objects.link(camera)
    scene.timeline_markers.new(name, frame=keys[0][0]).camera = camera
    for frame, position, target, lens, roll in keys:
        aim = (Vector(target) - Vector(position)).to_track_quat("-Z", "Y")
        mount.location, mount.rotation_euler = position, aim.to_euler()
        camera.rotation_euler.z, camera.data.lens = math.radians(roll), lens
        mount.keyframe_insert("location", frame=frame)
        mount.keyframe_insert("rotation_euler", frame=frame)
        camera.keyframe_insert("rotation_euler", frame=frame)
        camera.data.keyframe_insert("lens", frame=frame)


def add_daylight() -> None:
    scene = bpy.context.scene
    scene.view_settings.view_transform = "Standard"
    world = scene.world = bpy.data.worlds.new("Sky")
    world.color = (0.25, 0.48, 0.85)
    if world.node_tree:
        world.node_tree.nodes["Background"].inputs["Color"].default_value = (*world.color, 1)
    bpy.ops.object.light_add(type="SUN", location=(0, 0, 14), rotation=(0.8, 0.45, 0))
    sun = bpy.context.object.data
    sun.color, sun.energy = (1, 0.85, 0.62), 3.2


def add_plaza() -> None:
    bpy.ops.mesh.primitive_grid_add(x_subdivisions=18, y_subdivisions=9, size=1)
    tiles = finish("Tiles", paint("Sand", (0.72, 0.6, 0.42)), paint("Clay", (0.5, 0.2, 0.12)))
    tiles.data.transform(Matrix.Diagonal((36, 18, 1, 1)))
    tiles.liminal64.physics.collision = "NONE"
    for face in tiles.data.polygons:
        face.material_index = sum(divmod(face.index, 18)) % 2

    # Bodies rest on this unseen slab. Blender's walls could press them through a thin floor.
    bpy.ops.mesh.primitive_cube_add(size=1, location=(0, 0, -2))
    floor = finish("Floor")
    floor.data.transform(Matrix.Diagonal((36, 18, 4, 1)))
    floor.hide_render, floor.display_type = True, "WIRE"
    make_rigid("PASSIVE", "BOX", friction=0.9, bounciness=0.5)

    marble, grass = paint("Marble", (0.85, 0.8, 0.72)), paint("Grass", (0.13, 0.36, 0.08))
    for x in range(-16, 17, 4):
        bpy.ops.mesh.primitive_cylinder_add(
            vertices=8, radius=0.4, depth=3, end_fill_type="NOTHING", location=(x, 8, 1.5)
        )
        finish("Column", marble)
    bpy.ops.mesh.primitive_cube_add(size=1, location=(0, 8, 3.25))
    finish("Lintel", marble).data.transform(Matrix.Diagonal((34, 1.2, 0.5, 1)))
    bpy.ops.mesh.primitive_grid_add(x_subdivisions=6, y_subdivisions=6, size=130)
    finish("Meadow", grass).location = (0, 20, -0.3)
    rock = paint("Rock", (0.22, 0.27, 0.4))
    for x, y, height in ((-44, 52, 13), (-22, 62, 18), (0, 54, 11), (22, 60, 20), (46, 48, 14)):
        bpy.ops.mesh.primitive_cone_add(
            vertices=7, radius1=height * 1.2, depth=height, location=(x, y, height / 2 - 0.3)
        )
        finish("Mountain", rock)


def add_crates() -> None:
    wood = paint("Wood", (0.55, 0.3, 0.1))
    texture = wood.node_tree.nodes.new("ShaderNodeTexImage")
    texture.image = bpy.data.images.new("Crate", 32, 32)
    texture.image.pixels = [part for y in range(32) for x in range(32) for part in plank(x, y)]
    texture.image.pack()
    base_color = wood.node_tree.nodes["Principled BSDF"].inputs["Base Color"]
    wood.node_tree.links.new(texture.outputs["Color"], base_color)

    pyramid = [(column + row / 2, row) for row in range(3) for column in range(3 - row)]
    for column, row in pyramid:
        location = (-7.4 + column * (CRATE + 0.05), 0, (row + 0.5) * CRATE)
        bpy.ops.mesh.primitive_cube_add(size=CRATE, location=location)
        crate = finish("Crate", wood)
        for index, corner in enumerate(crate.data.uv_layers[0].data):
            corner.uv = ((0, 0), (1, 0), (1, 1), (0, 1))[index % 4]
        crate.liminal64.tags = "crate"
        make_rigid("ACTIVE", "BOX", friction=0.8, bounciness=0.2)


def plank(x: int, y: int) -> tuple[float, float, float, float]:
    """Return a texel of a crate's side: boards, in a frame with a diagonal brace."""
    inside = min(min(x, y, 31 - x, 31 - y) - 4, abs(x - y) - 3)
    if inside < 0:
        shade = 1.0
    elif inside == 0 or x % 6 == 4:
        shade = 0.45
    else:
        shade = 0.8
    shade += 0.03 * math.sin(x * 2.3 + y // 5)
    return 0.86 * shade, 0.6 * shade, 0.3 * shade, 1


def add_balls() -> None:
    white = paint("White", (0.9, 0.9, 0.9))
    colors = {"Red": (0.8, 0.03, 0.03), "Yellow": (0.95, 0.62, 0.02), "Blue": (0.02, 0.16, 0.85)}
    stripes = [paint(name, color) for name, color in colors.items()]
    for index in range(6):
        location = (-8 + index * 0.85, 1 if index % 2 else -1, 1.6 + index % 3 * 0.4)
        bpy.ops.mesh.primitive_uv_sphere_add(
            segments=12, ring_count=6, radius=BALL, location=location, rotation=(1, index, 0)
        )
        ball = finish("Ball", stripes[index % 3], white)
        for face in ball.data.polygons:
            face.use_smooth = True
            face.material_index = int(math.atan2(face.center.y, face.center.x) // (math.pi / 3)) % 2
        ball.liminal64.tags = "ball"
        make_rigid("ACTIVE", "SPHERE", friction=0.6, bounciness=0.9)


def paint(name: str, color: Triple) -> Material:
    material = bpy.data.materials.new(name)
    material.diffuse_color = (*color, 1)
    if material.node_tree is None:
        material.use_nodes = True
    material.node_tree.nodes["Principled BSDF"].inputs["Base Color"].default_value = (*color, 1)
    return material


def finish(name: str, *materials: Material) -> Object:
    """Name and paint the mesh that was just added."""
    obj = bpy.context.object
    obj.name = name
    for material in materials:
        obj.data.materials.append(material)
    return obj


def make_rigid(kind: Any, shape: str, friction: float, bounciness: float) -> None:
    bpy.ops.rigidbody.object_add(type=kind)
    body = bpy.context.object.rigid_body
    body.collision_shape, body.friction, body.restitution = shape, friction, bounciness
