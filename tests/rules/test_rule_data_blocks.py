"""Rules stay right through what Blender does to objects and files."""

import bpy
import pytest

from liminal64.addon.rules import checks, sentences, variables
from support.build import activate, add, override
from support.rules import count, do, when

pytestmark = pytest.mark.quick
ops = bpy.ops.liminal64


def target(owner):
    return owner.liminal64.rules[0].actions[0].target


def read(name):
    return [sentences.of_rule(rule) for rule in bpy.context.scene.objects[name].liminal64.rules]


def errors():
    bpy.context.view_layer.update()
    found = checks.problems(bpy.context.scene)
    return [problem.message for problem in found if problem.severity == "ERROR"]


def reopen(folder):
    bpy.ops.wm.save_as_mainfile(filepath=str(folder / "level.blend"))
    bpy.ops.wm.open_mainfile(filepath=str(folder / "level.blend"))


@pytest.fixture
def pair(scene):
    switch, door = add("Switch"), add("Door")
    when(switch, "TIMER", do("HIDE", target=door), count("opened"))
    activate(switch)
    return switch, door


@pytest.fixture
def load_kit(pair, tmp_path):
    """In a new file, a function that links or appends a collection of the pair."""
    kit, path = bpy.data.collections.new("Kit"), str(tmp_path / "kit.blend")
    for obj in pair:
        kit.objects.link(obj)
    bpy.data.libraries.write(path, {kit})
    bpy.ops.wm.read_homefile(use_empty=True)

    def load(link):
        with bpy.data.libraries.load(path, link=link) as (_, wanted):
            wanted.collections = ["Kit"]
        return wanted.collections[0]

    return load


def test_a_renamed_target_is_still_the_target(pair, tmp_path):
    pair[1].name = "Gate"
    add("Door")
    reopen(tmp_path)
    assert read("Switch") == ["Every 1 s: hide Gate, add 1 to opened."]


@pytest.mark.parametrize("linked", [False, True])
def test_references_inside_a_duplicated_set_follow_the_copy(pair, linked):
    switch, door = pair
    objects = bpy.data.objects
    activate(switch, door)
    bpy.ops.object.duplicate(linked=linked)
    activate(switch)
    bpy.ops.object.duplicate(linked=linked)
    assert target(objects["Switch.001"]) == objects["Door.001"]
    assert target(switch) == target(objects["Switch.002"]) == door


def test_a_full_copy_of_the_scene_names_its_own_objects(pair):
    when(None, "START", do("SHOW", target=pair[1]))
    bpy.ops.scene.new(type="FULL_COPY")
    copy = bpy.context.scene
    assert target(copy) == target(copy.objects["Switch.001"]) == copy.objects["Door.001"]
    assert errors() == []


def test_appending_keeps_references_despite_a_namesake(load_kit):
    own = add("Door")
    kit = load_kit(link=False)
    bpy.context.scene.collection.children.link(kit)
    assert own != target(kit.objects["Switch"]) == kit.objects["Door.001"]
    assert errors() == []


def test_an_instance_reaches_its_own_members_and_nothing_else_does(load_kit):
    kit = load_kit(link=True)
    add("Gate", instance_type="COLLECTION", instance_collection=kit)
    assert errors() == []
    when(add("Lever"), "START", do("HIDE", target=kit.objects["Door"]))
    [error] = errors()
    assert '"Lever"' in error and '"Door" is not in the scene' in error


def test_linked_rules_are_left_alone_and_reported(load_kit, capfd):
    kit = load_kit(link=True)
    bpy.context.scene.collection.children.link(kit)
    activate(kit.objects["Switch"], own := add("Own"))
    with pytest.raises(RuntimeError, match='"Switch" comes from a library'):
        ops.rule_add()
    ops.rule_copy_to_selected()
    ops.variable_rename(name="opened", new_name="open")
    assert 'still says "opened": "Switch"' in capfd.readouterr().out
    assert [use.name for use in variables.uses([kit.objects["Switch"], own])] == ["opened", "open"]


def test_each_override_names_its_own_objects(load_kit):
    linked = load_kit(link=True)
    for kit in (override(linked), override(linked)):
        door, switch = sorted(kit.objects, key=lambda obj: obj.name)
        assert target(switch) == door and door.override_library
    assert errors() == []


def test_an_override_keeps_its_changes_and_additions(load_kit, tmp_path):
    activate(override(load_kit(link=True)).objects["Switch"])
    bpy.context.object.liminal64.rules[0].seconds = 2
    assert variables.rename("opened", "open") == []
    for operator in (ops.rule_remove, ops.rule_move, ops.rule_action_remove):
        with pytest.raises(RuntimeError, match="comes from a library"):
            operator()
    ops.rule_action_add(type="RESPAWN")
    ops.rule_duplicate()
    assert ops.rule_move(direction="UP") == {"CANCELLED"}
    reopen(tmp_path)
    assert read("Switch") == ["Every 2 s: hide Door, add 1 to open, respawn the player."] * 2

    bpy.context.object.liminal64.rules[1].active_action = 0
    ops.rule_action_add(type="FREEZE")
    ops.rule_action_move(direction="UP")
    bpy.context.object.liminal64.rules[1].active_action = 2
    ops.rule_action_remove()
    reopen(tmp_path)
    assert read("Switch")[1] == "Every 2 s: freeze the player, hide Door, respawn the player."


@pytest.mark.parametrize("way", ["viewport", "outliner"])
def test_a_deleted_target_is_an_error_and_not_the_rules_own_object(pair, tmp_path, way):
    if way == "viewport":
        activate(pair[1])
        bpy.ops.object.delete()
    else:
        bpy.data.objects.remove(pair[1])
    reopen(tmp_path)
    assert errors() == [
        'Rule 1 (Timer) of "Switch", action 1 (Hide): its target "Door" was deleted. '
        "Choose another, or remove the action"
    ]
    activate(bpy.data.objects["Switch"])
    ops.rule_action_clear(field="target")
    assert errors() == [] and "hide itself" in read("Switch")[0]


def test_a_deleted_object_offers_no_variables(pair):
    switch, door = pair
    when(door, "START", count("gone"))
    activate(door)
    bpy.ops.object.delete()
    assert target(switch) == door and variables.names() == ["opened"]


def test_undo_takes_back_each_step(pair):
    def delete_door():
        activate(bpy.data.objects["Door"])
        bpy.ops.object.delete()

    def state():
        return read("Switch"), errors(), len(bpy.context.scene.objects)

    bpy.ops.ed.undo_push()
    states = [state()]
    for step in (
        ops.rule_duplicate,
        ops.rule_action_remove,
        lambda: ops.variable_rename(name="opened", new_name="open"),
        delete_door,
        lambda: ops.piece_add(type="PLATE_AND_DOOR"),
    ):
        step()
        bpy.ops.ed.undo_push()  # as Blender does after a click, and not after a script's call
        states.append(state())
        assert states[-1] != states[-2]
    for earlier in states[-2::-1]:
        bpy.ops.ed.undo()
        assert state() == earlier
    assert target(bpy.data.objects["Switch"]) == bpy.context.scene.objects["Door"]
