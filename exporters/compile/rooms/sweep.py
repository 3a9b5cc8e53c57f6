"""Divides a plane into the trapezoids that some triangles cover, and those that they leave open.

Edges that two triangles share cancel. The rest cut the plane into upright slabs, and within a slab,
a place is covered if more edges below it run right than left.
"""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

Point = tuple[float, float]
Outline = list[tuple[Point, Point]]
"""Edges, with what is covered on their left."""
_MOST_WORK = 100_000  # edges in all slabs. A plane as intricate as that is taken to hide nothing


class Trapezoid(NamedTuple):
    left: float
    right: float
    bottom: Point
    """Its height at the left and at the right, as is `top`."""
    top: Point
    is_covered: bool

    def corners(self) -> list[Point]:
        sides = (self.left, self.right, self.right, self.left)
        return list(zip(sides, (*self.bottom, *self.top[::-1]), strict=True))


class _Edge(NamedTuple):
    x: float
    y: float
    slope: float
    winding: int


def outline(triangles: Iterable[Sequence[Point]]) -> Outline:
    """Return the edges round triangles that are all anticlockwise."""
    edges = Counter(edge for a, b, c in triangles for edge in ((a, b), (b, c), (c, a)))
    return [(a, b) for (a, b), count in edges.items() for _ in range(count - edges[b, a])]


def _slab(
    edges: list[_Edge], left: float, right: float, reach: float, tolerance: float
) -> Iterator[list[Trapezoid]]:
    """Yield a slab's trapezoids from the bottom up, in narrower slabs if edges cross in it."""
    lines = [(y + (left - x) * slope, y + (right - x) * slope, w) for x, y, slope, w in edges]
    lines.sort(key=lambda line: line[0] + line[1])
    for below, above in pairwise(lines):
        at_left, at_right = above[0] - below[0], above[1] - below[1]
        if min(at_left, at_right) < -tolerance:
            middle = left + (right - left) * at_left / (at_left - at_right)
            if left + tolerance < middle < right - tolerance:
                yield from _slab(edges, left, middle, reach, tolerance)
                yield from _slab(edges, middle, right, reach, tolerance)
                return
    stack: list[Trapezoid] = []
    bottom, winding = (-reach, -reach), 0
    for start, end, change in (*lines, (reach, reach, 0)):
        if max(start - bottom[0], end - bottom[1]) > tolerance:
            if stack and stack[-1].is_covered == (winding > 0):
                bottom = stack.pop().bottom
            stack.append(Trapezoid(left, right, bottom, (start, end), winding > 0))
            bottom = start, end
        winding += change
    yield stack


def _continues(before: Trapezoid, after: Trapezoid, tolerance: float) -> bool:
    share = (before.right - before.left) / (after.right - before.left)
    return before.is_covered == after.is_covered and all(
        abs(a + (d - a) * share - b) <= tolerance and abs(b - c) <= tolerance
        for (a, b), (c, d) in ((before.bottom, after.bottom), (before.top, after.top))
    )


def trapezoids(edges: Outline, reach: float, tolerance: float) -> list[Trapezoid]:
    """Tile the square that reaches so far from the origin. Thinner gaps than `tolerance` close."""
    bounds = [-reach]
    for x in sorted({x for edge in edges for x, _ in edge}):
        if x > bounds[-1] + tolerance:
            bounds.append(x)
    slabs: list[list[_Edge]] = [[] for _ in bounds]
    spans = [sorted(bisect_right(bounds, x) - 1 for x, _ in edge) for edge in edges]
    if sum(last - first for first, last in spans) > _MOST_WORK:
        return [Trapezoid(-reach, reach, (-reach, -reach), (reach, reach), is_covered=False)]
    for ((ax, ay), (bx, by)), (first, last) in zip(edges, spans, strict=True):
        if first < last:
            edge = _Edge(ax, ay, (by - ay) / (bx - ax), 1 if bx > ax else -1)
            for slab in slabs[first:last]:
                slab.append(edge)

    done: list[Trapezoid] = []
    growing: list[Trapezoid] = []
    for slab, (left, right) in zip(slabs, pairwise([*bounds, reach]), strict=True):
        for stack in _slab(slab, left, right, reach, tolerance):
            growing.reverse()
            for number, each in enumerate(stack):
                while growing and growing[-1].top[1] < each.top[0] - tolerance:
                    done.append(growing.pop())
                if growing and _continues(growing[-1], each, tolerance):
                    old = growing.pop()
                    bottom, top = (old.bottom[0], each.bottom[1]), (old.top[0], each.top[1])
                    stack[number] = each._replace(left=old.left, bottom=bottom, top=top)
            done += growing
            growing = stack
    return done + growing
