"""What test_character_window.py does in Blender's real window."""

import bpy

from support.build import activate
from support.characters import add_worm, bend
from support.constraints import constrain
from support.rules import do, when
from support.sidebar import Sidebar


def main(window):
    sidebar, cube = Sidebar(window), bpy.data.objects["Cube"]
    rig, _ = add_worm(location=(3, 0, 0))
    bend(rig, "Walk")
    hold = do("CONSTRAIN", constraint="COPY_OBJECT", place=rig, bone="Neck")
    when(rig, "START", do("WALK_TO", place=cube), hold)
    activate(rig)
    yield from window.show_sidebar("RULES")
    yield from window.screenshot("rules.png")
    yield from sidebar.turn_to("OBJECT")
    yield from window.screenshot("character.png")
    yield from sidebar.click("player_use_character")
    yield from window.screenshot("player.png")
    yield from sidebar.scroll(30)
    yield from window.screenshot("clips.png")
    player = bpy.context.object.liminal64.player

    activate(cube)
    constrain(cube, "COPY_OBJECT", rig)
    cube.liminal64.constraints[0].bone = "Neck"
    yield from sidebar.scroll(-30)
    yield from window.screenshot("constraint.png")
    return {"view": player.view, "walk": player.walk_clip.name}
