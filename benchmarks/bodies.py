"""Console time that a step takes with 16 bodies, or with a player, in the corpus's dungeon.

Run with `PYTHONPATH=tests python benchmarks/bodies.py`. It needs ares, the SDK and LIMINAL64_CORPUS.
"""

import os
import tempfile
from pathlib import Path

from support.install import MODULE, build_zip, install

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
    import bpy

    from support.build import add_box

    path = Path(os.environ["LIMINAL64_CORPUS"]) / "dungeon" / "scene.blend"
    bpy.ops.wm.open_mainfile(filepath=str(path), load_ui=False)
    fence = add_box("Fence", (44, 34, 30), location=(0, 10, 0), hide_render=True)
    fence.liminal64.physics.collision = "ALWAYS"


def report(what, state):
    print(
        f"{what:36}{state.mean_step_us / 1000:6.2f} ms, at worst {state.worst_step_us / 1000:.2f}"
    )


def measure():
    from support.game import play
    from support.physics import add_body, add_player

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

    open_dungeon()
    add_player((-4, -5, 1))
    script = "\n".join(["150 forward", "40 forward right", "20 forward a"] * 3)
    report("a player on the move", play(630, on="ares", script=script).last)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as profile:
        os.environ["BLENDER_USER_RESOURCES"] = profile
        install(build_zip(profile))
        import bpy

        try:
            measure()
        finally:
            bpy.ops.preferences.addon_disable(module=MODULE)  # or Blender 4.5 hangs at exit
