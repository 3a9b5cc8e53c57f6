"""The walls example, played from end to end."""

import runpy

from liminal64.addon.walls import query
from support.install import ROOT
from support.walls import blender_planes, play


def test_every_body_is_in_shot_and_above_the_floor_on_every_frame(scene):
    runpy.run_path(str(ROOT / "examples/walls.py"))["build"]()
    bodies = [obj for obj in scene.objects if obj.rigid_body and obj.rigid_body.type == "ACTIVE"]
    assert len(bodies) == 12 and query.problems(scene) == []
    cameras = set()
    for frame in play(scene.frame_end):
        centres = [(*body.matrix_world.translation, 1) for body in bodies]
        assert (centres @ blender_planes(scene.camera).T).min() > 0, frame
        assert min(z for _, _, z, _ in centres) > 0, frame
        cameras.add(scene.camera)
    assert len(cameras) == 3
    assert not scene.rigidbody_world.point_cache.is_outdated
