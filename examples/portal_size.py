"""Growing and shrinking: one door is a quarter of the other's scale, and so is whoever leaves it.

Turn round and walk back through the small door to grow again.
"""

from .kit import architecture as parts
from .kit import stage
from .kit.light import MORNING
from .kit.model import Model
from .kit.paints import TRIM

SMALL = 0.25


def build() -> None:
    stage.begin("Size", start=(0, -3, 0))
    stage.sky("Sky", stage.MORNING_SKY, stars=0)
    model, paint = Model("Terrace"), TRIM.tinted(0x60C8C0)
    parts.terrace(model, 6)
    with model.at(0, 2):
        parts.door_case(model, paint)
        big = stage.portal("Big Door", model.here)
    with model.at(2.2, 1, turn=180, scale=SMALL):
        parts.door_case(model, paint)
        small = stage.portal("Small Door", model.here)
    for x, y in ((-3.5, 4), (3.2, 5)):
        with model.at(x, y):
            parts.cypress(model, 5)
    model.finish(MORNING)
    stage.crate((1.7, 2.8, 0), 0.6, 0xF07878)
    stage.crate((2.9, 3.4, 0), 0.6)

    stage.link(big, small)
