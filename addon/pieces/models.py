"""What the pieces look like. Each has its origin where it stands, or where it turns."""

import math

from mathutils import Matrix

from .shapes import Shape, circle, rectangle

DOOR_WIDTH, DOOR_HEIGHT = 1.6, 2.4
PORTAL_WIDTH, PORTAL_HEIGHT = 1.3, 2.2
_HALF = DOOR_WIDTH / 2


def _square(half: float) -> list[tuple[float, float]]:
    return rectangle((-half, half), (-half, half))


def door_frame(emblem: str) -> Shape:
    shape, outer = Shape(), _HALF + 0.25
    for x in ((-outer, -_HALF), (_HALF, outer)):
        shape.stack(
            "Stone", (rectangle(x, (-0.2, 0.2)), 0), (rectangle(x, (-0.2, 0.2)), DOOR_HEIGHT)
        )
    top = DOOR_HEIGHT + 0.35
    lintel = [
        (-outer, DOOR_HEIGHT),
        (outer, DOOR_HEIGHT),
        (outer + 0.15, top),
        (-outer - 0.15, top),
    ]
    shape.prism("Stone", lintel, (-0.26, 0.26))
    middle = DOOR_HEIGHT + 0.175
    diamond = [(0, middle - 0.13), (0.22, middle), (0, middle + 0.13), (-0.22, middle)]
    shape.both_faces(emblem, diamond, 0.275)
    return shape


def locked_door() -> Shape:
    """A wooden door with a keyhole, whose hinge is at the origin."""
    shape, x = Shape(), DOOR_WIDTH - 0.42
    shape.box("Wood", (0, DOOR_WIDTH), (-0.05, 0.05), (0, DOOR_HEIGHT))
    for z in (0.4, 1.9):
        strap = [(0, z), (1.2, z), (1.35, z + 0.08), (1.2, z + 0.16), (0, z + 0.16)]
        shape.both_faces("Iron", strap, 0.065)
    shape.both_faces("Gold", circle(0.27, 8, x, 1.2), 0.065)
    shape.both_faces("Iron", circle(0.085, 6, x, 1.27), 0.08)
    shape.both_faces("Iron", [(x - 0.08, 1.04), (x + 0.08, 1.04), (x, 1.27)], 0.08)
    return shape


def sinking_door() -> Shape:
    shape = Shape()
    shape.box("Teal", (-_HALF, _HALF), (-0.08, 0.08), (0, DOOR_HEIGHT))
    for z in (0.7, 1.3):
        chevron = [(0, z), (0.5, z + 0.35), (0.5, z + 0.55), (0, z + 0.2)]
        shape.both_faces("Mint", [*chevron, (-0.5, z + 0.55), (-0.5, z + 0.35)], 0.095)
    return shape


def key() -> Shape:
    shape = Shape()
    outer, inner = circle(0.17, 6, z=0.18), circle(0.08, 6, z=0.18)
    shape.band("Shine", (inner, -0.03), (outer, -0.03))
    shape.band("Gold", (outer, -0.03), (outer, 0.03))
    shape.band("Shine", (outer, 0.03), (inner, 0.03))
    shape.band("Gold", (inner, 0.03), (inner, -0.03))
    shape.box("Gold", (-0.035, 0.035), (-0.025, 0.025), (-0.35, 0.05))
    for z in (-0.33, -0.2):
        shape.both_faces("Shine", rectangle((0.035, 0.16), (z, z + 0.07)))
    return shape


def plate() -> Shape:
    shape = Shape()
    shape.stack("Iron", (circle(0.95, 8), 0), (circle(0.85, 8), 0.04))
    return shape


def plate_top() -> Shape:
    shape = Shape()
    shape.stack("Teal", (circle(0.74, 8), 0), (circle(0.62, 8), 0.12), top="Mint")
    return shape


def crate() -> Shape:
    shape, half = Shape(), 0.3
    turns = [Matrix.Rotation(quarter * math.pi / 2, 4, "Z") for quarter in range(4)]
    for shape.frame in (*turns, *(Matrix.Rotation(s * math.pi / 2, 4, "X") for s in (1, -1))):
        shape.band("Wood", (_square(0.21), -half), (_square(half), -half))
        shape.face("Brass", _square(0.21), -half)
    return shape


def button_post() -> Shape:
    shape = Shape()
    shape.stack("Stone", (_square(0.28), 0), (_square(0.12), 0.3), (_square(0.12), 1.1))
    shape.prism("Iron", circle(0.36, 8, z=1.38), (-0.15, 0.15))
    return shape


def button_cap() -> Shape:
    shape = Shape()
    shape.face("Lava", circle(0.18, 8), -0.14)
    shape.band("Red", (circle(0.18, 8), -0.14), (circle(0.25, 8), 0))
    return shape


def coin() -> Shape:
    shape, rim, face = Shape(), circle(0.28, 8), circle(0.19, 8)
    shape.both_faces("Shine", face, 0.05)
    shape.band("Gold", (face, -0.05), (rim, 0), (face, 0.05))
    return shape


def platform() -> Shape:
    """A deck whose top is at the origin."""
    shape, corner = Shape(), math.sqrt(2)
    shape.stack("Brass", (_square(1), -0.15), (_square(1), 0), top="Teal")
    shape.frame = Matrix.Rotation(math.pi, 4, "X")
    shape.stack("Iron", (_square(1), 0.15), (circle(0.4 * corner, 4), 0.5), top="Mint")
    shape.frame = Matrix.Rotation(-math.pi / 2, 4, "X")
    for way in (1, -1):
        shape.face(
            "Mint", [(-0.4 * way, 0.2 * way), (0.4 * way, 0.2 * way), (0, 0.7 * way)], -0.015
        )
    return shape


def lava() -> Shape:
    shape = Shape()
    shape.stack("Iron", (_square(1.5), 0), (_square(1.4), 0.06), top="Lava")
    for x, y, radius in ((-0.8, -0.7, 0.3), (0.6, -0.5, 0.4), (-0.4, 0.6, 0.45), (0.9, 0.8, 0.25)):
        rings = (circle(radius, 5, x, y), 0.06), (circle(radius / 3, 5, x, y), 0.06 + radius / 2)
        shape.stack("Orange", *rings, top="Shine")
    return shape


def checkpoint() -> Shape:
    shape = Shape()
    shape.stack("Stone", (circle(0.9, 8), 0), (circle(0.8, 8), 0.05), top="Teal")
    pole = circle(0.05, 4, -0.7)
    shape.stack("Brass", (pole, 0.05), (pole, 2.2), (circle(0.12, 4, -0.7), 2.3), (pole, 2.4))
    return shape


def flag() -> Shape:
    shape = Shape()
    shape.both_faces("Mint", [(0, 0), (0.8, 0.25), (0, 0.5)])
    return shape


def sign() -> Shape:
    shape = Shape()
    shape.stack("Wood", (_square(0.05), 0), (_square(0.05), 1.0))
    shape.box("Wood", (-0.55, 0.55), (-0.06, 0.06), (0.95, 1.65))
    shape.face("Paper", rectangle((-0.48, 0.48), (1.02, 1.58)), -0.075)
    for z, end in ((1.42, 0.36), (1.28, 0.36), (1.14, 0.1)):
        shape.face("Iron", rectangle((-0.36, end), (z, z + 0.05)), -0.09)
    return shape


def podium() -> Shape:
    shape = Shape()
    shape.stack("Brass", (circle(1.1, 8), 0), (circle(0.9, 8), 0.12), top="Red")
    return shape


def star() -> Shape:
    shape = Shape()
    rim = [
        (-reach * math.sin(math.tau * corner / 10), reach * math.cos(math.tau * corner / 10))
        for corner, reach in enumerate([0.55, 0.25] * 5)
    ]
    for shape.frame in (Matrix(), Matrix.Rotation(math.pi, 4, "Z")):
        for corner in range(10):
            edge = [(rim[corner - 1], 0.0), (rim[corner], 0.0)]
            shape.polygon("Shine" if corner % 2 else "Gold", [((0, 0), -0.16), *edge])
    return shape


def gun() -> Shape:
    shape, body, back, muzzle = Shape(), circle(0.14, 6), circle(0.08, 6), circle(0.09, 6)
    shape.face("Blue", muzzle, -0.4)
    shape.band("Blue", (muzzle, -0.4), (muzzle, -0.28))
    shape.band("Iron", (muzzle, -0.28), (body, -0.1))
    shape.band("Stone", (body, -0.1), (body, 0.2))
    shape.band("Orange", (body, 0.2), (back, 0.32))
    shape.face("Orange", back[::-1], 0.32)
    shape.box("Iron", (-0.04, 0.04), (0.06, 0.18), (-0.34, -0.1))
    return shape


def portal_rim(color: str) -> Shape:
    shape = Shape()
    inner, outer = (
        [(x * (PORTAL_WIDTH / 2 + grow), z * (PORTAL_HEIGHT / 2 + grow)) for x, z in circle(1, 16)]
        for grow in (-0.03, 0.09)
    )
    shape.band(color, (inner, -0.02), (outer, -0.02))
    return shape
