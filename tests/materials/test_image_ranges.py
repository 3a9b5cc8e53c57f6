"""Images whose alpha is not used, or that are brighter than white, look as in Cycles."""

import numpy as np
import pytest
from material_support import Nodes, card, image, quadrants, with_alpha

from support.build import add_camera
from support.cycles import assert_as_in_cycles
from support.game import prepare

pytestmark = pytest.mark.usefixtures("scene")


def poster(material):
    add_camera((0, -8, 0), lens=36)
    return card(material, name="Poster", location=(-2, 0, -2), scale=(4, 1, 4))


@pytest.mark.parametrize("on", ["desktop", "ares"])
@pytest.mark.parametrize("mode", ["STRAIGHT", "CHANNEL_PACKED"])
def test_an_image_whose_alpha_is_not_linked(mode, on):
    shown = image(with_alpha(quadrants(), np.repeat([255, 0, 128, 255], 8)))
    shown.pack()
    shown.alpha_mode = mode
    n = Nodes()
    poster(n.show(n.Emission(n.texture(shown, interpolation="Closest"))))
    clear_part = assert_as_in_cycles(on)[80, 140]
    assert clear_part.any() == (mode == "CHANNEL_PACKED")


def test_an_image_that_is_brighter_than_white_can_be_dimmed():
    n = Nodes()
    shown = image(with_alpha(quadrants() * 4, 255), float_buffer=True)
    poster(n.show(n.Emission(n.texture(shown, interpolation="Closest"), 0.2)))
    assert_as_in_cycles("desktop")


@pytest.mark.parametrize("value", [0, 1])
def test_generated_coordinates_on_a_deformed_mesh_are_reported(value):
    n = Nodes()
    obj = poster(n.show(n.Emission(n.texture(quadrants(), n.TexCoord()))))
    obj.shape_key_add()
    key = obj.shape_key_add()
    key.data[0].co.x, key.value = -1, value
    warnings = prepare().messages("WARNING")
    assert len(warnings) == value
    assert all('deformed shape of "Poster"' in each for each in warnings)
