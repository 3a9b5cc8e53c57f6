"""Convex polygons in space, as lists of tuples, which for so few corners is quicker than numpy."""

from itertools import pairwise
from math import hypot

Point = tuple[float, float, float]
Polygon = list[Point]
Plane = tuple[float, float, float, float]
"""A unit normal and a constant, which give a point's height in front of it."""


def split(polygon: Polygon, plane: Plane, tolerance: float) -> tuple[Polygon, Polygon]:
    """Return the parts in front and behind. One that is no thicker than `tolerance` is empty.

    A polygon that lies in the plane is on both sides.
    """
    a, b, c, d = plane
    heights = [a * x + b * y + c * z + d for x, y, z in polygon]
    reaches_front, reaches_back = max(heights) > tolerance, min(heights) < -tolerance
    if not (reaches_front and reaches_back):
        return [] if reaches_back else polygon, [] if reaches_front else polygon
    front, back = [], []
    p, hp = polygon[-1], heights[-1]
    for q, hq in zip(polygon, heights, strict=True):
        if min(hp, hq) < -tolerance and max(hp, hq) > tolerance:
            t = hp / (hp - hq)
            cut = (p[0] + (q[0] - p[0]) * t, p[1] + (q[1] - p[1]) * t, p[2] + (q[2] - p[2]) * t)
            front.append(cut)
            back.append(cut)
        if hq >= -tolerance:
            front.append(q)
        if hq <= tolerance:
            back.append(q)
        p, hp = q, hq
    return front, back


def area(polygon: Polygon) -> float:
    ox, oy, oz = polygon[0]
    total = 0.0
    for (ax, ay, az), (bx, by, bz) in pairwise((x - ox, y - oy, z - oz) for x, y, z in polygon[1:]):
        total += hypot(ay * bz - az * by, az * bx - ax * bz, ax * by - ay * bx)
    return total / 2
