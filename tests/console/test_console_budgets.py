"""When a frame's pools run out, what is far and small gives way, and the game says so."""

import random
import re
from pathlib import Path

import bpy
import numpy as np
import pytest
from console_support import (
    BLUE,
    FACING_BACK,
    GREEN,
    RED,
    WHITE,
    YELLOW,
    add_pair,
    add_player,
    at,
    block,
    like_the_preview,
    matte,
    over_budget,
    where,
)

from liminal64.exporters import limits
from liminal64.exporters.launch.process import Process
from liminal64.exporters.launch.tools import environment
from liminal64.operators import status
from support.build import add, add_box, add_camera, glow
from support.game import picture, play, prepare

both = pytest.mark.parametrize("on", ["desktop", "ares"])


def shuffle_names(seed):
    """Objects are exported in the order of their names."""
    objects = list(bpy.data.objects)
    random.Random(seed).shuffle(objects)
    for number, obj in enumerate(objects):
        obj.name = f"{seed} {number:04}"


def corridor(posts):
    """12 m between facing portals, four deep."""
    settings = bpy.context.scene.liminal64.portals
    settings.depth, settings.color = 4, BLUE
    add_pair(at((0, 12, 1.5)), at((0, 0, 1.5), FACING_BACK), size=(4, 3))
    block(GREEN, (0, 6, -0.1), (4, 12, 0.2), "Zenith of the names: the floor")
    post = add_box("Post", (0.05, 0.05, 0.6), glow(RED), location=(1, 0.6, 0.3))
    for number in range(1, posts):
        add("Post", post.data, location=((-1) ** number, 0.6 + 11 * number / posts, 0.3))
    add_camera((0, 0.2, 1.5), (0, 12, 1.5), lens=24, clip_end=200)


@both
def test_a_corridor_of_posts_is_drawn_four_deep(scene, on):
    corridor(56)
    run = play(on=on, pictures=[0])
    assert (run.frames[0].views, run.frames[0].dropped, run.log) == (5, 0, [])
    assert where(run.frames[0].picture, GREEN, on)[-1].mean() > 0.5
    assert like_the_preview(run.frames[0].picture, on) > 0.97


@both
def test_the_deepest_view_gives_way_and_the_floor_underfoot_stays(scene, on):
    corridor(300)
    run = play(2, on=on, pictures=[0], frames=[1, 2])
    frame = run.frames[0]
    assert frame.views == 4 and frame.dropped > 0 and over_budget(run) == ["meshes"]
    assert where(frame.picture, GREEN, on)[-1].mean() > 0.5
    assert where(frame.picture, BLUE, on)[120, 160]
    assert like_the_preview(frame.picture, on) > 0.97


def test_what_gives_way_does_not_depend_on_names(scene):
    corridor(300)
    frames = []
    for seed in range(3):
        shuffle_names(seed)
        frames += play(on="desktop", pictures=[0]).frames
    assert len({(frame.views, frame.triangles, frame.dropped) for frame in frames}) == 1
    assert all((frame.picture == frames[0].picture).all() for frame in frames)


def test_the_figures_name_the_budget(scene):
    corridor(300)
    assert play(1, script="1 l", frames=[1]).log[-1].endswith("Over budget: meshes")


def test_the_panel_hears_of_it_from_the_games_log(scene, tmp_path):
    corridor(300)
    (line,) = play(frames=[0]).log
    with Process(["echo", line], tmp_path, environment()) as game:
        status.follow_game(game)
        while status.status.game:
            status._relay(game)
    assert status.status.over_budget == {"meshes": line.partition(": ")[2]}


def test_the_manual_lists_every_budget():
    root = Path(__file__).parents[2]
    names = re.findall(r'ROW\(\w+, "(.+?)"', (root / "runtime/core/base/budget.h").read_text())
    listed = re.findall(r"^\| `(.+?)` \|", (root / "docs/budgets.md").read_text(), re.MULTILINE)
    assert len(names) > 20 and sorted(listed) == sorted(names)


def small_ellipses(count, origin=0):
    for number in range(count):
        place = (origin + number % 10 * 1.5 - 7, 30, number // 10 * 2 - 5)
        add_pair(at(place), at((5000, 0, 9 * number)), f"Far {number}", (1.4, 1.4), shape="ELLIPSE")


@both
def test_every_portal_in_sight_is_drawn_and_the_largest_is_opened(scene, on):
    small_ellipses(58)
    add_pair(at((-2.5, 5, 0)), at((500, 0, 0), FACING_BACK), "Zenith", (1.5, 3), shape="ELLIPSE")
    block(GREEN, (500, 3, 0), (30, 1, 30))
    add_camera((0, 0, 0), (0, 1, 0), lens=24)
    scene.liminal64.portals.color, scene.liminal64.portals.views = RED, 1
    run = play(on=on, pictures=[0])
    seen, pixels_a_metre = run.frames[0].picture, 320 * 24 / 36
    assert run.log == [] and run.frames[0].dropped == 0
    assert where(seen, GREEN, on).sum() == pytest.approx(
        np.pi * 0.75 * 1.5 * (pixels_a_metre / 5) ** 2, rel=0.03
    )
    assert where(seen, RED, on).sum() == pytest.approx(
        58 * np.pi * (0.7 * pixels_a_metre / 30) ** 2, rel=0.1
    )


def test_of_portals_within_portals_the_smallest_give_way_whatever_their_names(scene):
    small_ellipses(56, origin=500)
    add_pair(at((500, 14, -4)), at((900, 0, 0), FACING_BACK), "Large", (3, 2), shape="ELLIPSE")
    block(GREEN, (900, 3, 0), (30, 1, 30))
    for x in (-1, 0, 1):  # three doors to the same room
        add_pair(
            at((x * 1.1, 2, 0), (0, 0, -29 * x)), at((500, 0.01 * x, 0), FACING_BACK), size=(1, 1.6)
        )
    add_camera((0, 0, 0), (0, 1, 0), lens=18)
    scene.liminal64.portals.color = RED
    runs = []
    for seed in range(3):
        shuffle_names(seed)
        runs.append(play(on="desktop", pictures=[0]))
        assert over_budget(runs[-1]) == ["portals"]
        assert (runs[-1].frames[0].picture == runs[0].frames[0].picture).all()
    assert where(runs[0].frames[0].picture, GREEN).sum() > 100
    assert play(frames=[0]).frames[0].dropped == runs[0].frames[0].dropped > 0


SPAWNS = """
#include "liminal.h"
#include "liminal_ids.h"

static void start(void)
{
    for (int i = 0; i < COUNT; i++) {
        lm_transform place = lm_object_get_transform(LM_ID_Suzanne);
        place.position = (lm_vec3){i % 8 * 3.0f - 10.5f, 0, 7.5f - i / 8 * 3.0f};
        lm_object copy = lm_object_spawn(LM_ID_Suzanne);
        if (copy == LM_NO_OBJECT) lm_game_log("refused");
        lm_object_set_transform(copy, place);
    }
}

int main(void) { return lm_game_run(&(lm_game){.start = start}); }
"""


@pytest.mark.parametrize(
    ("on", "count", "kind"),
    [
        ("desktop", 10, "plain"),
        ("ares", 10, "plain"),
        ("sanitized", 32, "dense"),
        ("sanitized", 32, "glass"),
        ("sanitized", 32, "many materials"),
        ("sanitized", 32, "many lamps"),
    ],
)
def test_a_spawn_that_succeeds_is_drawn(scene, on, count, kind):
    bpy.ops.mesh.primitive_monkey_add(location=(0, 0, -7))
    monkey = bpy.context.object
    monkey.liminal64.physics.collision = "NONE"
    monkey.data.materials.append(matte(RED) if kind in ("glass", "many lamps") else glow(RED))
    if kind == "dense":
        monkey.modifiers.new("Smooth", "SUBSURF").levels = 2
    elif kind == "glass":
        material = monkey.data.materials[0]
        material.use_nodes = True
        material.node_tree.nodes["Principled BSDF"].inputs["Alpha"].default_value = 0.5
    elif kind == "many materials":
        for number in range(19):
            monkey.data.materials.append(glow((number / 19, 1, 0)))
        for face in monkey.data.polygons:
            face.material_index = face.index % 20
    elif kind == "many lamps":
        for x in range(8):
            add("Lamp", bpy.data.lights.new("Lamp", "POINT"), location=(x, -9, 0)).data.energy = 900
    add_camera((0, -30, 0), lens=36)
    alone = play(frames=[0]).frames[0].triangles
    run = play(on=on, code=f"#define COUNT {count}\n{SPAWNS}", pictures=[0])
    assert (run.frames[0].triangles, run.frames[0].dropped) == ((count + 1) * alone, 0)
    assert "refused" not in run.log
    if kind == "plain":
        red = where(run.frames[0].picture, RED, on)
        assert red[:140].sum() == pytest.approx(count * red[140:].sum(), rel=0.15)


@both
def test_what_is_round_the_players_eye_is_hidden_from_it_alone(scene, on):
    block(WHITE, (0, 0, -0.5), (40, 40, 1), "Floor")
    add_pair(at((0, 3, 1.2)), at((0, -3, 1.2), FACING_BACK))
    player = add_player((0, 0, 0))
    body = block(RED, (0, 0, 1), (0.6, 0.6, 2), "Body")
    body.parent = player
    block(BLUE, (0, 0, 0.6), (0.4, 0.4, 0.5), "Head").parent = body
    block(YELLOW, (0.4, 0.8, 1.4), (0.1, 0.3, 0.1), "Torch").parent = player
    seen = picture(1, on=on)
    assert where(seen, RED, on).sum(axis=1).max() == pytest.approx(0.6 * 320 * 24 / 36 / 5.7, abs=2)
    assert not where(seen, BLUE, on).any() and where(seen, YELLOW, on)[:, 220:].sum() > 500


def test_of_many_earlier_selves_the_nearest_are_drawn(scene):
    """Each lap of 1 s goes back 0.9 s, so the selves walk in single file, 0.4 m apart."""
    scene.liminal64.use_loop = False
    block(WHITE, (0, 0, -0.5), (10, 80, 1), "Floor")
    add_pair(at((0, 4, 1.2)), at((0, 0, 1.2), FACING_BACK), time_offset=-0.9, direction="ENTRY")
    player = add_player((0, 0.1, 0))
    height = play().last.eye.translation.z
    block(RED, (0.2, 0, height), (0.03,) * 3, "Badge").parent = player
    run = play(555, on="desktop", script="555 forward", pictures=[555])
    badges = np.flatnonzero(np.diff(where(run.frames[0].picture, RED)[120, 178:] * 1) == 1) + 178
    assert over_budget(run) == ["selves"]
    assert 320 * 24 / 36 * 0.185 / (badges[::-1] - 160) == pytest.approx(
        [0.4, 0.8, 1.2, 1.6], rel=0.1
    )


def test_the_strongest_lamps_stay_lit_however_many_are_spawned(scene):
    add_box("Wall", (4, 0.1, 4), matte(WHITE))
    add("Suzanne", bpy.data.lights.new("Lamp", "POINT"), location=(900, 0, 0)).data.energy = 100
    add("Beside it", add_box("Shelf", location=(900, 2, 0)).data, location=(900, -2, 0))
    add_camera((0, -3, 0))
    scene.liminal64.spare_objects = 80
    code = SPAWNS.replace(
        "{i % 8 * 3.0f - 10.5f, 0, 7.5f - i / 8 * 3.0f}", "{(COUNT - 1 - i) * 50.0f, -2, 0}"
    )
    one, many = (
        play(on="desktop", code=f"#define COUNT {n}\n{code}", pictures=[0]) for n in (1, 80)
    )
    assert (over_budget(one), over_budget(many)) == ([], ["lamps"])
    assert one.frames[0].picture.mean() > picture().mean() + 30
    assert (one.frames[0].picture == many.frames[0].picture).all()


def test_of_lamps_that_are_just_as_bright_the_same_six_win_whatever_their_names(scene):
    add_box("Box", (2, 2, 2), matte(WHITE))
    for number in range(8):
        lamp = bpy.data.lights.new("Lamp", "POINT")
        lamp.energy, lamp.color = 30, [RED, GREEN, BLUE][number % 3]
        add("Lamp", lamp, location=(number % 4 - 1.5, -2, number // 4 - 0.5))
    add_camera((2, -6, 2))
    assert list(prepare().budget.foreseen) == ["lights"]
    runs = []
    for seed in range(3):
        shuffle_names(seed)
        runs.append(play(on="desktop", pictures=[0]))
        assert over_budget(runs[-1]) == ["lights"]
        assert np.abs(runs[-1].frames[0].picture.astype(int) - runs[0].frames[0].picture).max() <= 1


def test_a_scene_that_fills_the_memory_can_be_pictured(scene):
    box = block(RED, (0, 0, 0), (0.5, 0.5, 0.5))
    box.liminal64.physics.collision = "NONE"
    for number in range(1, 1865):
        add("Copy", box.data, location=(number % 50, 0, number // 50))
    add_camera((25, -60, 18), (25, 0, 18), lens=36)
    box["ballast"] = "x" * (limits.RAM - prepare().budget.ram_bytes - 1000)
    frame = play(on="ares", pictures=[0]).frames[0]
    assert frame.triangles == 1865 * 12 and frame.issue_us > 1865 * 10
    assert where(frame.picture, RED, "ares").mean() > 0.15
