"""Seeing through portals: two doors at right angles. The one ahead shows you from the side.

Carry the crate through with B, or drop it halfway and find its other half.
"""

from .kit import architecture as parts
from .kit import stage
from .kit.light import DUSK
from .kit.model import Model
from .kit.paints import TRIM


def build() -> None:
    stage.begin("Seeing", start=(0, -1, 0))
    stage.sky("Sky")
    model = Model("Terrace")
    parts.terrace(model, 6)
    with model.at(0, 3):
        parts.door_case(model, TRIM.tinted(0xF8A860))
        orange = stage.portal("Orange Door", model.here)
    with model.at(-3, -1, turn=90):
        parts.door_case(model, TRIM.tinted(0x68C8E0))
        blue = stage.portal("Blue Door", model.here)
    for x, y in ((5, -2), (-4.5, 5), (4.5, 5)):
        with model.at(x, y):
            parts.cypress(model, 5)
    for x, y in ((2.4, 3), (3.5, 0.2)):
        with model.at(x, y):
            parts.lamp_post(model)
    model.finish(DUSK)
    stage.crate((1.4, 1.8, 0), 0.7)

    stage.link(orange, blue)
