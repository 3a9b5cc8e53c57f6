"""Occlusion saves triangles, and changes no picture."""

import math
import random

import bpy
import numpy as np
import pytest
from mathutils import Euler, Matrix, Vector
from rooms_support import always_divide, changed_pixels, on_and_off, triangles

from support import buildings, examples
from support.build import add
from support.buildings import ROOM, STOREY, STYLES, Style
from support.corpus import each_file, open_corpus
from support.game import play

SIDE, VIEWS = 4, 40


def at(location, degrees=(0, 0, 0), scale=1):
    return Matrix.LocRotScale(location, Euler(np.radians(degrees)), [scale] * 3)


def random_views(style, chance):
    """Three in four are indoors, and some of those right against a wall or in a doorway."""
    size, height = SIDE * ROOM, style.storeys * STOREY
    for number in range(VIEWS):
        eye, target = (
            Vector((chance.uniform(0, size), chance.uniform(0, size), chance.uniform(0.1, height)))
            for _ in range(2)
        )
        if number % 4 == 1:
            eye.x = round(eye.x / ROOM) * ROOM + chance.choice([0, 0.03, -0.15, 0.25])
        elif number % 4 == 3:
            turn, far = chance.uniform(0, math.tau), chance.choice([1, 1, 4]) * size
            eye += Vector((math.cos(turn), math.sin(turn), chance.uniform(-0.2, 0.6))) * far
        yield style.matrix @ eye, style.matrix @ target


@pytest.mark.parametrize("name", STYLES)
def test_a_building_looks_the_same_with_far_fewer_triangles(scene, name):
    style = STYLES[name]
    buildings.build(SIDE, style)
    steps = buildings.film(list(random_views(style, random.Random(name))), clip_end=300)
    on, off = on_and_off(steps)
    assert not changed_pixels(on, off).any()
    share = 0.8 if name == "one-sided faces" else 0.65  # half of those are seen through
    assert triangles(on)[::2].sum() < share * triangles(off)[::2].sum()


@pytest.mark.parametrize(
    "lens", [{"type": "ORTHO", "ortho_scale": 5}, {"lens": 9, "clip_start": 1.5, "shift_x": 0.2}]
)
def test_a_near_plane_that_cuts_walls_shows_what_is_behind_them(scene, lens):
    style = Style(turn=1)
    buildings.build(SIDE, style)
    on, off = on_and_off(buildings.film(list(random_views(style, random.Random(2))), **lens))
    assert not changed_pixels(on, off).any()
    assert triangles(on).sum() < triangles(off).sum()


def test_one_mesh_with_more_lamps_than_it_can_have_is_lit_the_same(scene):
    style = Style(joined=True, turn=0.54, culled=True)
    buildings.build(3, style, paint=buildings.plain)
    add("Sun", bpy.data.lights.new("Sun", "SUN"), rotation_euler=(0.5, 0.3, 0))
    for number in range(9):
        place = style.matrix @ Vector((number % 3 * ROOM + 2, number // 3 * ROOM + 2, 2))
        add("Lamp", bpy.data.lights.new("Lamp", "POINT"), location=place).data.energy = 100
    steps = buildings.film(list(random_views(style, random.Random(5)))[:16], clip_end=300)
    on, off = on_and_off(steps)
    assert not changed_pixels(on, off).any()
    assert triangles(on).sum() < triangles(off).sum()


@pytest.mark.parametrize("on", ["desktop", "ares"])
def test_what_shows_through_gaps_is_drawn(scene, on):
    """The eyes are near the height of the gaps above the walls, where these line up."""
    style, chance = Style(gap=0.03, turn=0.4), random.Random(6)
    buildings.build(SIDE, style)
    views = [
        [style.matrix @ Vector((chance.uniform(0, 24), chance.uniform(0, 24), z)) for z in (eye, 2)]
        for eye in np.linspace(2.99, 2.6, VIEWS if on == "desktop" else 6)
    ]
    assert not changed_pixels(*on_and_off(buildings.film(views), on)).any()


def test_walls_hide_things_in_the_views_through_portals(scene):
    style, chance = Style(thickness=0, turn=0.7), random.Random(3)
    buildings.build(3, style)
    scene.liminal64.portals.views = 15
    views = []
    for x, y in ((0, 0), (2, 1)):
        on_a_wall = style.matrix @ at((ROOM * x + 3, ROOM * (y + 1), 1.2))
        in_the_open = style.matrix @ at((ROOM * y + 3, 15, 1.4), (10, 0, 100 * x), 1 - x / 4)
        entry = add("Entry", matrix_world=on_a_wall).liminal64.portal
        entry.partner = add("Exit", matrix_world=in_the_open)
        entry.width, entry.height = 3, 2
        for portal in (on_a_wall, in_the_open) * 8:
            back = chance.choice([0.01, 0.08, 1, 2.5])
            eye = portal @ Vector((chance.uniform(-1.4, 1.4), -back, chance.uniform(-0.5, 0.5)))
            views.append((eye, eye + portal.to_3x3() @ Vector((chance.uniform(-1, 1), 1, 0))))
    on, off = on_and_off(buildings.film(views))
    assert min(frame.views for frame in on) > 1
    assert not changed_pixels(on, off).any()
    assert triangles(on).sum() < 0.5 * triangles(off).sum()


def test_the_tour_looks_the_same_all_the_way_through(scene, monkeypatch):
    always_divide(monkeypatch)
    examples.build("tour")
    steps = range(0, max(examples.legs(examples.TOUR_SCRIPT).values()), 40)
    script, code = examples.TOUR_SCRIPT.read_text(), examples.TOUR_CODE.read_text()
    on, off = on_and_off(steps, script=script, code=code)
    assert not changed_pixels(on, off).any()


@each_file
def test_other_peoples_levels_look_the_same_from_inside_and_outside(name, monkeypatch):
    """Most are too small or too open for their cells to pay, and would otherwise have none."""
    always_divide(monkeypatch)
    open_corpus(name)
    meshes = [obj for obj in bpy.context.scene.objects if obj.type == "MESH"]
    points = np.array([obj.matrix_world @ Vector(c) for obj in meshes for c in obj.bound_box])
    low, size, chance = points.min(axis=0), np.ptp(points, axis=0), np.random.RandomState(0)
    views = low + size * chance.uniform(size=(VIEWS, 2, 3))
    views[::4, 0] += size * chance.uniform(-1, 1, (VIEWS // 4, 3))
    on, off = on_and_off(buildings.film(views, clip_end=4 * size.max()))
    assert not changed_pixels(on, off).any()


def test_the_console_draws_the_same(scene):
    style = Style(turn=0.3)
    buildings.build(SIDE, style)
    on, off = on_and_off(buildings.film(list(random_views(style, random.Random(4)))[:6]), "ares")
    assert not changed_pixels(on, off).any()
    assert sum(frame.rsp_us for frame in on) < 0.5 * sum(frame.rsp_us for frame in off)


def test_the_showcase_looks_the_same_all_the_way_through(scene, monkeypatch):
    always_divide(monkeypatch)
    examples.build("showcase")
    end, runs = max(examples.legs(examples.SHOWCASE_SCRIPT).values()), []
    for uses_occlusion in (True, False):
        for level in bpy.data.scenes:
            level.liminal64.use_occlusion = uses_occlusion
        script = examples.SHOWCASE_SCRIPT.read_text()
        runs.append(play(end, on="desktop", script=script, pictures=range(0, end, 100)).frames)
    assert not changed_pixels(*runs).any()
    assert triangles(runs[0]).sum() < triangles(runs[1]).sum()
