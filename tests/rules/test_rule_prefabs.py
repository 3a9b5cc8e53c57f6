"""Rules within a collection that is instanced."""

import bpy
import pytest

from support.build import add, add_box
from support.game import play, prepare
from support.physics import add_floor, add_player
from support.playback import assert_placed, key
from support.rules import add_trigger, count, do, when


def collection_of(name, *objects):
    collection = bpy.data.collections.new(name)
    for obj in objects:
        bpy.context.scene.collection.objects.unlink(obj)
        collection.objects.link(obj)
    return collection


def instance(name, collection, **attributes):
    return add(name, instance_type="COLLECTION", instance_collection=collection, **attributes)


def shown(state, source):
    """Whether each copy of `source` is shown, by its instancer."""
    copies = ((name.split("/"), obj) for name, obj in state.objects.items())
    return {parts[0]: obj.visible for parts, obj in copies if parts[1:2] == [source]}


@pytest.fixture
def gate(scene):
    """A trigger that hides a door with its knob, shows a prize, and puts out the scene's lamp."""
    add_floor(60)
    add_player()
    zone, door = add_trigger("Zone", (0, 2, 1)), add_box("Door", location=(3, 0, 1))
    knob = add_box("Knob", (0.1,) * 3, location=(0, 1, 0), parent=door)
    prize = add_box("Prize", location=(3, 3, 1), hide_render=True)
    actions = do("HIDE", target=door), do("SHOW", target=prize), do("HIDE", target=add("Lamp"))
    when(zone, "ENTER", *actions, count("opened"))
    return collection_of("Gate", zone, door, knob, prize)


def test_each_instance_has_rules_of_its_own_that_name_its_own_copies(gate):
    instance("Near", gate)
    instance("Far", gate, location=(20, 0, 0))
    state = play(40, script="40 forward").last
    assert shown(state, "Door") == shown(state, "Knob") == {"Near": False, "Far": True}
    assert shown(state, "Prize") == {"Near": True, "Far": False}
    assert state.variables == {"opened": 1} and not state.objects["Lamp"].visible


def test_nested_instances_keep_apart(gate):
    pair = [instance("Left", gate), instance("Right", gate, location=(10, 0, 0))]
    instance("Both", collection_of("Pair", *pair))
    state = play(40, script="40 forward").last
    doors = [obj for name, obj in state.objects.items() if "/Door/" in name]
    assert sorted((round(d.matrix.translation.x), d.visible) for d in doors) == [(3, 0), (13, 1)]


def test_a_spawned_instance_works_too(gate):
    model = instance("Model", gate, location=(20, 0, 0), hide_render=True)
    when(None, "START", do("SPAWN", target=model, place=add("Here")))
    state = play(40, script="40 forward").last
    prizes = [obj for name, obj in state.objects.items() if "/Prize/" in name and obj.visible]
    assert [round(prize.matrix.translation.x) for prize in prizes] == [3]


def test_copies_are_where_blender_has_them_while_their_parent_moves(gate, scene):
    key(bpy.data.objects["Door"], "rotation_euler", {1: (0, 0, 0), 25: (0, 0, 2)})
    gate.instance_offset = (1, 0, 0)
    instance("Gate", gate, location=(20, 0, 0), rotation_euler=(0, 0, 1), scale=(2, 2, 2))
    [knob] = [obj for name, obj in play(30).last.objects.items() if "/Knob/" in name]
    scene.frame_set(13)
    for each in bpy.context.evaluated_depsgraph_get().object_instances:
        if each.is_instance and each.object.name == "Knob":
            expected = each.matrix_world.copy()
    assert_placed(knob.matrix, expected)


def test_a_rule_outside_cannot_name_what_is_only_inside(gate):
    instance("Gate", gate)
    when(None, "START", do("HIDE", target=bpy.data.objects["Door"]))
    assert any('"Door"' in error for error in prepare().messages("ERROR"))
