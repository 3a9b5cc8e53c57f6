#include "level.h"

#include "../backend.h"
#include "../base/arena.h"
#include "../base/assertion.h"
#include "../physics/burial.h"
#include "../physics/carry.h"
#include "../physics/crossing.h"
#include "../physics/dynamics.h"
#include "../physics/nearby.h"
#include "../physics/release.h"
#include "../physics/scenery.h"
#include "../physics/squeeze.h"
#include "../physics/touching.h"
#include "../physics/triggers.h"
#include "../scene/changes.h"
#include "../scene/rooms.h"
#include "../scene/sounds.h"
#include "../sound/ways.h"
#include "../world/clock.h"
#include "../world/constraints/constraints.h"
#include "../world/constraints/solver.h"
#include "../world/order.h"
#include "../world/playback.h"
#include "../world/pose.h"
#include "../world/rigs.h"
#include "../world/timeline.h"
#include "audio.h"
#include "callbacks.h"
#include "cameras.h"
#include "characters/walkers.h"
#include "foley.h"
#include "history.h"
#include "input.h"
#include "player.h"
#include "rules/rules.h"
#include "rules/variables.h"
#include "saves/saves.h"
#include "screen/menu.h"
#include "screen/screen.h"
#include "spawn.h"
#include "stats.h"
#include "walls.h"

typedef struct {
    /* Takes the part's memory, and returns NULL or a sentence that says what is wrong. */
    const char *(*open)(void);
    void (*step)(void);
    /* Gives back what is not in the arena. It is called even if `open` failed. */
    void (*close)(void);
} part;

static const char *open_scene(void), *open_world(void), *open_back_end(void);
static void close_back_end(void);

/* Parts open and step from the top down, and close from the bottom up. */
static const part PARTS[] = {
    {.open = open_scene},
    {.open = lm_physics_read},
    {.open = lm_rules_read},
    {.open = lm_rigs_read},
    {.open = lm_clips_read},
    {.open = lm_changes_read},
    {.open = lm_hud_read},
    {.open = lm_sounds_read},
    {.open = lm_rooms_read},
    {.open = lm_variables_open, .close = lm_variables_close},
    {.open = lm_saves_open},
    {.open = open_world},
    {.open = lm_input_open},
    {.step = lm_callbacks_update},
    {.open = lm_clock_open, .step = lm_clock_step},
    {.step = lm_release_step},
    {.open = lm_playback_open, .step = lm_playback_step},
    {.open = lm_rigs_open},
    {.open = lm_constraints_open},
    {.open = lm_constraint_solver_open},
    {.open = lm_order_open},
    {.open = lm_pose_open, .step = lm_pose_before_physics},
    {.open = lm_portals_open},
    {.open = lm_spawn_open},
    {.open = lm_bodies_open},
    {.open = lm_release_open},
    {.open = lm_scenery_open, .step = lm_scenery_step},
    {.open = lm_nearby_open},
    {.open = lm_crossing_open, .step = lm_crossing_step},
    {.open = lm_burial_open},
    {.open = lm_squeeze_open, .step = lm_squeeze_step},
    {.open = lm_carry_open},
    {.open = lm_player_open, .step = lm_player_step},
    {.open = lm_walkers_open, .step = lm_walkers_step},
    {.open = lm_cameras_open},
    {.open = lm_camera_walls_open, .step = lm_camera_walls_step},
    {.open = lm_dynamics_open, .step = lm_dynamics_step},
    {.open = lm_touching_open, .step = lm_touching_step},
    {.open = lm_triggers_open},
    {.open = lm_callbacks_open, .step = lm_callbacks_deliver},
    {.open = lm_rules_open, .step = lm_rules_step},
    {.open = lm_screen_open, .step = lm_screen_step},
    {.step = lm_pose_after_physics},
    {.step = lm_player_follow},
    {.open = lm_timeline_open, .step = lm_history_record},
    {.open = lm_foley_open, .step = lm_foley_step},
    {.open = lm_ways_open},
    {.open = lm_audio_open, .step = lm_audio_step, .close = lm_audio_close},
    {.open = lm_plan_open},
    {.open = lm_stats_open, .step = lm_stats_step},
    {.open = open_back_end, .close = close_back_end},
};

enum { PART_COUNT = sizeof PARTS / sizeof *PARTS };

static struct {
    lm_level_source source;
    uint32_t opened; /* how many of the parts */
    /* The table's steps, close together, since the console's cache is small. NULL ends them. */
    void (*steps[PART_COUNT + 1])(void);
} level;

static const char *open_scene(void) { return lm_scene_open(level.source.file, level.source.size); }
static const char *open_world(void) { return lm_world_open(level.source.number); }
static const char *open_back_end(void)
{
    return level.source.drawn ? lm_backend_open_level() : NULL;
}

static void close_back_end(void)
{
    if (level.source.drawn) lm_backend_close_level();
}

const char *lm_level_open(const lm_level_source *source)
{
    LM_ASSERT(level.opened == 0, "Close the level before opening another");
    LM_ADOPT(level);
    LM_ADOPT(lm_scene);
    LM_ADOPT(lm_physics);
    level.source = *source;
    for (uint32_t steps = 0; level.opened < PART_COUNT;) {
        const part *next = &PARTS[level.opened++];
        const char *error = next->open ? next->open() : NULL;
        if (error) return error;
        if (next->step) level.steps[steps++] = next->step;
    }
    lm_world.reorder = true;
    lm_pose_update(LM_LIVE);
    return NULL;
}

void lm_level_start(void)
{
    if (lm_callbacks.level) lm_callbacks.level(lm_level_get());
    lm_rules_start();
    lm_pose_update(LM_LIVE);
    lm_history_record();
}

void lm_level_step(lm_pad pad)
{
    lm_input_feed(lm_menu_steer(pad));
    for (void (**step)(void) = level.steps; *step; step++) (*step)();
}

const lm_plan *lm_level_plan(void)
{
    lm_pose_save();
    lm_camera camera = lm_cameras_current();
    const lm_plan *plan = lm_plan_frame(&camera, lm_callbacks.draw != NULL);
    lm_pose_restore();
    lm_screen_compose(false);
    lm_stats_step();
    return plan;
}

void lm_level_close(void)
{
    for (; level.opened > 0; level.opened--)
        if (PARTS[level.opened - 1].close) PARTS[level.opened - 1].close();
    lm_arena_release();
}
