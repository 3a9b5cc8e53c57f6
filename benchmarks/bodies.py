"""Console time that a step takes with 16 bodies, or with a player, in the corpus's dungeon."""

import bpy

from support.build import add_box
from support.corpus import open_corpus
from support.game import play
from support.physics import add_body, add_pair, add_player, add_room

PHASE = 240
"""Steps in each of: thrown about, kept awake, left to settle, and asleep."""

GAME = """
#include "liminal.h"

static lm_object bodies[16];
static int step;

static void start(void)
{
    for (int i = 0; i < 16; i++) bodies[i] = lm_object_find_tagged("body", i ? bodies[i - 1] : 0);
}

static void update(void)
{
    for (int i = 0; i < 16 && step < 2 * PHASE; i++) {
        float way = (step / 60 + i) % 2 ? 2.0f : -2.0f;
        lm_body_wake(bodies[i]);
        if (step >= PHASE || step % 60 != 3 * i) continue;
        lm_body_set_velocity(bodies[i], (lm_vec3){way, way / 2, 2});
        lm_body_set_spin(bodies[i], (lm_vec3){1, way, 2});
    }
    step++;
}

int main(void) { return lm_game_run(&(lm_game){.start = start, .update = update}); }
""".replace("PHASE", str(PHASE))


def open_dungeon():
    """Open it, and fence it in: its floor has open edges."""
    open_corpus("dungeon/scene.blend")
    fence = add_box("Fence", (44, 34, 30), location=(0, 10, 0), hide_render=True)
    fence.liminal64.physics.collision = "ALWAYS"


def report(what, state):
    print(
        f"{what:36}{state.mean_step_us / 1000:6.2f} ms, at worst {state.worst_step_us / 1000:.2f}"
    )


def time_bodies():
    open_dungeon()
    for number in range(16):
        at = (number % 8 * 4 - 14.3, number // 8 * 7 - 3.7, 1.5)
        add_body(f"Body{number}", at, ("BOX", "SPHERE")[number % 2], tags="body")
    ends = [PHASE, 2 * PHASE, 5 * PHASE, 6 * PHASE]
    thrown, resting, settled, asleep = play(ends[-1], on="ares", code=GAME, states=ends).states
    bodies = [state for name, state in settled.objects.items() if name.startswith("Body")]
    report("8 boxes and 8 spheres, thrown about", thrown)
    report("the same, kept awake", resting)
    report(f"the same, {sum(body.asleep for body in bodies)} asleep", asleep)


def time_player():
    open_dungeon()
    add_player((-4, -5, 1))
    script = "\n".join(["150 forward", "40 forward right", "20 forward a"] * 3)
    report("a player on the move", play(630, on="ares", script=script).last)

    bpy.ops.wm.read_homefile(use_empty=True, use_factory_startup=True)
    add_room((0, 0, 0))
    add_pair(((0, 4, 1.1), (0, 0, 0)), ((0, -4, 1.1), (0, 0, 180)))
    add_player()
    script = "60 wait\n240 forward\n30 forward right\n210 forward"
    still, crossing, sliding = play(540, on="ares", script=script, states=[60, 300]).states
    report("in a bare room, standing", still)
    report("the same, through portals", crossing)
    report("the same, along its walls", sliding)


def main():
    time_bodies()
    time_player()
