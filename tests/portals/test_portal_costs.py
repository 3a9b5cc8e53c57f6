"""What the preview draws and holds on to, counted and not timed."""

import bpy
import gpu
import pytest
from portal_support import add_pair, add_room, block, place

from liminal64.addon.portals.preview import clipping, headless
from liminal64.addon.portals.preview.picture import camera_view
from liminal64.addon.portals.preview.plan import Rect, plan_views
from liminal64.addon.portals.preview.renderer import Pool, Renderer
from liminal64.addon.portals.preview.world import SceneWorld
from support.build import activate, add, add_camera

SCREEN = Rect(0, 0, 320, 240)


@pytest.fixture
def entry(scene):
    add_room((40, 0, 0))
    add_camera((0, 0, 1), (0, 4, 1))
    return add_pair(((0, 4, 1),), ((40, -4, 1), 180), direction="ENTRY")[0]


@pytest.fixture
def renderer():
    renderer = Renderer()
    yield renderer
    renderer.free()


def draw(renderer, budget=6):
    """Return the pictures of the views through portals."""
    headless.start_gpu()
    space, region = headless.find_viewport()
    clipping.prepare(space, region)
    world = SceneWorld(bpy.context.evaluated_depsgraph_get())
    root = camera_view(world, SCREEN)
    plan_views(root, world, 1, budget)
    renderer.render(root, world, space, region)
    return renderer.pictures


@pytest.mark.parametrize("at, turn", [((9, 4, 1), 0), ((0, -4, 1), 180), ((0, 4, 1), 180)])
def test_off_screen_behind_or_facing_away_nothing_is_drawn(entry, renderer, at, turn):
    place(entry, at, turn)
    assert draw(renderer) == {} and renderer.buffer_count == 0


def test_a_small_portal_gets_a_small_buffer(entry, renderer):
    entry.location.y = 40
    (picture,) = draw(renderer).values()
    assert (picture.texture.width, picture.texture.height) == (40, 30)


def test_the_budget_goes_to_the_largest(entry, renderer):
    add_pair(((1.5, 9, 1),), ((40, 0, 1), 180), direction="ENTRY")
    assert len(draw(renderer)) == 2
    (view,) = draw(renderer, budget=1)
    assert view.camera[:3, 3] == pytest.approx((40, -8, 1), abs=1e-4)


def test_buffers_are_reused_and_then_freed(entry, renderer):
    for entry.location.x in (0, 0.1, 0.2):
        assert len(draw(renderer)) == 1 and renderer.buffer_count == 2
    entry.location.x = 9
    counts = [len(draw(renderer)) + renderer.buffer_count for _ in range(32)]
    assert counts[0] == 2 and counts[-1] == 0


@pytest.mark.quick
def test_making_buffers_leaves_the_viewports_bound_even_if_that_fails():
    headless.start_gpu()
    viewport, pool = gpu.types.GPUOffScreen(37, 21), Pool()
    with viewport.bind():
        for width in range(1, 40):  # more than Blender's stack of frame buffers holds
            pool.get(width, 8)
            assert gpu.state.viewport_get() == (0, 0, 37, 21)
        with pytest.raises(RuntimeError):
            pool.get(1 << 24, 8)
        assert gpu.state.viewport_get() == (0, 0, 37, 21)
    pool.trim(0)
    viewport.free()


def test_portals_leave_the_rigid_body_cache_valid(scene, entry, renderer):
    activate(block((1, 0, 0), (40, 0, 3)))
    bpy.ops.rigidbody.object_add()
    bystander = add("Bystander")
    for frame in range(1, 6):
        scene.frame_set(frame)
    cache = scene.rigidbody_world.point_cache
    before = cache.info
    bystander.location.x = 1
    assert draw(renderer)
    bpy.context.view_layer.update()
    assert not cache.is_outdated and cache.info == before
