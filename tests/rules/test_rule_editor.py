"""The editor's operators, its sentences and its arrows."""

import bpy
import pytest
from mathutils import Vector

from liminal64.addon.rules import overlay, sentences, variables
from liminal64.addon.rules.catalog import ACTIONS, EVENTS
from support.build import activate, add, add_box, add_camera
from support.rules import count, do, wait, when

pytestmark = pytest.mark.quick
ops = bpy.ops.liminal64


@pytest.fixture
def door(scene):
    activate(add("Door"))
    return bpy.context.object


def read(owner):
    return [sentences.of_rule(rule) for rule in owner.liminal64.rules]


def stored(item):
    """Every setting of a rule, a condition or an action."""
    names = {prop.identifier: prop.type for prop in item.bl_rna.properties}
    values = {name: getattr(item, name) for name in names.keys() - {"rna_type"}}
    return {
        name: list(map(stored, value))
        if names[name] == "COLLECTION"
        else tuple(value)
        if name in {"color", "vector"}
        else value
        for name, value in values.items()
    }


@pytest.mark.parametrize(
    ("prefix", "noun", "field", "values"),
    [
        ("rule", "rule", "event", ["USE", "TIMER", "DROP"]),
        ("rule_condition", "condition", "variable", ["a", "b", "c"]),
        ("rule_action", "action", "type", ["SAY", "WAIT", "HIDE"]),
    ],
)
def test_a_list_is_added_to_reordered_duplicated_and_emptied(door, prefix, noun, field, values):
    holder = door.liminal64 if noun == "rule" else when(door, "START")
    items, (a, b, c) = getattr(holder, f"{noun}s"), values

    def run(verb, **options):
        getattr(ops, f"{prefix}_{verb}")(**options)
        return [getattr(item, field) for item in items], getattr(holder, f"active_{noun}")

    for value in values:
        setattr(items[run("add")[1]], field, value)
    assert run("move", direction="DOWN") == ([a, b, c], 2)
    assert run("move", direction="UP") == ([a, c, b], 1)
    assert run("duplicate") == ([a, c, c, b], 2)
    assert run("move", direction="DOWN") == ([a, c, b, c], 3)
    assert run("remove") == ([a, c, b], 2)
    setattr(holder, f"active_{noun}", 0)
    assert run("move", direction="UP") == ([a, c, b], 0)
    assert run("remove") == ([c, b], 0)
    run("remove"), run("remove")
    with pytest.raises(RuntimeError, match=r"Choose \w+ \w+ in the list"):
        run("remove")


def test_the_scene_has_the_rules_when_it_is_chosen_or_nothing_is_active(scene):
    ops.rule_add(event="TIMER")
    activate(door := add("Door"))
    ops.rule_add(event="USE")
    bpy.context.window_manager.liminal64_rules_of = "SCENE"
    ops.rule_add(event="BUTTON")
    assert [rule.event for rule in scene.liminal64.rules] == ["TIMER", "BUTTON"]
    assert [rule.event for rule in door.liminal64.rules] == ["USE"]


def test_a_duplicate_has_every_setting(door):
    key, image = add("Key"), bpy.data.images.new("Map", 4, 4)
    fields = {"target": key, "place": door, "image": image, "clip": bpy.data.actions.new("Open")}
    fields |= {"rate": -2.25, "vector": (1, 2, 3), "color": (1, 0, 0.5), "text": "é", "tag": "x"}
    deleted = do("SHOW", target=add("Gone"))
    when(door, "ENTER", do("SAY", **fields), deleted, conditions=[("a", "LESS", 7)], max_size=2)
    bpy.data.objects.remove(deleted["target"])
    ops.rule_duplicate()
    first, second = map(stored, door.liminal64.rules)
    assert first == second and second["actions"][1]["target_name"] == "Gone"


def test_copies_name_their_own_object_where_the_rule_named_its_own(door):
    lamp, left, right = add("Lamp"), add("Left"), add("Right")
    when(door, "USE", do("TELEPORT", target=lamp, place=door), do("HIDE", target=door), do("SHOW"))
    when(door, "START", count("doors"))
    when(right, "TIMER")
    activate(door, left, right)
    ops.rule_copy_to_selected()
    assert read(left) == ["When the player uses it: teleport Lamp to Left, hide Left, show itself."]
    assert read(right)[1:] == [read(left)[0].replace("Left", "Right")]
    assert left.liminal64.rules[0].actions[1].target_name == "Left"
    ops.rule_copy_to_selected(use_all=True)
    assert [len(obj.liminal64.rules) for obj in (door, left, right, lamp)] == [2, 3, 4, 0]


def test_a_disabled_button_says_why(door):
    def refused(operator, reason):
        with pytest.raises(RuntimeError, match=reason):
            operator()

    refused(ops.rule_action_add, "Choose a rule in the list")
    refused(ops.variable_rename, "No rule has a variable")
    ops.rule_add()
    refused(ops.rule_copy_to_selected, "Select the others, then this object")
    refused(ops.rule_condition_duplicate, "Choose the condition in the list")
    bpy.context.window_manager.liminal64_rules_of = "SCENE"
    refused(ops.rule_copy_to_selected, "Only an object's rules")


def test_every_event_and_action_can_be_added_and_reads_as_no_other(door):
    for event in EVENTS:
        ops.rule_add(event=event)
    for kind in ACTIONS:
        ops.rule_action_add(type=kind)
    actions = door.liminal64.rules[-1].actions
    assert [action.type for action in actions] == list(ACTIONS)
    assert len(set(read(door))) == len(EVENTS)
    assert len(set(map(sentences.of_action, actions))) == len(ACTIONS)
    assert {field for row in ACTIONS.values() for field in row.fields} <= set(stored(actions[0]))


def test_rules_read_as_sentences(door, scene):
    opens, key = bpy.data.actions.new("Swing"), add("Key")
    say = do("SAY", text="{0} 100%\\nof {keys}!")
    when(door, "ENTER", count("keys", -1), say, conditions=[(" keys", "AT_LEAST", 1)], once=True)
    when(door, "TOUCH", do("DESTROY", use_visitor=True), visitor="BODY", tag="ice", max_size=0.25)
    either = [("a", "EQUAL", 1), ("", "NOT_EQUAL", -2)]
    back = do("PLAY_CLIP", target=key, clip=opens, backward=True)
    when(door, "BECOMES_TRUE", wait(0.1), back, conditions=either, use_any=True)
    when(None, "BUTTON", do("TELEPORT"), do("CAMERA"), do("CLOCK_RATE", rate=-0.5), button="C_UP")
    assert read(door) + read(scene) == [
        "When the player enters, if keys ≥ 1, once: take 1 from keys, say “{0} 100% of {keys}!”",
        "When a body tagged “ice” of size ≤ 0.25 touches it: destroy the visitor.",
        "As soon as a = 1 or (?) ≠ -2: wait 0.1 s, play “Swing” on Key backward.",
        "When C Up is pressed: teleport the player to (?), go back to the usual view, "
        "run the clock at -0.5x.",
    ]


def test_arrows_go_to_the_middle_of_what_the_rules_read(door):
    box, spot = add_box("Box", location=(4, 0, 0)), add("Spot", location=(0, 5, 0))
    box.data.transform(box.matrix_basis.copy())
    when(door, "USE", do("TELEPORT", target=box, place=spot), do("HIDE", target=door))
    when(door, "USE", do("SHOW", target=box), do("SHOW", target=spot))
    unread = add_camera()
    when(door, "USE", do("WAIT", target=unread), do("HIDE", target=unread, use_visitor=True))
    when(door, "USE", do("HIDE", target=unread), mute=True)
    when(door, "USE", do("HIDE", target=bpy.data.objects.new("Elsewhere", None)))
    bpy.context.view_layer.update()
    assert [arrow[1:] for arrow in overlay.arrows(door)] == [
        (Vector((8, 0, 0)), "target", True),
        (Vector((0, 5, 0)), "place", True),
        (Vector((0, 5, 0)), "target", False),
    ]


def test_a_variable_is_renamed_in_every_scene_object_and_text(door):
    decomposed, other = " cle\u0301 ", bpy.data.scenes.new("Other")
    text = "{clé}{{clé}} { clé } {clés} clé {Clé}"
    when(door, "USE", count(decomposed), do("SAY", text=text), do("CALL", text="{clé}"), mute=True)
    when(other, "START", do("WAIT_UNTIL", variable="clé"), conditions=[("clé", "LESS", 1)])
    when(other, "START", count("Clé"), do("CHOOSE", variable="clé", text="a|b"))
    assert variables.names() in (["clé", "Clé"], ["Clé", "clé"])
    ops.variable_rename(name="clé", new_name=r" k\1 ")
    actions = door.liminal64.rules[0].actions
    assert actions[1].text == r"{k\1}{{k\1}} {k\1} {clés} clé {Clé}"
    assert actions[2].text == "{clé}"
    assert [use.name for use in variables.uses([door, other])] == [*[r"k\1"] * 3, "Clé", r"k\1"]


@pytest.mark.parametrize(
    ("name", "new_name", "reason"),
    [("keys", " ", "Type a new name"), ("keys", "a}", "no braces"), ("key", "b", "No rule uses")],
)
def test_a_bad_renaming_changes_nothing(door, name, new_name, reason):
    when(door, "USE", count("keys"))
    with pytest.raises(RuntimeError, match=reason):
        ops.variable_rename(name=name, new_name=new_name)
    assert variables.names() == ["keys"]
