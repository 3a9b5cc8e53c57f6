"""The Way to Morning: a walk from dusk, through a house that cannot be, to the star of dawn.

Each place has a module, and stands too far from the others to be drawn with them. The game's code
is main.c, and playthrough.txt plays it to the end.
"""

import bpy

from kit import stage

from . import bridge, corridor, garden, hall, parlour, theatre, timing

_APART = 3 * stage.CLIP_END


def build() -> None:
    scene = bpy.context.scene
    player = stage.begin("The Way to Morning", garden.START)
    scene.frame_start, scene.frame_end = 1, 2 * timing.ERA
    scene.liminal64.history = 0
    scene.liminal64.portals.views = 3
    timing.in_present(stage.sky("Dusk Sky"))
    timing.in_past(stage.sky("Morning Sky", stage.MORNING_SKY, stars=0))

    front_door = garden.build((0, 0, 0))
    hall_door, ceiling_door = hall.build((_APART, 0, 0))
    arrival, corridor_exit = corridor.build((-_APART, 0, 0))
    parlour_door, mouse_hole = parlour.build((0, _APART, 0))
    theatre_door, stage_door = theatre.build((0, -_APART, 0), player)
    terrace_door = bridge.build((_APART, _APART, 0))

    stage.link(front_door, hall_door)
    stage.link(ceiling_door, arrival, direction="ENTRY", carry_gravity=True)
    stage.link(corridor_exit, parlour_door)
    stage.link(mouse_hole, theatre_door)
    stage.link(stage_door, terrace_door)
    scene.frame_set(1)
