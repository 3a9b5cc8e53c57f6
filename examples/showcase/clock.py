"""A door that stays open only for someone whose earlier self holds its plate."""

import bpy
from bpy.types import Scene

from ..kit import stage
from ..kit.light import DUSK
from ..kit.model import Model
from ..places import courts
from . import story, wick


def build(following: Scene) -> None:
    story.begin(courts.START)
    stage.sky("Sky", stars=0, whole=False)
    bpy.context.scene.liminal64.portals.depth = 1  # the clock door's view has the clock door in it
    model = Model("Courts")
    courts.walls(model)
    courts.time_court(model, stage.say("The last piece is behind that door. It takes two of you."))
    model.finish(DUSK)
    courts.beyond_the_door(*story.next_task("Take the star"))
    wick.add((1.7, courts.GATE + 6.5, 0), turn=-20, action="Cheer")
    words = "All three! Now carry them to the temple."
    story.piece_of_star(3, (0, courts.GATE + 6, 1.3), following, words)
