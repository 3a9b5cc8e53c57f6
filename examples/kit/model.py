"""Gathers painted faces and lamps, and makes one object of them."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import pairwise

import bpy
from bpy.types import Object
from mathutils import Euler, Matrix, Vector, geometry
from mathutils.bvhtree import BVHTree

from .light import Lamp, Mood, light_at
from .paints import COLORS, Paint, linear, material

Point = Sequence[float]
Span = tuple[float, float]


@dataclass
class Face:
    paint: Paint
    points: list[Vector]
    normals: list[Vector]
    uvs: Sequence[Point]
    colors: list[Vector]


def placement(
    x: float = 0, y: float = 0, z: float = 0, turn: float = 0, roll: float = 0, scale: float = 1
) -> Matrix:
    """Return a matrix that rolls about Y and then turns about Z, in degrees."""
    rotation = Euler((0, math.radians(roll), math.radians(turn)))
    return Matrix.LocRotScale((x, y, z), rotation, (scale,) * 3)


def _repeats(length: float, tile: float) -> float:
    return length / tile if tile else 1


class Model:
    """Upright things face -Y, as portals do. `at` moves and turns whatever is added within it."""

    def __init__(self, name: str, origin: Point = (0, 0, 0)) -> None:
        self.name, self.origin = name, Vector(origin)
        self._frame = Matrix()
        self._faces: list[Face] = []
        self._lamps: list[Lamp] = []

    @contextmanager
    def at(self, *place: float, **pose: float) -> Iterator[None]:
        outer, self._frame = self._frame, self._frame @ placement(*place, **pose)
        yield
        self._frame = outer

    @property
    def here(self) -> Matrix:
        """The present frame, in world space."""
        return Matrix.Translation(self.origin) @ self._frame

    @property
    def face_count(self) -> int:
        """Faces become polygons in the order of their adding."""
        return len(self._faces)

    def lamp(self, place: Point, reach: float, color: int = 0xFFC888) -> None:
        self._lamps.append(Lamp(self._frame @ Vector(place), color, reach))

    def face(
        self,
        points: Sequence[Point],
        paint: Paint,
        uvs: Sequence[Point] = (),
        normals: Sequence[Point] = (),
        colors: Sequence[int] = (),
    ) -> None:
        """Add a face that is seen anticlockwise. With no `uvs`, it is painted from the front."""
        normals = normals or [geometry.normal(points)[:]] * len(points)
        across, up = (side or 1 for side in paint.tile)
        self._faces.append(
            Face(
                paint,
                [self._frame @ Vector(point) for point in points],
                [(self._frame.to_3x3() @ Vector(normal)).normalized() for normal in normals],
                uvs or [((x + y) / across, z / up) for x, y, z in points],
                [linear(color) for color in colors or [paint.color] * len(points)],
            )
        )

    def sheet(self, corner: Point, across: Point, up: Point, paint: Paint, cell: float = 3) -> None:
        """Add a parallelogram, cut into cells so that light can vary over it."""
        start, sides = Vector(corner), (Vector(across), Vector(up))
        columns, rows = (math.ceil(side.length / cell - 0.01) for side in sides)
        u, v = (_repeats(side.length, tile) for side, tile in zip(sides, paint.tile, strict=True))
        for row in range(rows):
            for column in range(columns):
                square = ((0, 0), (1, 0), (1, 1), (0, 1))
                parts = [((column + i) / columns, (row + j) / rows) for i, j in square]
                points = [(start + sides[0] * s + sides[1] * t)[:] for s, t in parts]
                self.face(points, paint, [(u * s, v * t) for s, t in parts])

    def floor(self, x: Span, y: Span, paint: Paint, z: float = 0, cell: float = 3) -> None:
        self.sheet((x[0], y[0], z), (x[1] - x[0], 0, 0), (0, y[1] - y[0], 0), paint, cell)

    def wall(self, x: Span, z: Span, paint: Paint, y: float = 0, cell: float = 3) -> None:
        self.sheet((x[0], y, z[0]), (x[1] - x[0], 0, 0), (0, 0, z[1] - z[0]), paint, cell)

    def box(self, x: Span, y: Span, z: Span, paint: Paint, omit: str = "", cell: float = 9) -> None:
        """Add a box, less the sides that `omit` names, as in "bottom back"."""
        (left, right), (front, back), (low, high) = x, y, z
        wide, deep, tall = right - left, back - front, high - low
        sides = {
            "front": ((left, front, low), (wide, 0, 0), (0, 0, tall)),
            "right": ((right, front, low), (0, deep, 0), (0, 0, tall)),
            "back": ((right, back, low), (-wide, 0, 0), (0, 0, tall)),
            "left": ((left, back, low), (0, -deep, 0), (0, 0, tall)),
            "top": ((left, front, high), (wide, 0, 0), (0, deep, 0)),
            "bottom": ((left, back, low), (wide, 0, 0), (0, -deep, 0)),
        }
        for name, side in sides.items():
            if name not in omit:
                self.sheet(*side, paint, cell)

    def lathe(
        self,
        profile: Sequence[Span],
        paint: Paint,
        sides: int = 6,
        colors: Sequence[int] = (),
        wrap: bool = True,
    ) -> None:
        """Spin a line of (radius, height) about Z. A rising line faces out.

        Unless the pattern is to `wrap` round it, it is painted from the front, with no seam.
        """
        around = max(1, round(_repeats(math.tau * max(profile)[0] / sides, paint.tile[0])))
        colors = colors or [paint.color] * len(profile)
        slopes = [(Vector(b) - Vector(a)).normalized() for a, b in pairwise(profile)]
        slopes = [a + b for a, b in pairwise([slopes[0], *slopes, slopes[-1]])]
        vs = [0.0]
        for a, b in pairwise(profile):
            vs.append(vs[-1] + _repeats(math.dist(a, b), paint.tile[1]))
        for side in range(sides):
            for ring in range(len(profile) - 1):
                corners = [(side, ring), (side + 1, ring), (side + 1, ring + 1), (side, ring + 1)]
                corners = [(i, j) for i, j in corners if profile[j][0] or i == side]
                points, normals = [], []
                for i, j in corners:
                    spin = Matrix.Rotation(math.tau * (i + 0.5) / sides, 3, "Z")
                    points.append((spin @ Vector((profile[j][0], 0, profile[j][1])))[:])
                    normals.append((spin @ Vector((slopes[j].y, 0, -slopes[j].x)))[:])
                uvs = [((i if profile[j][0] else i + 0.5) * around, vs[j]) for i, j in corners]
                self.face(
                    points, paint, uvs if wrap else (), normals, [colors[j] for _, j in corners]
                )

    def finish(self, mood: Mood | None = None, solid: bool = True) -> Object:
        """Make the object. With a mood its light is baked; without, the scene's lights reach it."""
        numbers: dict[tuple[float, ...], int] = {}
        polygons = [
            [numbers.setdefault(point.to_tuple(4), len(numbers)) for point in face.points]
            for face in self._faces
        ]
        if mood:
            self._bake(mood, BVHTree.FromPolygons(list(numbers), polygons))
        mesh = bpy.data.meshes.new(self.name)
        mesh.from_pydata(list(numbers), [], polygons)
        for polygon, face in zip(mesh.polygons, self._faces, strict=True):
            look = material(face.paint.pattern, lit=not mood and not face.paint.glows)
            if look.name not in mesh.materials:
                mesh.materials.append(look)
            polygon.material_index = mesh.materials.find(look.name)
        uvs = [part for face in self._faces for uv in face.uvs for part in uv]
        mesh.uv_layers.new().data.foreach_set("uv", uvs)
        colors = [part for face in self._faces for color in face.colors for part in (*color, 1)]
        attribute = mesh.color_attributes.new(COLORS, "BYTE_COLOR", "CORNER")
        attribute.data.foreach_set("color", colors)
        mesh.color_attributes.active_color_name = mesh.color_attributes.default_color_name = COLORS

        obj = bpy.data.objects.new(self.name, mesh)
        obj.location = self.origin
        obj.liminal64.physics.collision = "AUTO" if solid else "NONE"
        bpy.context.scene.collection.objects.link(obj)
        return obj

    def _bake(self, mood: Mood, surfaces: BVHTree) -> None:
        """Corners that share a place and a normal share their light, so that they stay welded."""
        shared = defaultdict(list)
        for face in self._faces:
            for index, point in enumerate(() if face.paint.glows else face.points):
                shared[point.to_tuple(3), face.normals[index].to_tuple(2)].append((face, index))
        for (place, facing), corners in shared.items():
            point, normal = Vector(place), Vector(facing)
            around = [other - point for face, _ in corners for other in face.points]
            inward = sum(around, Vector()) / len(around)
            inward -= min(0, inward @ normal) * normal  # not under a rounded surface
            sample = point + 0.1 * inward + 0.03 * normal
            light = light_at(sample, normal, mood, self._lamps, surfaces)
            for face, index in corners:
                face.colors[index] = face.colors[index] * light
