"""The title screen: the house from afar, the game's name, and a menu."""

import bpy
from bpy.types import Object, Scene

from ...addon.pieces.builder import do, ring
from ...addon.plain_material import new_material
from ..kit import stage
from ..kit.paints import linear
from ..places import garden
from . import music, story, wick

_CHOICE = "title menu"


def lettering(text: str, camera: Object, height: float, face: int) -> None:
    """Hang letters with a shadow before a camera, `height` above the middle of its picture."""
    for name, color, shift in ((text, face, 0.0), ("Shadow", 0x281848, 0.014)):
        curve = bpy.data.curves.new(name, "FONT")
        curve.body, curve.size, curve.resolution_u = text, 0.31, 2
        curve.align_x = "CENTER"
        light = linear(color)
        curve.materials.append(
            bpy.data.materials.get(name)
            or new_material(name, (light.x, light.y, light.z), glows=True)
        )
        obj = stage.add(
            name, curve, parent=camera, location=(shift, height - shift, -2 - 3 * shift)
        )
        obj.liminal64.physics.collision = "NONE"


def build(following: Scene) -> None:
    scene = bpy.context.scene
    camera = story.begin_with_no_player((-0.6, -12, 1.3), (-3.4, 0, 3.3))
    scene.liminal64.music = music.dusk()
    stage.sky("Sky")
    bpy.data.objects.remove(garden.build((0, 0, 0)))
    lettering(story.TITLE, camera, 0.66, 0xFFD870)
    wick.add((0.35, -7.4, 0), turn=-12, action="Wave")

    stage.rule(scene, "START", stage.say("Press A or Start", 0))
    for has_save, options in enumerate(("New Game", "Continue | New Game")):
        menu = do("CHOOSE", text=options, variable=_CHOICE)
        stage.rule(scene, "START", menu, ring("Key"), only_if={"has_save": has_save})
    new_game = do("NEW_GAME", level=following)
    for has_save, choice, action in ((0, 1, new_game), (1, 1, do("LOAD")), (1, 2, new_game)):
        stage.rule(scene, "BECOMES_TRUE", action, only_if={"has_save": has_save, _CHOICE: choice})
