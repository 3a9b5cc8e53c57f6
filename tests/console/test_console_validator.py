"""What we draw in ares is right on a real console too, as far as libdragon's validator knows."""

import pytest

from liminal64.cli.files import open_scene
from support import examples
from support.build import add_box, add_camera
from support.corpus import each_file, look_at_everything
from support.validator import rdp_errors

pytestmark = pytest.mark.console

CUTS_OUT_IN_TWO_CYCLES = """
#include <libdragon.h>
#include "liminal.h"

static void draw(void)
{
    rdpq_set_mode_standard();
    rdpq_mode_combiner(RDPQ_COMBINER2((0, 0, 0, PRIM), (0, 0, 0, PRIM),
                                      (0, 0, 0, COMBINED), (0, 0, 0, COMBINED)));
    rdpq_mode_alphacompare(128);
    rdpq_fill_rectangle(0, 0, 8, 8);
}

int main(void) { return lm_game_run(&(lm_game){.draw = draw}); }
"""


def test_it_finds_a_fault(scene):
    add_box("Box")
    add_camera()
    (error,) = rdp_errors(code=CUTS_OUT_IN_TWO_CYCLES)
    assert "alpha compare" in error


def test_the_tour():
    examples.build("tour")
    pad, code = examples.TOUR_SCRIPT.read_text(), examples.TOUR_CODE.read_text()
    assert rdp_errors([0, *examples.legs(examples.TOUR_SCRIPT).values()], pad, code) == []


def test_the_showcase():
    examples.build("showcase")
    ends = examples.legs(examples.SHOWCASE_SCRIPT).values()
    assert rdp_errors([0, *ends], examples.SHOWCASE_SCRIPT.read_text()) == []


@each_file
def test_the_corpus(corpus, name):
    open_scene(corpus / name)
    look_at_everything()
    assert rdp_errors() == []
