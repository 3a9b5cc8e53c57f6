"""Check names the object, the rule and the remedy of each mistake, and passes what is right."""

import bpy
import pytest

from liminal64.addon.rules import checks
from support.build import activate, add, add_box, add_camera
from support.rules import add_trigger, count, do, wait, when

pytestmark = pytest.mark.quick
REST = wait(1)


@pytest.fixture
def things(scene):
    """One of each kind of object, by name, and None for the scene."""
    add("Player").liminal64.player.enabled = True
    add_box("Wall", parent=add("House")).liminal64.tags = "stone, white"
    add("Spot"), add_trigger("Zone", (0, 0, 0)), add_camera()
    add("Lamp", bpy.data.lights.new("Lamp", "POINT")).liminal64.physics.collision = "TRIGGER"
    add("Portal").liminal64.portal.partner = add("Partner")
    activate(add_box("Crate", parent=add("Pile")))
    bpy.ops.rigidbody.object_add()
    when(add("Counter"), "START", count("keys"))
    return {None: None} | {obj.name: obj for obj in scene.objects}


def problems():
    bpy.context.view_layer.update()
    return checks.problems(bpy.context.scene)


def write(things, owner, event, action, settings):
    named = {key: things[action[key]] for key in ("target", "place") if key in action}
    return when(things[owner], event, action | named, **settings)


def only_if(*conditions, **settings):
    return {"conditions": conditions, **settings}


W, E = "WARNING", "ERROR"
MISTAKES = [
    ("Wall", "ENTER", REST, {}, W, '"Wall" is no trigger. Choose Object > Add > Trigger'),
    ("Portal", "LEAVE", REST, {}, W, "Choose the event Cross"),
    ("Crate", "OCCUPIED", REST, {}, W, "Choose the event Touch"),
    ("Lamp", "EMPTIED", REST, {}, W, "has no volume"),
    ("Zone", "CROSS", REST, {}, W, '"Zone" is no portal'),
    ("Wall", "PICK_UP", REST, {}, W, '"Wall" is no body'),
    ("Zone", "USE", REST, {}, W, '"Zone" is not solid'),
    ("Spot", "TOUCH", REST, {}, W, '"Spot" is not solid'),
    ("Wall", "CLIP_END", REST, {}, W, 'no rule plays a clip on "Wall"'),
    ("Wall", "BECOMES_TRUE", REST, {}, W, "no condition"),
    (None, "ENTER", REST, {}, E, "Give the rule to an object"),
    ("Zone", "ENTER", REST, {"min_size": 2, "max_size": 1}, W, "Min Size is above Max Size"),
    ("Zone", "ENTER", REST, {"tag": "Stone"}, W, 'tag "Stone". Did you mean "stone"?'),
    (None, "START", REST, only_if(("kyes", "EQUAL", 1)), W, 'Did you mean "keys"?'),
    (None, "START", REST, only_if(("KEYS", "EQUAL", 1)), W, 'Did you mean "keys"?'),
    (None, "START", REST, only_if((" ", "EQUAL", 1)), E, "condition 1: the variable has no name"),
    (None, "START", REST, only_if(("keys", "LESS", 2), ("keys", "AT_LEAST", 2)), W, "all of its"),
    (None, "START", do("WAIT_UNTIL", variable="moon"), {}, W, "unless C code sets it"),
    (None, "START", do("SET"), {}, E, "action 1 (Set Variable): the variable has no name"),
    (None, "START", do("HIDE"), {}, E, "it has no target"),
    ("Wall", "START", do("TELEPORT"), {}, E, "no place to go to"),
    ("Wall", "START", do("PLAY_CLIP"), {}, E, "it has no clip"),
    ("Wall", "START", do("PUSH"), {}, W, 'neither "Wall" nor any of its children is a body'),
    ("Wall", "TIMER", do("HIDE", use_visitor=True), {}, E, "the event Timer has no visitor"),
    ("Wall", "START", do("CONSTRAIN"), {}, E, "the event has no visitor"),
    ("Wall", "START", do("CONSTRAIN", place="Wall"), {}, E, "to itself"),
    ("Crate", "USE", do("CONSTRAIN"), {}, W, "ignores constraints"),
    ("Portal", "START", do("SPAWN"), {}, W, "neither a portal nor the player"),
    ("Wall", "START", do("OPEN_PORTAL"), {}, E, '"Wall" is no portal'),
    ("Portal", "START", do("LINK_PORTAL", place="Spot"), {}, E, '"Spot" is no portal'),
    ("Portal", "START", do("SHOOT_PORTAL", tag="moon"), {}, W, "under Object > Tags"),
    ("Wall", "START", do("CAMERA", target="Spot"), {}, E, '"Spot" is no camera'),
    ("Wall", "START", do("SAY", text="{key}"), {}, W, "Did you mean {keys}?"),
    ("Wall", "START", do("CHOOSE", text=" | ", variable="a"), {}, E, "no options"),
]
RIGHT = [
    ("Zone", "ENTER", do("DESTROY", use_visitor=True), {"tag": " white ", "max_size": 1 / 16}),
    ("Portal", "CROSS", do("LINK_PORTAL"), {}),
    ("House", "USE", do("CONSTRAIN"), {}),
    ("Crate", "DROP", do("PUSH", target="Pile"), {}),
    ("Player", "TOUCH", do("SET_GRAVITY"), {}),
    ("Wall", "ENTER", do("PLAY_CLIP"), {"mute": True}),
    ("Wall", "START", do("CONSTRAIN", constraint="COPY_CAMERA"), {}),
    ("Wall", "START", do("CONSTRAIN", constraint="LOOK_AT"), {}),
    ("Wall", "START", do("CAMERA"), {"min_size": 2, "max_size": 1, "tag": "unread"}),
    (None, "BUTTON", do("TELEPORT", place="Spot"), {}),
    (None, "START", do("SAY", text="{keys} {} {{ {smile} 100%"), {}),
    (None, "START", do("SHOW_IMAGE"), only_if(("keys", "AT_LEAST", 1), ("keys", "NOT_EQUAL", 1))),
    (None, "START", REST, only_if(("keys", "EQUAL", 1), ("keys ", "EQUAL", 2), use_any=True)),
]


def test_each_mistake_is_named_once(things):
    for owner, event, action, settings, severity, words in MISTAKES:
        when(things[owner], "START", REST)
        rules = write(things, owner, event, action, settings).id_data.liminal64.rules
        found = problems()
        assert [(each.severity, each.object) for each in found] == [(severity, owner or "")], words
        assert found[0].message.startswith("Rule 2 (") and words in found[0].message
        assert f'"{owner or "Scene"}"' in found[0].message.partition(":")[0]
        rules.clear()


def test_what_is_right_passes(things):
    for row in RIGHT:
        write(things, *row)
    assert problems() == []


def test_what_needs_a_player_says_so(things):
    when(things["Zone"], "ENTER", REST)
    when(things["Zone"], "ENTER", do("RESPAWN"), visitor="BODY")
    when(things["Wall"], "USE", REST)
    when(None, "BUTTON", do("TELEPORT", place=things["Spot"]), do("HIDE", use_visitor=True))
    assert problems() == []
    bpy.data.objects.remove(things["Player"])
    assert ["Add > N64 > Player" in problem.message for problem in problems()] == [True] * 5


def test_a_rule_with_no_action_and_a_variable_that_only_a_muted_rule_sets(things):
    things["Counter"].liminal64.rules[0].mute = True
    when(None, "START", conditions=[("keys", "EQUAL", 1)])
    unset, idle = problems()
    assert 'no rule sets the variable "keys"' in unset.message and "no action" in idle.message


def test_a_rule_below_one_that_destroys_their_object_never_runs(things):
    zone = things["Zone"]
    when(zone, "ENTER", do("DESTROY"), conditions=[("keys", "EQUAL", 1)])
    when(zone, "ENTER", wait(1), do("DESTROY"))
    when(zone, "ENTER", do("DESTROY"))
    when(zone, "ENTER", REST, visitor="BODY")
    when(zone, "ENTER", REST)
    [problem] = problems()
    assert problem.message.startswith("Rule 5 ") and "rule 3 destroys" in problem.message


def test_a_target_that_is_not_exported_says_why(things, scene):
    spare, other = bpy.data.collections.new("Spare"), bpy.data.scenes.new("Other")
    scene.collection.children.link(spare)
    spare.hide_render = True
    for name, collection in (("Left Out", spare), ("Far", other.collection)):
        collection.objects.link(obj := bpy.data.objects.new(name, None))
        when(things["Wall"], "START", do("SPAWN", place=obj))
    when(None, "START", do("SHOW_IMAGE", image=bpy.data.images.new("Map", 4, 4)))
    bpy.data.images.remove(bpy.data.images["Map"])
    assert [problem.message.split(": ")[1] for problem in problems()] == [
        'its image "Map" was deleted. Choose another, or remove the action',
        'its place "Left Out" is left out of the game. '
        "Enable its collection, in renders too, or choose another",
        'its place "Far" is not in the scene "Scene". Link it to the scene, or choose another',
    ]


def test_a_mistake_inside_an_instance_selects_the_instance(things):
    kit = bpy.data.collections.new("Kit")
    kit.objects.link(member := bpy.data.objects.new("Member", None))
    when(member, "CROSS", do("HIDE", target=things["Wall"]))
    assert problems() == []
    add("Instance", instance_type="COLLECTION", instance_collection=kit)
    [problem] = problems()
    assert problem.object == "Instance" and 'of "Member"' in problem.message


def test_rules_on_a_wall_of_the_camera_are_not_dropped_in_silence(things, scene):
    bpy.ops.liminal64.walls_add()
    wall = next(obj for obj in scene.objects if obj.name not in things)
    when(wall, "TOUCH", REST)
    assert [problem.object for problem in problems()] == [wall.name]
