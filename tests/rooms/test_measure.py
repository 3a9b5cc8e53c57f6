"""Measure finds the slow places of a level, says why, and is near what ares takes."""

from pathlib import Path

import bpy
import numpy as np
import pytest
from mathutils import Matrix

from liminal64.exporters.measure import places
from liminal64.operators.status import status
from support import buildings
from support.build import add, add_box, add_camera, glow
from support.game import play, prepare
from support.physics import add_floor, add_pair, add_player, add_room
from support.window import run_in_window


def measure():
    assert bpy.ops.liminal64.measure() == {"FINISHED"}
    return status.export.survey


def add_statue(location, name="Statue"):
    bpy.ops.mesh.primitive_uv_sphere_add(segments=96, ring_count=48, radius=0.5, location=location)
    bpy.context.object.name = name


def eyes():
    return np.array([eye[:3, 3] for eye in places.eyes_of(prepare().model)])


def test_it_stands_in_every_room_that_the_player_can_reach_and_nowhere_else(scene):
    buildings.build(3, buildings.Style(storeys=2, detail=3))
    add_player((1, 1, 0))
    found = eyes()
    assert {tuple(cell) for cell in (found[:, :2] // buildings.ROOM).tolist()} == set(
        np.ndindex(3, 3)
    )
    assert 1 < found[:, 2].min() <= found[:, 2].max() < 2


def test_it_goes_through_portals(scene):
    add_room((0, 0, 0))
    add_room((100, 0, 0))
    add_room((200, 0, 0))
    add_pair(((0, 3.9, 1.1), (0, 0, 0)), ((100, 3.9, 1.1), (0, 0, 0)))
    add_player()
    assert set((eyes()[:, 0] / 100).round()) == {0, 1}


def test_the_worst_place_is_in_sight_of_the_dense_mesh_which_it_names(scene):
    buildings.build(3, buildings.Style(detail=3, culled=True))
    add_player((1, 1, 0))
    add_statue((15, 15, 1.5))
    found = measure()
    worst = found.worst[0]
    toward = (15, 15, 1.5) - worst.eye[:3, 3]
    assert '"Statue"' in worst.cause and worst.frame_ms == worst.rsp_ms > 1.3 * found.median_ms
    assert -worst.eye[:3, 2] @ toward > 0.7 * np.linalg.norm(toward)
    times = [each.frame_ms for each in found.worst]
    assert len(times) == 5 and times == sorted(times, reverse=True)


def crowd():
    pebble = add_box("Pebble", (0.1, 0.1, 0.1), glow((1, 1, 1))).data
    for number in range(400):
        add("Pebble", pebble, location=(number % 20 / 5 - 2, 30, number // 20 / 5))


def mist():
    glass = glow((1, 1, 1))
    shader = glass.node_tree.nodes["Principled BSDF"]
    glass.node_tree.links.new(shader.outputs[0], glass.node_tree.nodes["Material Output"].inputs[0])
    shader.inputs["Alpha"].default_value = 0.2
    for number in range(3):
        add_box("Mist", (20, 0.5, 20), glass, location=(0, 3 + number, 0))


def vista():
    add_pair(((0, 3, 1.1), (0, 0, 0)), ((900, 0, 1.1), (0, 0, 180)), "Door ")
    add_statue((900, 5, 1.1))
    add_statue((900, 7, 1.1))


@pytest.mark.parametrize(
    ("make", "cause"),
    [(crowd, "objects in view"), (mist, "transparent"), (vista, 'seen through "Door A"')],
)
def test_it_names_the_cause(scene, make, cause):
    add_floor(4)
    add_player()
    make()
    assert cause in measure().worst[0].cause


def test_an_empty_scene_has_nothing_to_measure_and_a_faulty_one_says_why(scene):
    assert measure().worst == []
    first, second = add("First"), add("Second")
    first.liminal64.constraints.add().target = second
    second.liminal64.constraints.add().target = first
    with pytest.raises(RuntimeError, match="First"):
        bpy.ops.liminal64.measure()


@pytest.mark.parametrize("on", ["sanitized", "ares"])
def test_its_estimates_are_near_the_games_own(scene, on):
    buildings.build(3, buildings.Style(turn=0.4), paint=buildings.plain)
    add_pair(((3, 6, 1.1), (0, 0, 20)), ((6, 16, 1.1), (0, 0, 40)))
    add_camera((2, 3, 1.5), (3, 6, 1.2), lens=24)
    worst = measure().worst
    steps = buildings.film([((0, 0, 0), (0, 1, 0))] * len(worst))
    for marker, place in zip(scene.timeline_markers, worst, strict=True):
        marker.camera.matrix_world = Matrix(place.eye.tolist())
    frames = play(steps[-1], on=on, frames=steps).frames
    for place, frame in zip(worst, frames, strict=True):
        assert place.views == frame.views
        assert place.triangles == pytest.approx(frame.triangles, rel=0.3)
        assert place.fill_ms == pytest.approx(frame.fill_us / 1000, rel=0.3)
        if on == "ares":
            assert place.rsp_ms == pytest.approx(frame.rsp_us / 1000, rel=0.3)
            assert place.cpu_ms == pytest.approx(frame.cpu_us / 1000, rel=0.3)


def test_a_click_takes_the_viewport_to_the_place(archive, tmp_path):
    seen = run_in_window(Path(__file__).with_name("measure_session.py"), archive, tmp_path)
    assert np.array(seen["viewport"]) == pytest.approx(np.array(seen["worst"]), abs=1e-3)
