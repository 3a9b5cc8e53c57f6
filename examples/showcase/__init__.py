"""The Way to Morning: a whole game, with no code. playthrough.txt wins it.

The morning star has fallen in three pieces, and the sun cannot rise without it. Each level has a
module, which builds its scenery and then writes its rules.
"""

import bpy

from . import bridge, clock, ending, house, story, theatre, title

_LEVELS = {
    "Title": title,
    "1 House": house,
    "2 Theatre": theatre,
    "3 Clock Court": clock,
    "4 Bridge": bridge,
    "Ending": ending,
}


def build() -> None:
    """Make the game in an empty file, and leave its title screen open."""
    first = bpy.context.scene
    scenes = [first, *(bpy.data.scenes.new(name) for name in [*_LEVELS][1:])]
    first.name, first.liminal64.is_first_level = "Title", True
    for scene, level, following in zip(scenes, _LEVELS.values(), [*scenes[1:], first], strict=True):
        bpy.context.window.scene = scene
        scene.liminal64.is_level = True
        level.build(following)
        story.tidy(scene)
    bpy.context.window.scene = first
