"""Furnished rooms in a grid, built in the several ways that artists build them."""

import math
import random
from dataclasses import dataclass

import bpy
from mathutils import Matrix, Vector

from .build import add, add_camera, glow

ROOM, STOREY = 6.0, 3.0
DOOR_WIDTH, DOOR_HEIGHT = 1.2, 2.2
_BOX_FACES = [(0, 1, 3, 2), (4, 6, 7, 5), (0, 4, 5, 1), (2, 3, 7, 6), (0, 2, 6, 4), (1, 5, 7, 3)]


@dataclass(frozen=True)
class Style:
    thickness: float = 0.2
    """Of the walls. With none they are single faces."""
    joined: bool = False
    """All is one mesh, or else a kit of shared ones."""
    turn: float = 0.0
    storeys: int = 1
    open_share: float = 0.0
    """Of the rooms, that have no ceiling."""
    gap: float = 0.0
    """Between the pieces."""
    culled: bool = False
    doubled: bool = False
    """Each face has another on its back."""
    aligned_doors: bool = False
    detail: int = 8
    """Segments round each piece of furniture."""

    @property
    def matrix(self):
        return Matrix.Rotation(self.turn, 4, "Z")


STYLES = {
    "a kit of thick walls": Style(),
    "one mesh of single faces": Style(thickness=0, joined=True),
    "one mesh of thick walls, turned": Style(joined=True, turn=0.54, culled=True),
    "single faces, turned, with doors in line": Style(thickness=0, turn=2.1, aligned_doors=True),
    "one-sided faces": Style(thickness=0, culled=True),
    "one-sided faces, back to back": Style(thickness=0, culled=True, doubled=True),
    "two storeys and courtyards": Style(storeys=2, open_share=0.3, turn=0.2),
    "small gaps": Style(gap=0.01),
}


def _box(low, high):
    """Points and faces. A box with no thickness is one face."""
    points = [
        (x, y, z) for x in (low[0], high[0]) for y in (low[1], high[1]) for z in (low[2], high[2])
    ]
    flat = [axis for axis in range(3) if low[axis] == high[axis]]
    return points, [_BOX_FACES[2 * flat[0] + 1]] if flat else _BOX_FACES


def _vase(segments, height):
    rings = [(0.35 + 0.15 * math.sin(3 * k), height * k / 8) for k in range(9)]
    turns = [math.tau * k / segments for k in range(segments)]
    points = [(r * math.cos(turn), r * math.sin(turn), z) for r, z in rings for turn in turns]
    ring = [(k, (k + 1) % segments) for k in range(segments)]
    starts = range(0, 8 * segments, segments)
    return points, [
        (n + a, n + b, n + segments + b, n + segments + a) for n in starts for a, b in ring
    ]


def _reversed(shape):
    return shape[0], [face[::-1] for face in shape[1]]


def _merged(shapes):
    points, faces = [], []
    for more, over in shapes:
        faces += [[len(points) + corner for corner in face] for face in over]
        points += more
    return points, faces


def _wall(style, door):
    """Along X, with a doorway whose middle is at `door`, if that is not None."""
    y, start, end, top = (
        style.thickness / 2,
        style.gap / 2,
        ROOM - style.gap / 2,
        STOREY - style.gap,
    )
    spans = [(start, end, 0)]
    if door is not None:
        left, right = door - DOOR_WIDTH / 2, door + DOOR_WIDTH / 2
        spans = [(start, left, 0), (left, right, DOOR_HEIGHT), (right, end, 0)]
    return _merged(_box((a, -y, z), (b, y, top)) for a, b, z in spans)


def _pieces(side, style, chance):
    """Yield the name, the shape and the matrix of each. Those of one name have one shape."""
    slab = _box((0, 0, -style.thickness), (ROOM, ROOM, 0))
    for storey in range(style.storeys + 1):
        z = storey * (STOREY + style.thickness)
        for i in range(side + 1):
            for j in range(side + 1):
                corner = Matrix.Translation((i * ROOM, j * ROOM, z))
                is_room = i < side and j < side
                if is_room and (storey == 0 or chance.random() >= style.open_share):
                    yield "Slab", slab, corner
                if storey == style.storeys:
                    continue
                for turn, along, across in ((0, i, j), (math.pi / 2, j, i)):
                    door = 3.0 if style.aligned_doors else chance.choice([1.5, 3.0, 4.5])
                    door = door if 0 < across < side else None
                    if along < side:
                        matrix = corner @ Matrix.Rotation(turn, 4, "Z")
                        yield f"Wall {door}", _wall(style, door), matrix
                for number in range(4 * is_room):
                    place = (chance.uniform(1, 5), chance.uniform(1, 5), 0)
                    shape = _vase(style.detail, 0.8 + 0.3 * number)
                    yield f"Vase {number}", shape, corner @ Matrix.Translation(place)


def _mesh(name, shape, materials):
    mesh = bpy.data.meshes.new(name)
    mesh.from_pydata(shape[0], [], shape[1])
    for material in materials:
        mesh.materials.append(material)
    return mesh


def plain(color):
    """A material that is lit."""
    material = bpy.data.materials.new("Plain")
    material.diffuse_color = (*color, 1)
    return material


def build(side, style, seed=0, paint=glow):
    """Add side x side rooms a storey, with the first one's corner at the origin."""
    chance = random.Random(seed)
    pieces = list(_pieces(side, style, chance))
    if style.doubled:
        pieces += [
            (f"{n}, behind", _reversed(shape), m) for n, shape, m in pieces if "Vase" not in n
        ]
    shapes = {name: shape for name, shape, _ in pieces}
    materials = {name: paint([chance.uniform(0.1, 1) for _ in range(3)]) for name in shapes}
    for material in materials.values():
        material.use_backface_culling = style.culled
    if style.joined:
        placed = [([matrix @ Vector(p) for p in shape[0]], shape[1]) for _, shape, matrix in pieces]
        mesh = _mesh("Building", _merged(placed), materials.values())
        numbers = [list(shapes).index(name) for name, shape, _ in pieces for _ in shape[1]]
        mesh.polygons.foreach_set("material_index", numbers)
        objects = [add("Building", mesh, matrix_world=style.matrix)]
    else:
        meshes = {name: _mesh(name, shape, [materials[name]]) for name, shape in shapes.items()}
        objects = [add(name, meshes[name], matrix_world=style.matrix @ m) for name, _, m in pieces]
    for obj in objects:
        if obj.name.startswith("Vase"):
            obj.liminal64.physics.collision = "NONE"
        else:
            obj.data.shade_flat()
    return objects


def film(views, **settings):
    """Give the scene a camera that shows view n, an eye and what it looks at, after n steps."""
    scene = bpy.context.scene
    scene.render.fps, scene.frame_start, scene.frame_end = 60, 0, len(views)
    scene.timeline_markers.clear()
    for number, view in enumerate(views):
        camera = add_camera(*view, **{"lens": 24, **settings})
        scene.timeline_markers.new("View", frame=number).camera = camera
    return range(len(views))
