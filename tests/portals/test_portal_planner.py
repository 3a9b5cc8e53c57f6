"""The preview's planner of views, against the game's."""

import random
from pathlib import Path
from typing import NamedTuple

import bpy
import numpy as np
import pytest
from mathutils import Vector
from portal_support import add_pair

from liminal64.addon.portals.preview import other_time
from liminal64.addon.portals.preview.picture import camera_view
from liminal64.addon.portals.preview.plan import Rect, plan_views
from liminal64.addon.portals.preview.world import SceneWorld
from support import game, physics
from support.build import add_camera

HARNESS = Path(__file__).with_name("view_tree.c").read_text()
SCREEN = Rect(0, 0, 320, 240)
FRAMES = 25


class Planned(NamedTuple):
    is_open: bool
    area: float
    eye: tuple | None


def game_trees(frames):
    """For each frame, what the game plans, by the names of the portals on the way there."""
    trees = []
    for kind, *words in map(str.split, game.play(frames, code=HARNESS).log):
        if kind == "tree":
            assert words == ["0"], "the scene is past the game's buffers"
            trees.append({})
        else:
            is_open, area, *eye = map(float, words[1:])
            trees[-1][words[0]] = Planned(bool(is_open), area, tuple(eye))
    assert len(trees) == frames
    return trees


def preview_tree(scene, frame):
    scene.frame_set(frame)
    other_time.prepare(scene)
    world = SceneWorld(bpy.context.evaluated_depsgraph_get())
    root = camera_view(world, SCREEN)
    plan_views(root, world, scene.liminal64.portals.depth, scene.liminal64.portals.views)

    def below(view, path):
        names = {portal: name for name, portal in world.portals(view.frame).items()}
        for opening in view.openings:
            child, way = opening.view, f"{path}/{names[opening.portal]}"
            area = opening.share * SCREEN.width * SCREEN.height
            yield way, Planned(child is not None, area, child and child.camera[:3, 3])
            yield from below(child, way) if child else ()

    return dict(below(root, ""))


def opened(tree):
    return {path for path, planned in tree.items() if planned.is_open}


def assert_same_tree(ours, theirs):
    assert opened(ours) == opened(theirs)
    for path in ours.keys() | theirs.keys():
        areas = [tree[path].area if path in tree else 0 for tree in (ours, theirs)]
        assert areas[0] == pytest.approx(areas[1], rel=2e-3, abs=0.5), path
    for path in opened(ours):
        np.testing.assert_allclose(ours[path].eye, theirs[path].eye, rtol=1e-4, atol=1e-3)


def random_end(rng, angle):
    """On a ring, and facing its middle or nearly, so that portals see each other."""
    place = Vector((-np.sin(angle), np.cos(angle), 0)) * rng.uniform(3, 6)
    place.z = rng.uniform(-1, 1)
    turn = (rng.uniform(-20, 20), rng.uniform(-180, 180), np.degrees(angle) + rng.uniform(-40, 40))
    return place, turn, rng.choice([1, 1, rng.uniform(0.6, 1.6)])


def random_scene(scene, rng, lens):
    """Three pairs, and a camera that jumps to a new place in each frame."""
    scene.render.fps, scene.frame_end = 60, FRAMES
    scene.liminal64.portals.depth = rng.randint(1, 4)
    scene.liminal64.portals.views = rng.randint(1, 12)
    portals = []
    for _ in range(3):
        portals += add_pair(
            *(random_end(rng, rng.uniform(0, 2 * np.pi)) for _ in range(2)),
            width=rng.uniform(1, 5),
            height=rng.uniform(1, 5),
            shape=rng.choice(["RECTANGLE", "ELLIPSE"]),
            direction=rng.choice(["BOTH", "BOTH", "BOTH", "ENTRY"]),
        )
    camera = add_camera(
        type=lens,
        lens=rng.uniform(12, 40),
        ortho_scale=rng.uniform(4, 12),
        shift_x=rng.choice([0, rng.uniform(-0.3, 0.3)]),
        clip_start=rng.uniform(0.05, 1),
        clip_end=rng.choice([100, rng.uniform(6, 20)]),
    )
    scene.render.resolution_x = rng.choice([320, 200, 500])
    places, turns = {}, {}
    for frame in range(1, FRAMES + 1):
        near = rng.choice(portals).matrix_world @ Vector((0.2, -rng.uniform(0.01, 1), 0.1))
        places[frame] = rng.choice([near, Vector([rng.uniform(-2, 2) for _ in range(3)])])
        sight = rng.choice(portals).location - places[frame] + Vector((rng.random(),) * 3)
        turns[frame] = sight.to_track_quat("-Z", "Y").to_euler()
    physics.key(camera, "location", places)
    physics.key(camera, "rotation_euler", turns)
    return portals


@pytest.mark.parametrize("lens", ["PERSP", "ORTHO"])
def test_both_plan_the_same_views_of_random_scenes(lens):
    depths, refused = set(), 0
    for seed in range(6):
        bpy.ops.wm.read_homefile(use_empty=True, use_factory_startup=True)
        scene = bpy.context.scene
        random_scene(scene, random.Random(seed), lens)
        for frame, theirs in enumerate(game_trees(FRAMES), 1):
            print(f"seed {seed}, frame {frame}")
            assert_same_tree(preview_tree(scene, frame), theirs)
            depths |= {path.count("/") for path in opened(theirs)}
            limit = scene.liminal64.portals.depth
            refused += sum(path.count("/") <= limit for path in theirs.keys() - opened(theirs))
    assert depths >= {1, 2, 3} and refused > 20  # so recursion and the budget were both tried


def test_one_view_goes_to_a_rectangle_before_an_ellipse_of_larger_bounds(scene):
    scene.liminal64.portals.views = 1
    add_camera((0, -8, 0))
    add_pair(((-1.2, 0, 0),), ((40, 0, 0),), shape="ELLIPSE", width=2, height=2)
    rectangle, _ = add_pair(((1.2, 0, 0),), ((80, 0, 0),), width=1.9, height=1.9)
    assert opened(preview_tree(scene, 1)) == opened(game_trees(1)[0]) == {f"/{rectangle.name}"}


def test_a_view_looks_out_of_an_exit_where_it_is_at_the_other_time(scene):
    scene.render.fps, scene.frame_end = 60, 120
    add_camera((0, -4, 0))
    _, moving = add_pair(((0, 0, 0),), ((40, 0, 0), 180), time_offset=1)
    physics.key(moving, "location", {1: (40, 0, 0), 121: (52, 0, 0)})
    assert preview_tree(scene, 1)["/A"].eye == pytest.approx((46, -4, 0), abs=1e-3)
    assert_same_tree(preview_tree(scene, 1), game_trees(1)[0])
