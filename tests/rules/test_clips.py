"""Blender's actions, played on demand. Blender's own playback is the answer."""

import bpy
import numpy as np
import pytest
from mathutils import Matrix

from support.build import add, add_box
from support.game import play, prepare
from support.physics import add_body, add_floor, add_pair, add_player
from support.playback import assert_placed, key
from support.rules import changes, count, do, wait, when

pytestmark = pytest.mark.usefixtures("scene")


def keyed(obj, path="location", values=None, interpolation="LINEAR"):
    """Give an object an action, by default a rise of 2 m in a second, and return it."""
    at = obj.location.copy()
    key(obj, path, values or {1: at, 25: (at.x, at.y, at.z + 2)}, interpolation)
    return obj.animation_data.action


def clip(action, **settings):
    return do("PLAY_CLIP", clip=action, **settings)


def heights(run, name="Door"):
    return [round(state.objects[name].matrix.translation.z, 3) for state in run.states]


def in_blender(obj, frame):
    bpy.context.scene.frame_set(int(frame), subframe=frame % 1)
    return obj.matrix_world.copy()


@pytest.mark.quick
@pytest.mark.parametrize("on", ["sanitized", "ares"])
def test_an_object_waits_in_its_first_pose_and_then_moves_as_in_blender(on):
    door = add_box("Door", parent=add("Frame", location=(1, 2, 3), rotation_euler=(0, 0, 1)))
    knob = add_box("Knob", (0.1,) * 3, location=(0, 1, 0), parent=door)
    keyed(door, "scale", {11: (1, 1, 1), 23: (1, 2, 3)}, "BEZIER")
    action = keyed(door, "rotation_euler", {11: (0, 0, 0.5), 23: (1, 0, 2)}, "BEZIER")
    when(door, "START", wait(1), clip(action))
    when(door, "CLIP_END", count("ended"))
    run = play(100, states=range(100), on=on)
    for state in run.states:
        frame = 11 + max(0, state.step - 60) * 24 / 60
        assert_placed(state.objects["Knob"].matrix, in_blender(knob, frame), state.step)
    assert changes(run, "ended") == [(90, 1)]


@pytest.mark.quick
def test_an_export_leaves_the_animation_as_it_was(scene):
    door, other = add_box("Door"), add_box("Other", location=(5, 0, 0.5))
    action = keyed(door)
    when(None, "START", clip(action, target=door), clip(action, target=other))
    scene.frame_set(13)
    prepare().checked()
    assert door.animation_data.action == action and other.animation_data is None
    assert (door.location.z, other.location[:], scene.frame_current) == (1, (5, 0, 0.5), 13)
    assert in_blender(door, 25).translation.z == 2


def test_backward_returns_from_wherever_it_is_and_a_two_way_clip_stays_at_its_end():
    door = add_box("Door")
    action = keyed(door)
    when(door, "BUTTON", clip(action), button="A")
    when(door, "BUTTON", clip(action, backward=True), button="B")
    when(door, "CLIP_END", count("ended"))
    script = "1 b\n30 a\n15 b\n60 a\n1 wait\n30 a\n70 b"
    run = play(207, script=script, states=[2, 32, 47, 107, 137, 168])
    assert heights(run) == [0, 1, 0.5, 2, 2, 1, 0]
    assert run.last.variables == {"ended": 2}


def test_a_one_way_clip_starts_again_a_loop_goes_round_and_stop_holds():
    door, wheel = add_box("Door"), add_box("Wheel")
    action = keyed(door)
    when(door, "START", clip(action), wait(1.5), clip(action))
    when(wheel, "START", clip(action, use_loop=True), wait(1.75), do("STOP_CLIP"))
    when(wheel, "CLIP_END", count("ended"))
    run = play(200, states=[75, 105])
    assert (heights(run), heights(run, "Wheel")) == ([2, 0.5, 2], [0.5, 1.5, 1.5])
    assert run.last.variables == {"ended": 0}


@pytest.mark.parametrize("stashed", [False, True])
def test_an_action_that_is_not_assigned_plays_and_the_nearest_gives_the_first_pose(stashed):
    door = add_box("Door")
    opens = keyed(door)
    door.animation_data.action = None
    closes = keyed(door, "location", {1: (0, 0, 2), 13: (0, 0, 0)})
    door.animation_data.action, door.location = None, (0, 0, 0.1)
    if stashed:
        door.animation_data.nla_tracks.new().strips.new("Opens", 1, opens)
    when(door, "BUTTON", clip(closes), button="B")
    when(door, "BUTTON", clip(opens), button="A")
    run = play(120, script="29 wait\n60 a\n1 b", states=[29, 60, 105])
    assert heights(run) == [0, 1, 1, 0]


def test_a_clip_takes_an_object_over_from_the_world_clock():
    door = add_box("Door")
    sinks = keyed(door, "location", {1: (0, 0, 0), 25: (0, 0, -4)})
    door.animation_data.action, door.location = None, (0, 0, 0)
    keyed(door)
    when(door, "START", wait(0.5), clip(sinks))
    assert heights(play(200, states=[30, 60])) == [1, -2, -4]


def test_one_action_moves_a_hierarchy():
    gate = add("Gate", location=(0, 0, 5))
    left, right = (add_box(name, parent=gate) for name in ("Left", "Right"))
    action = keyed(left)
    right.animation_data_create().action = action
    if hasattr(action, "slots"):
        right.animation_data.action_slot = action.slots.new("OBJECT", "Right")
        right.keyframe_insert("location", frame=1)
        right.location.z = -2
        right.keyframe_insert("location", frame=25)
    when(gate, "START", wait(0.5), clip(action))
    run = play(90, states=[30])
    ends = [in_blender(obj, 25).translation.z for obj in (gate, left, right)]
    assert [heights(run, name) for name in ("Gate", "Left", "Right")] == [[5, end] for end in ends]


def test_keyed_visibility_and_a_keyed_constraint_play_too():
    door = add_box("Door")
    pull = door.constraints.new("COPY_LOCATION")
    pull.target = add("High", location=(0, 0, 8))
    key(pull, "influence", {1: 0.0, 25: 1.0}, "LINEAR")
    action = keyed(door, "hide_render", {1: False, 25: True})
    when(door, "START", wait(1), clip(action))
    run = play(120, states=[60, 90])
    assert heights(run) == [0, 4, 8]
    assert [state.objects["Door"].visible for state in run.states] == [True, True, False]


def test_what_a_clip_moves_carries_the_player_and_a_crate():
    add_floor()
    lift = add_box("Lift", (4, 4, 0.2), location=(0, 0, 0.1))
    add_player((0, 0, 0.2))
    add_body("Crate", (1.2, 0, 0.45), size=0.5)
    action = keyed(lift, "location", {1: (0, 0, 0.1), 73: (0, 3, 2.1)}, "BEZIER")
    when(lift, "START", wait(1), clip(action))
    objects = play(270).last.objects
    assert objects["Player"].matrix.translation[:] == pytest.approx((0, 3, 2.2), abs=0.03)
    assert objects["Crate"].matrix.translation[:] == pytest.approx((1.2, 3, 2.45), abs=0.05)


def test_a_clip_does_not_rewind_with_the_clock():
    add_floor(100)
    add_player()
    add_pair(((0, 1, 1.1), (0, 0, 0)), ((20, 0, 1.1), (0, 0, 0)), time_offset=-5)
    door = add_box("Door", location=(-5, 0, 0))
    when(door, "START", clip(keyed(door)))
    run = play(45, script="45 forward")
    assert run.last.objects["Player"].matrix.translation.x > 19 and heights(run) == [1.5]


def test_a_spawned_copy_plays_its_own_clip_from_where_it_was_put():
    model = add("Model", location=(9, 9, 9))
    add_box("Door", parent=model, location=(1, 0, 0))
    place = add("Place", location=(0, 0, 1), rotation_euler=(np.pi / 2, 0, 0))
    when(model, "START", clip(keyed(model), use_loop=True))
    when(None, "START", wait(0.25), do("SPAWN", target=model, place=place))
    objects = play(45).last.objects
    assert objects["Door"].matrix.translation[:] == pytest.approx((10, 9, 10.5), abs=1e-3)
    assert objects["Door#2"].matrix.translation[:] == pytest.approx((1, -1, 1), abs=1e-3)


def test_each_instance_of_a_collection_plays_its_own(scene):
    door = add_box("Door", location=(1, 0, 0))
    when(door, "START", wait(0.5), clip(keyed(door)))
    kit = bpy.data.collections.new("Kit")
    kit.instance_offset = (0, 0, -1)
    scene.collection.objects.unlink(door)
    kit.objects.link(door)
    for name, at in (("A", (0, 0, 0)), ("B", (10, 0, 5))):
        add(name, instance_type="COLLECTION", instance_collection=kit, location=at)
    run = play(60, states=[30])
    assert (heights(run, "A/Door/1"), heights(run, "B/Door/1")) == ([1, 2], [6, 7])
    assert_placed(run.last.objects["B/Door/1"].matrix, Matrix.Translation((11, 0, 7)))


def test_an_action_for_something_else_gets_a_warning():
    lamp = bpy.data.lights.new("Lamp", "POINT")
    key(lamp, "energy", {1: 0.0, 9: 5.0})
    when(add_box("Door"), "START", clip(lamp.animation_data.action))
    [warning] = prepare().messages("WARNING")
    assert '"Door"' in warning and "no keyframes" in warning
