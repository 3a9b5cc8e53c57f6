"""Shoot Portal, against plain geometry. The room is 8 x 8 x 4 m, and the player's eye 1.5 m up."""

import math
import random

import numpy as np
import pytest
from mathutils import Vector

from support import physics
from support.build import add_box
from support.game import play
from support.physics import add_body, add_pair, add_player, add_room, key
from support.rules import do, when

WIDTH, HEIGHT = 1.2, 2.2


@pytest.fixture
def gun(scene):
    """Z shoots the portal A, and R its partner B."""
    add_room((0, 0, 0))
    ends = add_pair(((0, 0, 20), (0, 0, 0)), ((5, 0, 20), (0, 0, 0)), width=WIDTH, height=HEIGHT)
    for button, end in zip("ZR", ends, strict=True):
        end.hide_render = True
        when(None, "BUTTON", do("SHOOT_PORTAL", target=end), button=button)
    return ends


def lay(portal, at, degrees):
    portal.location, portal.rotation_euler, portal.hide_render = at, np.radians(degrees), False


def shot(script="1 z", on="sanitized"):
    steps = sum(int(line.split()[0]) for line in script.splitlines()) + 2
    return play(steps, script=script, on=on).last.objects


def front(portal):
    return portal.matrix.to_3x3() @ Vector((0, -1, 0))


@pytest.mark.parametrize("on", ["sanitized", "ares"])
def test_a_portal_slides_out_of_a_corner_and_down_to_the_floor(gun, on):
    add_player((3.7, 0, 0))
    portal = shot(on=on)["A"]
    assert portal.visible and front(portal)[:] == pytest.approx((0, -1, 0), abs=1e-4)
    assert portal.matrix.translation[:] == pytest.approx((4 - WIDTH / 2, 4, HEIGHT / 2), abs=0.015)


def test_a_portal_lies_on_a_floor_and_on_a_ceiling(gun):
    add_player(rotation_euler=(0, 0, 0.5))
    ends = shot("40 c-down\n1 z\n80 c-up\n1 r")
    ahead = Vector((-math.sin(0.5), math.cos(0.5), 0))
    for name, height, facing in (("A", 0, 1), ("B", 4, -1)):
        expected = ahead * abs(height - 1.5) / math.tan(1) + Vector((0, 0, height))
        assert ends[name].matrix.translation[:] == pytest.approx(expected[:], abs=0.02)
        assert front(ends[name])[:] == pytest.approx((0, 0, facing), abs=1e-4)
        assert abs(ends[name].matrix.col[2].xyz.dot(ahead)) == pytest.approx(1, abs=1e-4)


def test_a_portal_stays_on_its_panel_and_clear_of_its_partner(gun):
    add_player((-1.4, 0, 0))
    add_box("Panel", (3, 0.2, 3), location=(0, 3, 1.5))
    ends = shot("1 z\n17 c-right\n20\n1 r")
    a, b = (ends[name].matrix.translation for name in "AB")
    assert a[:] == pytest.approx((-1.5 + WIDTH / 2, 2.9, HEIGHT / 2), abs=0.015)
    assert ends["B"].visible and WIDTH * 0.98 < b.x - a.x < WIDTH * 1.2


@pytest.mark.parametrize("fault", ["narrow", "cluttered", "untagged", "moving", "taken"])
def test_a_portal_that_does_not_fit_is_not_laid(gun, scene, fault):
    add_player()
    panel = add_box("Panel", (1 if fault == "narrow" else 1.6, 0.2, 3), location=(0, 3, 1.5))
    scene.liminal64.rules[0].actions[0].tag = "white"
    panel.liminal64.tags = "grey" if fault == "untagged" else "white"
    if fault == "cluttered":
        add_box("Shelf", (3, 0.4, 0.05), location=(0, 2.8, 1))
    if fault == "moving":
        key(panel, "location", {1: (0, 3, 1.5), 100: (0, 2, 1.5)})
    if fault == "taken":
        lay(gun[1], (0, 2.9, 1.1), (0, 0, 0))
    portal = shot("5\n1 z")["A"]
    assert not portal.visible and portal.matrix.translation.z == 20


def test_a_shot_goes_through_a_doorway(gun):
    add_player()
    add_room((30, 0, 0))
    add_pair(((0, 4, 1.1), (0, 0, 0)), ((26, 1, 1.1), (0, 0, 90)), name="Door ")
    assert shot()["A"].matrix.translation[:] == pytest.approx((34, 1, HEIGHT / 2), abs=0.015)


def test_a_ball_keeps_its_speed_and_z_does_not_pick_it_up(gun):
    add_player()
    lay(gun[1], (0.3, 1.2, 0), physics.FLOOR)
    add_body("Ball", (0.3, 1.2, 1.9), "SPHERE", size=0.3, damped=False)
    run = physics.play("1 z", 50)
    after = np.argmax(run.position("Ball")[:, 1] > 3)
    assert run.velocity("Ball")[after, 1] == pytest.approx(-math.sqrt(2 * 9.81 * 1.9), rel=0.04)


def test_what_is_halfway_into_a_portal_that_moves_is_left_on_the_floor(gun):
    add_player()
    lay(gun[0], (0, 0, 0), physics.FLOOR)
    lay(gun[1], (2, -2, 4), physics.CEILING)
    add_body("Crate", (0, -0.7, 0.9), size=0.4)
    run = physics.play(24, "1 z", 60)
    assert run.position("Player")[24, 2] < -0.7 and 0 < run.position("Crate")[24, 2] < 0.15
    assert run.position("Player")[-1] == pytest.approx((0, 0, 0), abs=0.02)
    assert run.position("Crate")[-1] == pytest.approx((0, -0.7, 0.2), abs=0.02)


def test_nothing_leaves_a_room_in_which_portals_are_shot_at_random(gun):
    chance = random.Random(3)
    add_player()
    add_box("Pillar", (1, 1, 4), location=(2, 2, 2))
    crates = [f"Crate{n}" for n in range(6)]
    for n, name in enumerate(crates):
        add_body(name, (n - 2.5, -1.5, 0.3), "BOX" if n % 2 else "SPHERE", size=0.5)
    script = []
    for _ in range(400):
        script += [
            f"{chance.randint(1, 35)} {chance.choice(['c-up', 'c-down', 'c-down'])}",
            f"1 {chance.choice('zr')}",
            physics.walk(chance.randint(1, 40), turn=chance.uniform(-1, 1)),
            f"{chance.randint(1, 25)} c-up",
        ]
    run = physics.play(*script, every=10)
    assert {traveller for _, traveller, _ in run.events("cross")} > {"Player"}
    for places in (run.eye[:, :3, 3], *map(run.position, crates)):
        assert len(places) == len(run.steps)
        assert (np.abs(places - (0, 0, 2)) < (4.01, 4.01, 2.01)).all()
