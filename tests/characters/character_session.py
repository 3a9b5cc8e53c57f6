"""What test_character_window.py does in Blender's real window."""

import bpy

from support.build import activate, add_box
from support.constraints import constrain
from support.rules import do, when
from support.sidebar import Sidebar


def main(window):
    sidebar, cube = Sidebar(window), bpy.data.objects["Cube"]
    bpy.ops.object.armature_add(location=(3, 0, 0))
    rig = bpy.context.object
    add_box("Body", parent=rig).modifiers.new("Armature", "ARMATURE").object = rig
    rig.pose.bones["Bone"].keyframe_insert("location")
    rig.animation_data.action.name = "Walk"
    when(rig, "START", do("WALK_TO", place=cube))
    activate(rig)
    yield from window.show_sidebar("RULES")
    yield from window.screenshot("rules.png")
    yield from sidebar.turn_to("OBJECT")
    yield from window.screenshot("character.png")
    yield from sidebar.click("player_use_character")
    yield from window.screenshot("player.png")
    player = bpy.context.object.liminal64.player

    activate(cube)
    constrain(cube, "COPY_OBJECT", rig)
    cube.liminal64.constraints[0].bone = "Bone"
    yield from window.redraw()
    yield from window.screenshot("constraint.png")
    return {"view": player.view, "walk": player.walk_clip.name}
