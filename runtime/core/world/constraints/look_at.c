#include "look_at.h"

/* A point this near to the locked axis, as a squared sine, gives no direction to turn to. */
#define ON_AXIS 1e-12f

/* Turns `axes` about number `lock`, until number `track` is as near to `sight` as it can be. */
static void turn_about(lm_vec3 *axes[3], int lock, int track, lm_vec3 sight)
{
    if (lm_dot(*axes[lock], *axes[lock]) <= LM_TINY) return;
    lm_vec3 pole = lm_normalize(*axes[lock]), front = lm_step_by(sight, pole, -lm_dot(sight, pole));
    if (lm_dot(front, front) <= lm_max(ON_AXIS * lm_dot(sight, sight), LM_TINY)) return;
    front = lm_normalize(front);
    int side = 3 - lock - track;
    lm_vec3 across = track == (side + 1) % 3 ? lm_cross(front, pole) : lm_cross(pole, front);
    *axes[track] = lm_mul(front, lm_length(*axes[track]));
    *axes[side] = lm_mul(across, lm_length(*axes[side]));
}

void lm_look_at(lm_matrix *owner, lm_vec3 point, const lm_constraint *constraint)
{
    lm_vec3 *axes[3] = {&owner->x, &owner->y, &owner->z};
    lm_vec3 sight = lm_sub(point, owner->origin);
    if (constraint->track_axis >= LM_AXIS_NEGATIVE_X) sight = lm_mul(sight, -1);
    int track = constraint->track_axis % 3, up = constraint->up_axis;
    turn_about(axes, up, track, sight);
    if (!constraint->upright) turn_about(axes, 3 - track - up, track, sight);
}
