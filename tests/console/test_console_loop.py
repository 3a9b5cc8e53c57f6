"""The game as it is played: in real time, with no script."""

import pytest
from console_support import add_player, add_two_rooms, at

from liminal64.exporters.launch import scratch, simulate
from liminal64.exporters.launch.build import DESKTOP_GAME
from liminal64.exporters.launch.process import Process
from liminal64.exporters.launch.tools import environment
from support.game import TOOLS, prepare, require

TIMES_ITSELF = """
#include <libdragon.h>
#include "liminal.h"

static int steps, frames;
static uint64_t start;
static heap_stats_t before, after;

static void update(void)
{
    if (++steps == 60) {
        start = get_ticks_us();
        frames = 0;
        sys_get_heap_stats(&before);
    } else if (steps == 180) {
        sys_get_heap_stats(&after);
        lm_game_log("%d %d %d %d", get_tv_type() == TV_PAL, (int)((get_ticks_us() - start) / 1000),
                    frames, after.used - before.used);
        lm_game_log("@end");
    }
}

static void draw(void) { frames++; }

int main(void) { return lm_game_run(&(lm_game){.update = update, .draw = draw}); }
"""


@pytest.mark.parametrize(("region", "hertz"), [("E", 60), ("P", 50)])
def test_steps_come_at_60_hz_on_ntsc_and_pal_and_allocate_nothing(scene, region, hertz):
    require("ares")
    add_two_rooms(at((40, 0, 0)))
    add_player((0, -4, 0))
    contents = prepare().checked()
    variables = [f"N64_ROM_REGION={region}", "N64_ROM_REGIONFREE="]
    files = {"src/main.c": TIMES_ITSELF.encode()}
    with (
        scratch.built(contents, "ares", TOOLS, files=files, variables=variables) as folder,
        simulate.start_ares(folder / contents.rom, TOOLS) as ares,
    ):
        is_pal, milliseconds, frames, allocated = map(
            int, simulate.listen(ares, []).log[-1].split()
        )
    assert is_pal == (hertz == 50)
    assert milliseconds == pytest.approx(2000, abs=25)  # emulated time, which the host cannot slow
    assert frames == pytest.approx(2 * hertz, abs=3)
    assert allocated == 0


def test_the_desktop_game_says_so_when_there_is_no_display(scene):
    require("desktop")
    add_two_rooms()
    with scratch.built(prepare().checked(), "desktop", TOOLS) as folder:
        settings = environment() | {"SDL_VIDEODRIVER": "offscreen"}
        with Process([folder / DESKTOP_GAME], folder, settings) as game:
            lines = list(iter(lambda: game.read_line(60), None))
    assert game.status == 1 and "no display to play on" in lines[-1]
