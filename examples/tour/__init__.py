"""A walk through the showcase's places, in one scene, as an example of game code.

Each place stands too far from the others to be drawn with them. The code is main.c, and
playthrough.txt plays it to the end.
"""

import bpy

from ..kit import stage
from ..kit.model import Model, Point
from ..kit.paints import Paint
from ..places import corridor, garden, hall, parlour, theatre
from . import past, timing

_APART = 3 * stage.CLIP_END
_CRATE_COLORS = (0xF0B060, 0xF07878, 0xF8D878, 0x78D0C8, 0xF0B060)


def _orrery(middle: Point) -> None:
    """Planets keep their offsets from a turning star, and so go round it."""
    sun = stage.star("Orrery", middle, 0.8)
    stage.spin(sun)
    for name, (x, y, z), color in (
        ("Near Planet", (1.6, 0, 0.3), 0x58C8C8),
        ("Far Planet", (-2, 1.6, -0.3), 0xF06878),
    ):
        planet = Model(name, (middle[0] + x, middle[1] + y, middle[2] + z))
        planet.lathe([(0, -0.36), (0.32, -0.16), (0.32, 0.16), (0, 0.36)], Paint(color), sides=5)
        stage.follow(planet.finish(solid=False), "RELATIVE_OFFSET", sun, use_rotation=True)


def _fill_stage(origin: Point) -> None:
    x, y, z = origin
    size = (2 * theatre.EDGE, theatre.LENGTH - 8, 4)
    stage.trigger("Gallery", (x, y + theatre.LENGTH / 2, z + 2), size)
    for index, color in enumerate(_CRATE_COLORS):
        place = (x + theatre.STAGE, y + 1.5 + 1.4 * index, z + 3 + index % 2)
        stage.crate(place, 1.1, color).hide_render = True  # until main.c drops it into the picture


def build() -> None:
    scene = bpy.context.scene
    player = stage.begin("The Tour", garden.START)
    scene.frame_start, scene.frame_end = 1, 2 * timing.ERA
    scene.liminal64.history = 0
    scene.liminal64.portals.views = 3
    timing.in_present(stage.sky("Dusk Sky"))
    timing.in_past(stage.sky("Morning Sky", stage.MORNING_SKY, stars=0))

    front_door = garden.build((0, 0, 0))
    hall_door, ceiling_door = hall.build((_APART, 0, 0))
    _orrery((_APART, 10, hall.HEIGHT / 2))
    arrival, corridor_exit = corridor.build((-_APART, 0, 0))
    parlour_door, mouse_hole = parlour.build((0, _APART, 0))
    theatre_door, stage_door = theatre.build((0, -_APART, 0), player)
    _fill_stage((0, -_APART, 0))
    terrace_door = past.build((_APART, _APART, 0))

    stage.link(front_door, hall_door)
    stage.link(ceiling_door, arrival, direction="ENTRY", carry_gravity=True)
    stage.link(corridor_exit, parlour_door)
    stage.link(mouse_hole, theatre_door)
    stage.link(stage_door, terrace_door)
    scene.frame_set(1)
