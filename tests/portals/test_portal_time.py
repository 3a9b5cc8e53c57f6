"""A time portal shows another frame, and disturbs nothing."""

import bpy
import pytest
from portal_support import BLUE, GREEN, RED, add_pair, agreement, block, preview, share

from liminal64.addon.portals.preview import other_time
from support.build import activate, add_camera


@pytest.fixture
def entry(scene):
    """Beyond the exit a red block slides, and a green and a blue one vanish at frame 30."""
    add_camera((0, -2, 0), (0, 0, 0), lens=24)
    scene.frame_end = 100
    slider = block(RED, (38, 4, 0))
    slider.keyframe_insert("location", frame=1)
    slider.location.x = 42
    slider.keyframe_insert("location", frame=100)
    for color, z, path in ((GREEN, 1.5, "hide_render"), (BLUE, -1.5, "hide_viewport")):
        obj = block(color, (40, 4, z))
        for frame in (1, 30):
            for each in {path, "hide_render"}:
                setattr(obj, each, frame == 30)
                obj.keyframe_insert(each, frame=frame)
    return add_pair(((0, 0, 0),), ((40, 0, 0), 180), width=2)[0]


@pytest.mark.quick
@pytest.mark.parametrize(
    "now, seconds, loop, seen",
    [(10, 2, True, 58), (58, -2, True, 10), (90, 1, True, 14), (90, 1, False, 100)],
)
def test_it_shows_the_scene_as_it_is_at_that_frame(scene, entry, now, seconds, loop, seen):
    scene.liminal64.use_loop = loop
    scene.frame_set(seen)
    expected = preview()
    assert (share(expected, GREEN) > 0) == (share(expected, BLUE) > 0) == (seen < 30)
    scene.frame_set(now)
    assert agreement(preview(), expected) < 1
    entry.liminal64.portal.time_offset = seconds
    poses = [obj.matrix_world.copy() for obj in scene.objects]
    assert agreement(preview(), expected) == 1
    assert scene.frame_current == now and poses == [obj.matrix_world for obj in scene.objects]
    assert list(bpy.data.scenes) == [scene]


def test_a_simulation_is_seen_from_its_cache_and_stays_valid(scene, entry):
    falling = block(BLUE, (40, 3, 1), (0.5, 0.5, 0.5))
    activate(falling)
    bpy.ops.rigidbody.object_add()
    entry.liminal64.portal.time_offset = -0.25
    heights = {}
    for frame in range(1, 13):
        scene.frame_set(frame)
        heights[frame] = falling.matrix_world.translation.z
    cache = scene.rigidbody_world.point_cache
    before = cache.info, cache.is_outdated
    frames = []
    bpy.app.handlers.frame_change_post.append(lambda scene, _: frames.append(scene.frame_current))
    try:
        other_time.prepare(scene)
        past = falling.evaluated_get(other_time.depsgraph_at(scene, 6))
        assert past.matrix_world.translation.z == pytest.approx(heights[6])
        assert other_time.depsgraph_at(scene, 18)
    finally:
        bpy.app.handlers.frame_change_post.pop()
    bpy.context.view_layer.update()
    assert frames == [] and (cache.info, cache.is_outdated) == before
    assert falling.matrix_world.translation.z == heights[12]
    scene.frame_set(13)
    step = heights[12] - falling.matrix_world.translation.z
    assert step == pytest.approx(heights[11] - heights[12], rel=0.15)


def test_other_times_follow_edits_and_the_frame(scene, entry):
    entry.liminal64.portal.time_offset = 1
    other_time.prepare(scene)
    scene.frame_set(30)
    entry.location.z = 7
    bpy.context.view_layer.update()
    assert other_time.is_ready(scene)
    assert entry.evaluated_get(other_time.depsgraph_at(scene, 54)).matrix_world.translation.z == 7


def test_the_scenes_that_hold_other_times_are_never_saved(scene, entry, tmp_path):
    entry.liminal64.portal.time_offset = 1
    other_time.prepare(scene)
    assert len(bpy.data.scenes) > 1
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "time.blend"), copy=True)
    with bpy.data.libraries.load(str(tmp_path / "time.blend")) as (saved, _):
        assert list(saved.scenes) == [scene.name]
