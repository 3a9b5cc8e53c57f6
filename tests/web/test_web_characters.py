"""Walk To and the third-person camera in Chromium, against the desktop."""

import math

import numpy as np

from support.build import add, add_box, add_camera, glow
from support.characters import add_sky, add_worm, bend
from support.game import play, prepare
from support.physics import add_floor, add_player
from support.rules import do, when


def test_a_walker_and_a_player_in_third_person_are_as_on_the_desktop(scene):
    add_sky()
    add_camera(lens=24)
    add_floor(30)
    add_box("Wall", (1, 8, 3), location=(3, 0, 1.5))
    hero = add_worm("Hero", glow((1, 0, 0)))[0]
    hero.parent = add_player((0, 0, 0), view="THIRD", walk_clip=bend(hero, "Stride"))
    walker = add_worm("Walker", glow((0, 1, 0)), location=(-4, 6, 0))[0]
    when(walker, "START", do("WALK_TO", place=add("Goal", location=(1, 4, 0)), pace=3))
    steps, contents = [30, 60, 100], prepare().checked()
    script = "30 forward\n30 wait\n40 c-left"
    web, native = (
        play(100, on=on, script=script, contents=contents, states=steps, pictures=steps)
        for on in ("web", "desktop")
    )

    assert web.last.objects["Player"].matrix.translation.y > 1.5
    assert math.dist(web.last.objects["Walker"].matrix.translation, (-4, 6, 0)) > 4
    assert abs(web.last.eye.to_euler().z) > 0.5
    for ours, theirs in zip(web.states, native.states, strict=True):
        assert ours.objects == theirs.objects and ours.eye == theirs.eye
    for ours, theirs in zip(web.frames, native.frames, strict=True):
        difference = np.abs(ours.picture.astype(int) - theirs.picture).max(axis=2)
        assert (difference <= 1).mean() >= 0.99, ours.step
    for color in ((255, 0, 0), (0, 255, 0)):
        assert (web.frames[1].picture == color).all(axis=2).sum() > 100
