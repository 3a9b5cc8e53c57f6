"""The offscreen preview against Cycles, against real doorways, and against itself."""

import random

import bpy
import numpy as np
import pytest
from mathutils import Matrix, Vector
from portal_slow import SLOW
from portal_support import (
    BLUE,
    GREEN,
    HEIGHT,
    RED,
    WIDTH,
    YELLOW,
    add_clutter,
    add_pair,
    add_room,
    agreement,
    block,
    cycles,
    place,
    preview,
    read_png,
    share,
)

from liminal64.addon.portals.preview import headless, renderer
from liminal64.addon.portals.preview.picture import write_preview
from liminal64.addon.problems import LiminalError
from support.build import add_camera, glow

FAR = (40, 0, 0)


@pytest.fixture
def rooms(scene):
    """Two closed rooms. The camera looks at the +Y wall of the one at the origin."""
    add_room((0, 0, 0), seed=1)
    add_room(FAR, seed=2)
    add_clutter(FAR, spread=2)
    add_camera((0.6, 0.5, 1.5), (0, 4, 1.1), lens=28)
    return scene


def assert_like_cycles(folder, *portals):
    """Also check that the portals fill enough of the picture for the comparison to matter."""
    picture = preview()
    assert agreement(picture, cycles(folder)) >= 0.99
    for portal in portals:
        portal.hide_render = True
    assert agreement(picture, preview()) < 0.93


@pytest.mark.quick
def test_a_portal_flat_on_a_wall(rooms, tmp_path):
    assert_like_cycles(tmp_path, *add_pair(((0, 4, 1.1),), ((40, -4, 1.1), 180)))


@pytest.mark.parametrize(
    "entry, leave, settings",
    [
        pytest.param(((0, 3, 1.3), 25), ((37, 2, 2), (20, 35, 70)), {}, id="turned"),
        pytest.param(((0, 4, 1.1),), ((43.5, 0, 1), -90, 0.5), {}, id="shrinking"),
        pytest.param(((0, 3, 1), 0, 0.8), ((40, -4, 2), 180, 1.7), {}, id="growing"),
        pytest.param(((0, 3, 1.2),), ((40, 0, 4), (90, 0, 0)), {"shape": "ELLIPSE"}, id="oval"),
    ],
)
def test_turned_and_scaled_portals(rooms, tmp_path, entry, leave, settings):
    assert_like_cycles(tmp_path, *add_pair(entry, leave, **settings))


def test_a_partly_hidden_portal(rooms, tmp_path):
    block(RED, (0.1, 3, 1), (0.25, 0.25, 4))
    block(GREEN, (-0.5, 4, 0.5), (0.5, 0.5, 0.5))
    assert_like_cycles(tmp_path, *add_pair(((0, 4, 1.1),), ((40, -4, 1.1), 180), width=2))


def test_a_blocker_behind_the_exit_is_not_seen(rooms, tmp_path):
    pair = add_pair(((0, 4, 1.1),), ((40, -2.5, 1.1), 160))
    block(RED, (40, -3.5, 1.5), (3, 0.5, 3))
    assert share(preview(), RED) == 0
    assert_like_cycles(tmp_path, *pair)


def test_a_portal_seen_through_another(rooms, tmp_path):
    add_room((80, 0, 0), seed=3)
    add_pair(((0, 4, 1.1),), ((40, 2.6, 1.1), 180), width=2)
    inner = add_pair(((40, 4, 1.1),), ((78, -2, 1.5), 150), width=1.6)
    block(YELLOW, (40, 3.3, 0.5), (0.3, 0.3, 1))
    assert_like_cycles(tmp_path, *inner)


def test_two_portals_that_overlap_on_screen(rooms, tmp_path):
    behind = add_pair(((-0.4, 4, 1.1),), ((40, -4, 1.1), 180), width=2.4)
    add_pair(((0.7, 2.8, 1.1),), ((44, 0, 1.1), -90))
    assert_like_cycles(tmp_path, *behind)


def test_an_orthographic_view_through_a_scaled_portal(rooms, tmp_path):
    add_camera((1.5, 1, 1.8), (0, 4, 1.1), type="ORTHO", ortho_scale=3, shift_x=0.1)
    assert_like_cycles(tmp_path, *add_pair(((0, 4, 1.1),), ((40, -4, 1.7), 180, 1.5)))


@pytest.mark.parametrize("cut", ["clipping planes", "oblique"])
def test_far_floors_and_walls_are_not_culled_from_any_angle(scene, tmp_path, monkeypatch, cut):
    """Every engine culls alike, so EEVEE's oblique projection is tried in quick Solid shading."""
    monkeypatch.setattr(renderer, "_is_eevee", lambda _: cut == "oblique")
    add_room((0, 0, 0), seed=1)
    add_room((50, 0, 0), (30, 30, 4), seed=2)
    add_pair(((0, 4, 1.1),), ((50, -15, 1.1), 180), width=2, direction="ENTRY")
    chance = random.Random(1)
    for distance in (0.05, 0.5, 1, 3, 6) * 2:
        eye = (chance.uniform(-1, 1), 4 - distance, chance.uniform(0.5, 2))
        target = (chance.uniform(-2, 2), 4.5, chance.uniform(0, 2))
        add_camera(eye, target, lens=20, clip_start=0.005)
        assert agreement(preview(), cycles(tmp_path)) >= 0.995, (eye, target)
    add_camera((2, 1, 2), (1, 4, 1), type="ORTHO", ortho_scale=4)
    block(RED, (50, -14.8, 1), (0.2, 0.2, 0.2))
    assert agreement(preview(), cycles(tmp_path)) >= 0.99


@pytest.mark.quick
@pytest.mark.parametrize("look", ["flat", "lit"])
def test_a_portal_looks_like_a_real_doorway(scene, look):
    def picture():
        for material in bpy.data.materials:
            if look == "lit" and material.name.startswith("Glow"):
                tree = material.node_tree
                lit, output = tree.nodes["Principled BSDF"], tree.nodes["Material Output"]
                lit.inputs["Base Color"].default_value = material.diffuse_color
                tree.links.new(lit.outputs[0], output.inputs["Surface"])
        return preview()

    def second_room(centre):
        add_room(centre, seed=2, without=["-y"])
        add_clutter(centre)

    add_room((0, 0, 0), seed=1, without=["+y"])
    add_camera((0.8, 0.7, 1.6), (0, 4, 1.1), lens=28, clip_start=0.01)
    frame = [((-2.4, 2), (3.2, 4)), ((2.4, 2), (3.2, 4)), ((0, 3.1), (1.6, 1.8))]
    for (x, z), (width, height) in frame:
        block(BLUE, (x, 4, z), (width, 1e-4, height))
    before = set(scene.objects)
    second_room((0, 8, 0))
    doorway = picture()

    bpy.context.view_layer.update()
    away = Matrix.Translation((70, 20, -9)) @ Matrix.Rotation(2, 4, Vector((1, 2, 3)))
    away @= Matrix.Scale(3, 4)
    for obj in set(scene.objects) - before:
        obj.matrix_world = away @ obj.matrix_world
    block(BLUE, (0, 4.05, 2), (8, 0.1, 4))
    assert agreement(picture(), doorway) < 0.85
    _, leave = add_pair(((0, 4, 1.1),), ((0, 4, 1.1), 180), width=1.6)
    leave.matrix_world = away @ leave.matrix_world
    assert agreement(picture(), doorway) >= 0.995


@pytest.mark.parametrize("look", [(0, 1, 0), (1, 0.02, -0.2), (-1, 1, 0.3), (1, -0.3, 0)])
@pytest.mark.parametrize("size", [1, 2])
def test_pictures_just_before_and_after_a_crossing_match(rooms, look, size):
    """The near plane is 10 cm from the eye, and so well inside the uncut wall."""
    entry, leave = add_pair(((0, 4, 1.1),), ((36, 0, 1.1 * size), 90, size))
    through = leave.matrix_world @ Matrix.Rotation(np.pi, 4, "Z") @ entry.matrix_world.inverted()
    pictures = []
    for y in (3.99, 3.9995, 4.0005):
        eye = Vector((0.1, y, 1.3))
        camera = add_camera(eye, eye + Vector(look), lens=24, clip_start=0.1)
        if y > 4:
            camera.matrix_world = through @ camera.matrix_basis
        pictures.append(preview())
    assert len(np.unique(pictures[2].reshape(-1, 3), axis=0)) >= 2
    assert agreement(pictures[0], pictures[1]) >= 0.96
    assert agreement(pictures[1], pictures[2]) >= 0.99


def test_facing_portals_recurse_to_the_depth_and_the_budget(scene):
    add_room((0, 0, 0), (8, 3, 4))
    add_pair(((0, 1.5, 1.5),), ((0, -1.5, 1.5), 180), width=2)
    add_camera((0, -1, 1.5), (0, 1, 1.5), lens=24)
    settings = scene.liminal64.portals
    settings.color = RED
    for settings.depth, settings.views, levels in ((1, 6, 1), (3, 6, 3), (4, 2, 2)):
        focal = 24 / 36 * WIDTH / (2.5 + 3 * levels)
        area = 2 * 2.2 * focal**2 / (WIDTH * HEIGHT)
        assert share(preview(), RED) == pytest.approx(area, rel=0.12)


def test_backs_and_one_way_exits_show_nothing(rooms, tmp_path):
    plain = preview()
    entry, _ = add_pair(((0, 3, 1.1), 180), ((40, -4, 1.1), 180))
    assert agreement(preview(), plain) == 1
    assert agreement(cycles(tmp_path), plain) >= 0.995
    place(entry, (0, 3, 1.1))
    entry.liminal64.portal.direction = "EXIT"
    assert agreement(preview(), plain) == 1
    assert agreement(cycles(tmp_path), plain) >= 0.995


def test_a_copy_camera_sky_surrounds_the_portals_camera(scene):
    add_camera((0, 0, 1), (0, 4, 1))
    sky = block(BLUE, (0, 0, 0), (30, 30, 30), "Sky")
    sun = block(YELLOW, (0, 12, 0), (1, 1, 1))
    sun.parent = sky
    sky.liminal64.constraints.add().type = "COPY_CAMERA"
    direct = preview()
    assert share(direct, YELLOW) > 0.01 and share(direct, BLUE) > 0.9
    add_pair(((0, 4, 1),), ((500, 0, 70), 180), width=2)
    assert agreement(preview(), direct) >= 0.999
    assert sky.matrix_world.translation == Vector((0, 0, 1))


@pytest.mark.parametrize("upright", [False, True])
def test_a_billboard_faces_the_camera_of_the_view_that_it_is_seen_in(scene, upright):
    camera = add_camera((0, 0, 2), (0, 8, 0.5))
    sign = block(YELLOW, (0, 8, 0.5), (1, 0.001, 1), "Sign")
    entry = sign.liminal64.constraints.add()
    entry.type, entry.use_upright = "LOOK_AT", upright
    direct = preview()
    assert share(direct, YELLOW) > 0.03

    # The sign still faces the real camera, along Y, and the exit sees it along X.
    add_pair(((0, 4, 1.1),), ((-4, 60, 1.1), 90), width=2)
    sign.location = (0, 60, 0.5)
    assert agreement(preview(), direct) >= 0.999
    sight = camera.location - sign.location
    assert (-sign.matrix_world.col[1].xyz).angle(sight) < 0.03


@SLOW
def test_material_preview(rooms, tmp_path):
    rooms.view_settings.view_transform = "Standard"
    rooms.eevee.taa_samples, rooms.render.filter_size, rooms.render.dither_intensity = 1, 0, 0
    add_pair(((0, 4, 1.1),), ((40, -2.5, 1.1), 160), width=2)
    block(RED, (40, -3.5, 1.5), (3, 0.5, 3))
    assert agreement(preview(shading="MATERIAL"), cycles(tmp_path)) >= 0.99

    grey = glow((0.2, 0.2, 0.2))
    for obj in rooms.objects:
        if obj.name.startswith(("Wall", "Block")):
            obj.data.materials[0] = grey
    rooms.view_settings.view_transform = "AgX"
    assert np.ptp(preview(shading="MATERIAL")) <= 2


@pytest.mark.quick
def test_the_written_picture_shows_what_a_render_would_and_changes_nothing(rooms, tmp_path):
    add_pair(((0, 4, 1.1),), ((40, -4, 1.1), 180))
    block(RED, (0, 2, 1), (0.3, 0.3, 0.3)).hide_render = True
    tucked = block(GREEN, (-1, 3, 1), (0.5, 0.5, 0.5))
    tucked.hide_set(True)
    tucked.hide_viewport = True
    tucked.active_material.diffuse_color = (1, 1, 1, 1)
    write_preview(rooms, tmp_path / "preview.png", WIDTH, HEIGHT)
    assert agreement(read_png(tmp_path / "preview.png"), cycles(tmp_path)) >= 0.99
    assert tucked.hide_get() and tucked.hide_viewport
    assert tucked.active_material.diffuse_color[:] == (1, 1, 1, 1)
    assert list(bpy.data.scenes) == [rooms]


def test_a_file_saved_in_material_preview_can_be_drawn(rooms, tmp_path):
    space, _ = headless.find_viewport()
    space.shading.type = "MATERIAL"
    assert_like_cycles(tmp_path, *add_pair(((0, 4, 1.1),), ((40, -4, 1.1), 180)))
    assert space.shading.type == "MATERIAL"


def test_a_picture_that_cannot_be_made_says_why(scene, tmp_path):
    with pytest.raises(LiminalError, match="no active camera"):
        write_preview(scene, tmp_path / "a.png", 32, 24)
    camera = add_camera(type="PANO")
    with pytest.raises(LiminalError, match='"Camera" must be Perspective'):
        write_preview(scene, tmp_path / "a.png", 32, 24)
    camera.data.type = "PERSP"
    with pytest.raises(LiminalError, match="not 0x24"):
        write_preview(scene, tmp_path / "a.png", 0, 24)
    with pytest.raises(LiminalError, match="Cannot write"):
        write_preview(scene, tmp_path / "missing" / "a.png", 32, 24)
