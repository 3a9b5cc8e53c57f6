"""Arches, doorways, columns and the like, each added to a model in its present frame."""

import math
from itertools import pairwise, product

from .model import Model, Span
from .paints import COLUMN, FLAME, GOLD, IRON, LEAVES, RAILING, ROCK, RUNNER, TILES, TRIM, Paint

DOOR_WIDTH, DOOR_HEIGHT = 2.0, 3.0


def archway(
    model: Model, opening: Span, outside: Span, depth: float, paint: Paint, steps: int = 6
) -> None:
    """Add a wall `depth` before y = 0, pierced by an arch. Sizes are (width, height)."""
    radius, half, top = opening[0] / 2, outside[0] / 2, outside[1]
    spring = opening[1] - radius
    angles = [math.pi * i / steps for i in range(steps + 1)]
    curve = [(radius * math.cos(a), spring + radius * math.sin(a)) for a in angles]
    for (x0, z0), (x1, z1) in pairwise([(radius, 0), *curve, (-radius, 0)]):
        points = [(x0, 0, z0), (x0, -depth, z0), (x1, -depth, z1), (x1, 0, z1)]
        normals = [(-x, 0, min(0, spring - z)) for x, _, z in points]
        model.face(points, TRIM if paint.pattern else paint, (), normals)
    crown = (0, opening[1])
    for side in (1, -1):
        quarter = curve[: steps // 2 + 1]
        shapes = [[(radius, 0), (half, 0), (half, spring), curve[0]]]
        shapes += [[curve[0], (half, spring), (half, top)], [crown, (half, top), (0, top)]]
        shapes += [[a, (half, top), b] for a, b in pairwise(quarter)]
        for shape in shapes:
            model.face([(side * x, -depth, z) for x, z in shape[::side]], paint)


def wall_with_doors(
    model: Model, x: Span, top: float, paint: Paint, *sills: Span, y: float = 0, cell: float = 4
) -> None:
    """Add a wall that leaves out what a portal hides, on each sill: an x and a z."""

    def cuts(low: float, high: float, edges: list[float]) -> list[float]:
        found = [low]
        for start, end in pairwise(sorted({low, high, *edges})):
            count = math.ceil((end - start) / cell)
            found += [start + (end - start) * (n + 1) / count for n in range(count)]
        return found

    half = DOOR_WIDTH / 2
    xs = cuts(*x, [middle + side for middle, _ in sills for side in (-half, half)])
    zs = cuts(0, top, [z + rise for _, z in sills for rise in (0, DOOR_HEIGHT)])
    for (x0, x1), (z0, z1) in product(pairwise(xs), pairwise(zs)):
        across, up = (x0 + x1) / 2, (z0 + z1) / 2
        if not any(abs(across - middle) < half and 0 < up - z < DOOR_HEIGHT for middle, z in sills):
            model.face([(x0, y, z0), (x1, y, z0), (x1, y, z1), (x0, y, z1)], paint)
    for middle, z in sills:  # or a pixel between the floor and the portal might show the sky
        model.floor((middle - half, middle + half), (y, y + 0.3), RUNNER, z)


def doorway(model: Model, paint: Paint = TRIM) -> None:
    """Add the frame that rounds off a door-sized portal."""
    archway(model, (DOOR_WIDTH - 0.04, DOOR_HEIGHT - 0.02), (2.3, 3.2), 0.12, paint)
    model.box((-1.15, 1.15), (-0.12, 0), (0, 3.2), paint, omit="front back top bottom")
    model.box((-1.3, 1.3), (-0.3, 0), (3.2, 3.42), GOLD, omit="back")


def door_case(model: Model, paint: Paint = TRIM) -> None:
    """Add a doorway that stands by itself."""
    doorway(model, paint)
    model.box((-1.15, 1.15), (0, 0.3), (0, 3.42), paint, omit="front bottom")


def column(model: Model, radius: float, height: float, sides: int = 6) -> None:
    foot, wide = radius, radius * 1.9
    model.lathe([(wide, 0), (wide, foot), (radius * 0.7, foot * 1.4)], TRIM, sides=4)
    model.lathe([(radius, foot), (radius * 0.85, height - foot)], COLUMN, sides)
    model.lathe([(radius * 0.8, height - foot * 1.8), (wide, height)], GOLD, sides=4)


def lantern(model: Model, reach: float) -> None:
    model.lathe([(0, -0.26), (0.2, 0.16)], FLAME, sides=4, colors=(0xFF9040, FLAME.color))
    model.lathe([(0.28, 0.14), (0, 0.38)], IRON, sides=4)
    model.lamp((0, 0, 0), reach)


def lamp_post(model: Model) -> None:
    model.lathe([(0.16, 0), (0.05, 0.5), (0.04, 2.3)], IRON, sides=3)
    with model.at(z=2.45):
        lantern(model, 2)


def cypress(model: Model, height: float) -> None:
    profile = [(0.05 * height, 0), (0.14 * height, 0.28 * height), (0, height)]
    model.lathe(profile, LEAVES, sides=5, colors=(0x1E4858, LEAVES.color, 0x78BC88))


def railing(model: Model, *corners: Span) -> None:
    for (x0, y0), (x1, y1) in pairwise(corners):
        model.sheet((x0, y0, 0), (x1 - x0, y1 - y0, 0), (0, 0, 1), RAILING, cell=4)


def carpeted_floor(model: Model, x: Span, y: Span, paint: Paint, cell: float = 3) -> None:
    """Add a floor with a carpet along x = 0, which shows the way."""
    model.floor((x[0], -1), y, paint, cell=cell)
    model.floor((-1, 1), y, RUNNER, cell=cell)
    model.floor((1, x[1]), y, paint, cell=cell)


def crag(model: Model, radius: float) -> None:
    """Add the rock under a floating island."""
    profile = [(0, -1.5 * radius), (0.7 * radius, -0.5 * radius), (radius, 0)]
    model.lathe(profile, ROCK, sides=6, colors=(0xE8A0B0, ROCK.color, 0x786090))


def terrace(model: Model, half: float) -> None:
    """Add a square with a railing round it, and a carpet along x = 0."""
    carpeted_floor(model, (-half, half), (-half, half), TILES)
    corners = [(-half, -half), (half, -half), (half, half), (-half, half)]
    railing(model, *corners, corners[0])


def clock(model: Model) -> None:
    """Add a clock, at the height at which it hangs over a doorway."""
    with model.at(0, -0.45, 3.95):
        with model.at(turn=90, roll=-90):
            model.lathe([(0.75, 0), (0.62, 0.05)], GOLD, sides=10)
            model.lathe([(0.62, 0.05), (0, 0.05)], FLAME, sides=10)
        for roll, reach in ((-60, 0.36), (60, 0.55)):
            with model.at(0, -0.07, roll=roll):
                model.face([(0, 0, -0.1), (0.07, 0, 0), (0, 0, reach), (-0.07, 0, 0)], IRON)
