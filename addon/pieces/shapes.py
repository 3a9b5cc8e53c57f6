"""The pieces' palette, and the few solids that their meshes are made of. Fronts face -Y."""

import math
from collections.abc import Sequence
from itertools import pairwise

import bpy
from bpy.types import Material, Mesh
from mathutils import Matrix, Vector

from ..plain_material import new_material

Span = tuple[float, float]
Outline = Sequence[Span]
"""The x and z of a polygon's corners, anticlockwise as seen from the front."""

_LIT = {
    "Stone": (0.72, 0.68, 0.62),
    "Iron": (0.06, 0.06, 0.1),
    "Wood": (0.5, 0.22, 0.07),
    "Paper": (0.95, 0.85, 0.6),
    "Brass": (0.9, 0.55, 0.1),
    "Teal": (0.03, 0.42, 0.45),
    "Red": (0.85, 0.04, 0.06),
}
# What the player must notice glows, so that it shows in any light.
_GLOWING = {
    "Gold": (1.0, 0.55, 0.04),
    "Shine": (1.0, 0.88, 0.35),
    "Mint": (0.15, 1.0, 0.65),
    "Lava": (0.9, 0.08, 0.01),
    "Orange": (1.0, 0.3, 0.01),
    "Blue": (0.03, 0.35, 1.0),
}


def _material(color: str) -> Material:
    """Return the colour's material, which all pieces share."""
    name = f"Piece {color}"
    material: Material | None = bpy.data.materials.get((name, None))
    if material is None:
        material = new_material(name, (_LIT | _GLOWING)[color], glows=color in _GLOWING)
        material.use_backface_culling = True
    return material


def circle(radius: float, sides: int, x: float = 0, z: float = 0) -> list[Span]:
    """Return a regular polygon. With four or eight sides, it has a flat top."""
    angles = (math.tau * (side + 0.5) / sides for side in range(sides))
    return [(x + radius * math.cos(angle), z + radius * math.sin(angle)) for angle in angles]


def rectangle(x: Span, z: Span) -> list[Span]:
    return [(x[0], z[0]), (x[1], z[0]), (x[1], z[1]), (x[0], z[1])]


class Shape:
    """Gathers coloured faces, and makes one mesh of them."""

    def __init__(self) -> None:
        self._faces: list[tuple[str, list[Vector]]] = []
        self.frame = Matrix()
        """Moves and turns what is added from now on."""

    def polygon(self, color: str, points: Sequence[tuple[Span, float]]) -> None:
        """Add a face from corners that each have their own y."""
        self._faces.append((color, [self.frame @ Vector((x, y, z)) for (x, z), y in points]))

    def face(self, color: str, outline: Outline, y: float = 0) -> None:
        self.polygon(color, [(corner, y) for corner in outline])

    def both_faces(self, color: str, outline: Outline, y: float = 0) -> None:
        """Add a face `y` before the middle, and its like as far behind."""
        self.face(color, outline, -y)
        self.face(color, outline[::-1], y)

    def band(self, color: str, *rings: tuple[Outline, float]) -> None:
        """Join outlines that have as many corners, each at its y, from the front to the back."""
        for (front, near), (back, far) in pairwise(rings):
            for a, b in pairwise([*range(len(front)), 0]):
                self.polygon(
                    color, [(front[a], near), (back[a], far), (back[b], far), (front[b], near)]
                )

    def prism(self, color: str, outline: Outline, y: Span) -> None:
        self.face(color, outline, y[0])
        self.band(color, (outline, y[0]), (outline, y[1]))
        self.face(color, outline[::-1], y[1])

    def box(self, color: str, x: Span, y: Span, z: Span) -> None:
        self.prism(color, rectangle(x, z), y)

    def stack(self, color: str, *rings: tuple[Outline, float], top: str | None = None) -> None:
        """Add a solid with no base: outlines of x and y, each at its height, from the bottom."""
        frame = self.frame
        self.frame = frame @ Matrix.Rotation(-math.pi / 2, 4, "X")
        downward = [(outline, -height) for outline, height in reversed(rings)]
        self.face(top or color, *downward[0])
        self.band(color, *downward)
        self.frame = frame

    def mesh(self, name: str) -> Mesh:
        numbers: dict[tuple[float, ...], int] = {}
        polygons = [
            [numbers.setdefault(point.to_tuple(5), len(numbers)) for point in points]
            for _, points in self._faces
        ]
        mesh = bpy.data.meshes.new(name)
        mesh.from_pydata(list(numbers), [], polygons)
        colors = list(dict.fromkeys(color for color, _ in self._faces))
        for color in colors:
            mesh.materials.append(_material(color))
        for polygon, (color, _) in zip(mesh.polygons, self._faces, strict=True):
            polygon.material_index = colors.index(color)
        return mesh
