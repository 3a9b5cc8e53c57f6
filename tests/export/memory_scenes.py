"""Scenes that each lean on another part of the runtime's memory."""

import bpy
from export_support import add_grid

from support import buildings
from support.build import add, add_box, add_camera, glow
from support.characters import add_tube, add_worm, bend
from support.constraints import constrain
from support.fixtures import open_blend
from support.physics import add_body, add_floor, add_pair, add_player
from support.rules import do, when
from support.sound import add_speaker, tone_sound


def doorway(**settings):
    add_pair(((0, 0, 1), (0, 0, 0)), ((20, 0, 1), (0, 0, 180)), "Door ", **settings)


def copies(count, mesh):
    for number in range(count):
        add(f"Copy {number}", mesh, location=(number % 50, number // 50, 0))


def painted_boxes(count):
    """Each has a material of its own, and every second one a texture."""
    image = bpy.data.images.new("Image", 8, 8)
    for number in range(count):
        material = glow((number / count, 0.5, 0), f"Colour {number}")
        if number % 2:
            tree = material.node_tree
            texture = tree.nodes.new("ShaderNodeTexImage")
            texture.image = image
            tree.links.new(texture.outputs[0], tree.nodes["Emission"].inputs[0])
        add_box(f"Box {number}", material=material, location=(number, 0, 0))


def lamps(count):
    for number in range(count):
        add(f"Lamp {number}", bpy.data.lights.new("Lamp", "POINT"), location=(number, 0, 3))


def bodies(count):
    for number in range(count):
        add_body(f"Body {number}", (number % 10 * 2, number // 10 * 2 + 3, 0.5))


def random_scene(chance):
    """A scene with some of everything, or none, as the `random.Random` decides."""

    def some(most):
        return chance.randint(1, most) * (chance.random() < 0.6)

    if chance.random() < 0.15:
        open_blend()  # which has a sphere map
        copies(some(40), bpy.data.objects["Card 14"].data)
    else:
        bpy.ops.wm.read_homefile(use_empty=True, use_factory_startup=True)
        add_camera()
        if some(1):
            add_player((0, -5, 0))
    settings = bpy.context.scene.liminal64
    settings.spare_objects, settings.history = some(30) + some(1) * some(200), some(20)
    hill = add_grid("Hill", chance.randint(1, 24))
    hill.data.materials.append(glow((1, 1, 1)))
    hill.data.materials[0].use_backface_culling = chance.random() < 0.5
    copies(some(30), hill.data)
    painted_boxes(some(10))
    lamps(some(10))
    bodies(some(40))
    for number in range(some(40)):
        constrain(add(f"Follower {number}"), "COPY_OBJECT", hill)
    for _ in range(some(3)):
        rig, skin = add_worm()
        for group in skin.vertex_groups[: some(2)]:
            skin.vertex_groups.remove(group)
        for _ in range(some(2)):
            add_tube("Coat", rig)
        bend(rig, last=2)
        when(rig, "START", *[do("WALK_TO", place=hill)] * some(1))
    for _ in range(some(6)):
        doorway(time_offset=-some(1))
    if chance.random() < 0.25:
        buildings.build(chance.randint(2, 3), buildings.Style(thickness=some(1) / 5))
    if chance.random() < 0.7:
        rules(hill, chance, some)


def rules(hill, chance, some):
    for number in range(some(40)):
        conditions = [("v0", "EQUAL", 0)] * some(3)
        owner = chance.choice([hill, None])
        when(owner, "TIMER", do("ADD", variable=f"v{number * some(1)}"), conditions=conditions)
    for number in range(some(4)):
        when(hill, "START", do("PLAY_CLIP", clip=bpy.data.actions.new(f"Clip {number}")))
    for number in range(some(5)):
        when(None, "START", do("MUSIC", sound=tone_sound(200 + number, 0.01)))
    for _ in range(some(8)):
        add_speaker(next(iter(bpy.data.sounds), None))
    when(None, "START", *[do("CHOOSE", text="Yes", variable="v0")] * some(5))
    when(
        None,
        "START",
        *[do("SHOW_IMAGE", image=bpy.data.images.new("Logo", 8, 8), use_fill=False)] * some(1),
    )


def many_objects():
    copies(2000, add_box("Box").data)
    bpy.context.scene.liminal64.spare_objects = 1000


def many_sounds():
    bpy.context.scene.liminal64.music = tone_sound(200, 30)
    for number in range(40):
        add_speaker(tone_sound(300 + number, 0.1), (number, 0, 0))
    doorway()


def many_materials():
    painted_boxes(500)


def many_lights_and_a_portal():
    copies(100, add_grid("Grid", 16, size=1).data)
    lamps(8)
    doorway()


def many_bodies_with_a_past():
    add_floor(60)
    add_player((0, -5, 0))
    bodies(60)
    doorway(time_offset=-1)
    bpy.context.scene.liminal64.history = 40
