#include "history.h"

#include "../physics/body.h"
#include "../physics/objects.h"
#include "../world/clock.h"
#include "../world/pose.h"
#include "../world/timeline.h"

static void take_sample(void)
{
    uint32_t tracks = lm_timeline_tracks();
    if (tracks > 0) lm_timeline_add_sample();
    for (uint32_t track = 0; track < tracks; track++) {
        const lm_body *body = lm_body_of(lm_timeline_object(track));
        if (body) lm_timeline_store(track, body->gravity);
    }
}

void lm_history_record(void)
{
    if (lm_world.step % LM_TIMELINE_INTERVAL == 0) take_sample();
}

static void rewind_body(lm_body *body, const lm_past_state *past)
{
    /* Gravity grows with the body, so the one follows from the other. */
    float size = lm_length(lm_world.matrices[body->object].x);
    float pull = lm_length(body->gravity) * (size * size > LM_TINY ? past->size / size : 1);
    lm_world.matrices[body->object] = past->matrix;
    lm_world.teleports[body->object]++;
    lm_physics_place(body->object);
    lm_body_assign_gravity(body, lm_mul(past->down, pull));
    lm_body_assign_velocity(body, past->velocity);
    lm_body_assign_spin(body, past->spin);
}

static void go_to(double time)
{
    take_sample();
    lm_timeline_branch();
    lm_clock_jump(time);
    lm_pose_update(LM_TIMED);
    lm_moment when;
    if (lm_timeline_find(time, &when)) {
        for (uint32_t track = 0; track < lm_timeline_tracks(); track++) {
            if (!lm_timeline_rewinds(track)) continue;
            lm_past_state past = lm_timeline_recall(&when, track);
            rewind_body(lm_body_of(lm_timeline_object(track)), &past);
        }
    }
    take_sample();
}

/* Takes a body along with a portal that has gone from `before` to `now`. */
static void keep_with(lm_body *body, const lm_matrix *before, const lm_matrix *now)
{
    if (!body) return;
    lm_matrix into = lm_matrix_invert(before), shift = lm_matrix_mul(now, &into);
    lm_matrix turn = lm_matrix_rotation(&shift);
    body->frame.origin = lm_matrix_point(&shift, body->frame.origin);
    body->rotation = lm_quat_normalize(lm_quat_mul(lm_quat_from_rotation(&turn), body->rotation));
    body->velocity = lm_matrix_vector(&turn, body->velocity);
    lm_body_turned(body);
    lm_body_write(body);
}

void lm_history_travel(const lm_portal *entry)
{
    if (entry->time_offset == 0) return;
    lm_index exit = entry->partner ? entry->partner->object : LM_NO_INDEX;
    bool exit_moves =
        exit != LM_NO_INDEX && (lm_world.slots[exit].flags & (LM_TIMED | LM_DRIVEN)) == LM_TIMED;
    lm_matrix before = exit_moves ? lm_world.matrices[exit] : LM_IDENTITY;
    go_to(lm_clock.time + (double)entry->time_offset);
    if (!exit_moves) return;
    keep_with(lm_body_of(lm_player_index()), &before, &lm_world.matrices[exit]);
    keep_with(lm_body_of(lm_carried_index()), &before, &lm_world.matrices[exit]);
}
