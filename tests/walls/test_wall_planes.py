"""The plane maths, against Blender's own projection."""

import random

import pytest
from wall_support import as_rows, assert_same_planes, blender_planes, random_camera

from liminal64.addon.walls import query


@pytest.mark.quick
def test_planes_agree_with_blenders_projection_matrix(scene):
    rng = random.Random(1)
    for _ in range(200):
        camera = random_camera(rng)
        assert_same_planes(as_rows(query.planes(scene)), blender_planes(camera))
