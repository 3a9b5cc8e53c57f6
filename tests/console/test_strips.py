"""Batches of strips draw exactly the triangles that they were given."""

from collections import Counter

import numpy as np
import pytest

from liminal64.exporters.compile.meshes import strips
from liminal64.exporters.format.constants import STRIP_RESTART


def canonical(triangle):
    turn = triangle.index(min(triangle))
    return (*triangle[turn:], *triangle[:turn])


def unpack(batch):
    vertices, strip = list(batch.slots), []
    for index in batch.indices:
        strip = [*([] if index & STRIP_RESTART else strip), vertices[index & ~STRIP_RESTART]]
        if len(strip) >= 3:
            yield strip[-3:] if len(strip) % 2 else strip[:-4:-1]


def grid(side):
    corner = np.arange(side * side).reshape(side, side)[:-1, :-1].ravel()
    quads = np.column_stack([corner, corner + 1, corner + side + 1, corner + side])
    return np.vstack([quads[:, :3], quads[:, [0, 2, 3]]])


@pytest.mark.parametrize("seed", range(12))
def test_every_triangle_is_drawn_once_and_faces_the_same_way(seed):
    chance = np.random.default_rng(seed)
    tangle = np.array([chance.choice(4 + 9 * seed, 3, replace=False) for _ in range(300)])
    holed = grid(20)[chance.random(722) < 0.8]
    triangles = np.vstack([holed, tangle, holed[:40, ::-1]])
    batches = strips.batches(triangles, chance.integers(-16384, 16384, (400, 3)))
    drawn = Counter(canonical(t) for batch in batches for t in unpack(batch))
    assert drawn == Counter(canonical(t) for t in triangles.tolist())
    for batch in batches:
        assert (len(batch.slots) + 1) // 2 * 72 + 2 * len(batch.indices) + 8 <= 70 * 36


def test_a_smooth_surface_loads_fewer_vertices_than_it_has_triangles():
    points = np.array([(x, y, 0) for y in range(50) for x in range(50)]) * 100
    batches = strips.batches(grid(50), points)
    assert sum(len(batch.slots) for batch in batches) < 0.8 * 2 * 49 * 49
