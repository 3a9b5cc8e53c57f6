"""Two rooms joined by a portal look like the same rooms joined by a doorway, on every frame."""

import bpy
import pytest
from console_support import (
    TOLERANCE,
    add_player,
    add_two_rooms,
    agreement,
    at,
    block,
    matte,
    new_scene,
)

from support.build import activate, add
from support.game import play

PLATFORMS = ["desktop", "ares"]
THROUGH = "20 forward stick 0.1 0\n200 forward"


def assert_same_walk(on, far, start, script, steps, turn=0, furnish=None, **rooms):
    runs = []
    for place in (None, far):
        new_scene()
        add_two_rooms(place, **rooms)
        add_player(start, turn)
        if furnish:
            furnish()
        runs.append(play(steps[-1], on=on, script=script, pictures=steps))
    real, fake = runs
    crossed = far @ real.last.objects["Player"].matrix.translation
    assert (far.inverted() @ crossed).y > 0, "the walk ends before the door"
    assert (
        fake.last.objects["Player"].matrix.translation - crossed
    ).length < 0.02 * far.median_scale
    scores = {
        a.step: agreement(a.picture, b.picture, TOLERANCE[on])
        for a, b in zip(real.frames, fake.frames, strict=True)
    }
    assert {step: score for step, score in scores.items() if score < 0.99} == {}
    assert not any(frame.dropped for frame in fake.frames)


@pytest.mark.parametrize("on", PLATFORMS)
@pytest.mark.parametrize(
    ("shape", "far"),
    [
        pytest.param("RECTANGLE", at((40, 10, 5), (30, 20, 70), 2), id="turned"),
        pytest.param("ELLIPSE", at((0, 60, 0), (0, 0, 90)), id="ellipse"),
        pytest.param("RECTANGLE", at((20, 0, 0), (0, 180, 0), 1 / 16), id="sixteenth"),
        pytest.param("RECTANGLE", at((0, 300, 0), (90, 0, 0), 16), id="sixteenfold"),
    ],
)
def test_a_walk_through(on, shape, far):
    steps = range(0, 75) if on == "desktop" else [0, 15, 30, 40, *range(48, 62), 74]
    start = (-0.3, -3.6, 0) if shape == "RECTANGLE" else (0, -3.6, 0)
    script = THROUGH if shape == "RECTANGLE" else "200 forward"
    assert_same_walk(on, far, start, script, steps, shape=shape)


@pytest.mark.parametrize("on", PLATFORMS)
@pytest.mark.parametrize("turn", [90, 180, -60])
def test_creeping_through_sideways_or_backwards_shows_no_flash(on, turn):
    """The eye passes the surface in steps of a few millimetres, from 3 cm before it."""
    script = {90: "1 c-right\n3 wait\n" * 20, 180: "80 stick 0 -0.05", -60: "80 stick 0 0.1"}[turn]
    steps = range(0, 40, 1 if on == "desktop" else 2)
    assert_same_walk(on, at((40, 10, 5), (0, 0, 70)), (0, -0.03, 0), script, steps, turn)


@pytest.mark.parametrize("on", PLATFORMS)
def test_light_fog_and_sky_carry_on_across_a_crossing(on):
    def furnish():
        scene = bpy.context.scene
        scene.liminal64.use_fog, scene.liminal64.fog_start = True, 4
        add("Sun", bpy.data.lights.new("Sun", "SUN"), rotation_euler=(0.6, 0.4, 0)).data.energy = 3
        sky = add("Sky")
        for x in (-4, 0, 4):
            block((1, 0.5 + x / 8, 0), (x, 14, 7), (2, 2, 2), "Cloud").parent = sky
        activate(sky)
        bpy.ops.liminal64.constraint_add(type="COPY_CAMERA")

    steps = range(30, 75, 1 if on == "desktop" else 3)
    rooms = {"paint": matte, "roof": False}
    assert_same_walk(on, at((50, 0, 0)), (0, -3.6, 0), "200 forward", steps, 0, furnish, **rooms)
