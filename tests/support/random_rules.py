"""A small level with some of everything, and random rules for it.

The rules come from the catalog, so a new event or action is tried with no change here.
"""

import bpy

from liminal64.addon.rules import mistakes
from liminal64.addon.rules.catalog import ACTIONS, EVENTS
from liminal64.addon.rules.level import Level
from liminal64.addon.synthesis import packed_sound, tone

from .build import add, add_box, add_camera
from .physics import add_body, add_pair, add_player, add_room, key
from .rules import add_trigger

VARIABLES = ["a", "b", "c"]
RESTARTS = {"GO_TO_LEVEL", "LOAD", "NEW_GAME"}


def _playground():
    add_room((0, 0, 0), (12, 12, 5))
    add_player()
    add_camera((0, -5, 4))
    add_body("Crate", (0, 1, 0.2), size=0.4, tags="loose")
    add_body("Ball", (1, 2, 2), "SPHERE", size=0.5)
    add_trigger("Near", (0, 0, 1), 1)
    add_trigger("Far", (0, 2.5, 1), 1)
    lift = add_box("Lift", (1, 1, 0.3), location=(-2, 1, 0.5))
    key(lift, "location", {1: (-2, 1, 0.5), 20: (-2, 1, 2)})
    add_box("Flag", (0.2,) * 3, parent=lift, location=(0, 0, 1), hide_render=True)
    add("Spot", location=(2, -2, 1), rotation_euler=(0.3, 0, 2))
    add_pair(((0, 4, 1.1), (0, 0, 0)), ((-4, 0, 0.55), (0, 0, 90), 0.5), time_offset=-1)
    bpy.data.images.new("Picture", 8, 8)
    add("Radio", bpy.data.speakers.new("Radio")).data.sound = packed_sound("Hum", tone(220, 0.1))
    bpy.context.view_layer.update()


def _value(chance, item, field):
    rna = item.bl_rna.properties[field]
    if rna.type == "ENUM":
        return chance.choice(rna.enum_items.keys())
    if rna.type == "POINTER":
        pools = {"Object": bpy.data.objects, "Action": bpy.data.actions, "Image": bpy.data.images}
        pools["Scene"] = bpy.data.scenes
        pools["Sound"] = bpy.data.sounds
        return chance.choice([None, *pools.get(rna.fixed_type.identifier, ())])
    if rna.type == "BOOLEAN":
        return chance.random() < 0.25
    if rna.type == "STRING":
        texts = {"variable": VARIABLES, "tag": ["", "", "loose"]}
        return chance.choice(texts.get(field, ["", "{a} | %s {", "Yes | No"]))
    if rna.type == "INT":
        return chance.choice([-1, 0, 1, 1, 2, 2**31 - 1])
    if rna.is_array:
        return [chance.uniform(-9, 9) for _ in range(rna.array_length)]
    return {"min_size": 0, "max_size": chance.choice([0.5, 16])}.get(field, chance.random() ** 3)


def _fill(chance, item, fields):
    for field in fields:
        setattr(item, field, _value(chance, item, field))


def build(chance, rule_count):
    """Make the level in the current scene. Whatever Check would refuse is taken out again."""
    _playground()
    scene = bpy.context.scene
    level = Level(scene, bpy.context.view_layer)

    def keep_if_sound(rule, collection):
        is_sound = all(
            each.severity != "ERROR" for each in mistakes.of_rule(rule, len(rules), level)
        )
        if not is_sound:
            collection.remove(len(collection) - 1)
        return is_sound

    while rule_count > 0:
        rules = chance.choice([scene, *scene.objects]).liminal64.rules
        rule = rules.add()
        rule.event = chance.choice([*EVENTS, *["TIMER"] * 4])  # which are sure to run
        _fill(chance, rule, ("once", "use_any"))
        _fill(chance, rule, EVENTS[rule.event].fields)
        for _ in range(chance.randint(rule.event == "BECOMES_TRUE", 1)):
            _fill(chance, rule.conditions.add(), ("variable", "test", "value"))
        if not keep_if_sound(rule, rules):
            continue
        rule_count -= 1
        for _ in range(chance.randint(1, 6)):
            kind = chance.choice([*ACTIONS, "ADD", "SET", "WAIT", "SPAWN"])
            if kind in RESTARTS:  # at once, it would leave the other rules no time to run
                pause = rule.actions.add()
                pause.type, pause.seconds = "WAIT", 2
            action = rule.actions.add()
            action.type = kind
            _fill(chance, action, ACTIONS[action.type].fields)
            keep_if_sound(rule, rule.actions)
