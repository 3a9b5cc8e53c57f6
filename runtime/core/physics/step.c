/* The order of things in a step, and what the rest of the core tells physics. */
#include "step.h"

#include "../scene/file.h"
#include "../world/clock.h"
#include "../world/order.h"
#include "crossing.h"
#include "dynamics.h"
#include "events.h"
#include "nearby.h"
#include "physics.h"
#include "player.h"
#include "scenery.h"
#include "solver.h"
#include "walls.h"

#define LONGEST_TICK 0.25f /* seconds; a clock that goes further in a step has been set */

static float last_frame;
static bool behind; /* steps have gone by unheeded */

static const char *add_bodies(void)
{
    for (lm_index i = 0; i < lm_world.slot_count; i++) {
        if (lm_collider_of(i)->body == LM_NONE) continue;
        lm_body *body = lm_body_add(i, &lm_physics.bodies[lm_collider_of(i)->body]);
        if (body->record->flags & LM_BODY_STARTS_ASLEEP) body->state = LM_ASLEEP;
        if (!lm_collides(i)) body->state = LM_DORMANT;
    }
    lm_player_open();
    lm_walls_open();
    /* Scenery must know from the start what follows a body. */
    return lm_order_update(false) ? NULL : lm_file_damaged("objects that depend on each other");
}

const char *lm_physics_open(void)
{
    static const char *(*const stages[])(void) = {
        lm_physics_read, lm_bodies_open,   lm_events_open, lm_nearby_open,  lm_contacts_open,
        lm_solver_open,  lm_dynamics_open, add_bodies,     lm_scenery_open, lm_crossing_open,
    };
    last_frame = 0;
    behind = false;
    const char *error = NULL;
    for (size_t i = 0; !error && i < sizeof stages / sizeof *stages; i++) error = stages[i]();
    return error;
}

/* Whether the clock has been set, or has wrapped round, since the last step. */
static bool clock_leapt(void)
{
    float frame = lm_clock_frame(lm_clock_time()), frames = fabsf(frame - last_frame);
    last_frame = frame;
    return frames > LONGEST_TICK * lm_scene.settings->frames_per_second;
}

void lm_physics_catch_up(void)
{
    if (behind) lm_scenery_update(true);
    behind = false;
}

void lm_physics_step(void)
{
    behind = lm_body_capacity == 0;
    if (behind) return;
    bool leap = clock_leapt();
    lm_scenery_update(leap);
    lm_crossing_update(leap);
    lm_player_step();
    lm_walls_follow();
    lm_dynamics_step();
    lm_events_deliver();
}

bool lm_physics_spawn(lm_index copy, lm_index original)
{
    const lm_body *model = lm_body_of(original);
    if (!model || !model->record) {
        lm_world.slots[copy].flags &= ~LM_FREE; /* a copy of the player is only its likeness */
        if (model) lm_world.locals[copy] = lm_world.matrices[copy];
        if (model) lm_world.slots[copy].parent = LM_NO_INDEX;
        lm_scenery_place(copy);
        return true;
    }
    lm_body *body = lm_body_add(copy, model->record);
    if (!body) return false;
    *body = *model;
    body->object = copy;
    lm_body_rouse(body);
    lm_events_forget(body);
    return true;
}

void lm_physics_destroy(lm_index index)
{
    lm_body *body = lm_body_of(index);
    if (body) lm_body_remove(body);
    lm_scenery_destroy(index);
}

void lm_physics_place(lm_index index)
{
    lm_body *body = lm_body_of(index);
    if (!body) {
        lm_scenery_place(index);
        return;
    }
    if (lm_body_is_loose(body)) lm_bodies_wake_near(&body->box);
    lm_body_read(body);
    if (body->state == LM_WALKING) lm_player_placed();
}
