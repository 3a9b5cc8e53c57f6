/* The calls by which game code reads and pushes bodies. */
#include "body.h"

#define LARGEST 1e6f

static lm_body *find(lm_object object) { return lm_body_of(lm_index_of(object)); }

static lm_body *find_and_wake(lm_object object)
{
    lm_body *body = find(object);
    if (body) lm_body_rouse(body);
    return body;
}

/* Short enough to be squared, whatever the game passes. */
static lm_vec3 tame(lm_vec3 v) { return lm_confine(v, lm_v3(LARGEST, LARGEST, LARGEST)); }

void lm_body_apply_impulse(lm_object object, lm_vec3 impulse, lm_vec3 point)
{
    lm_body *body = find_and_wake(object);
    if (!body) return;
    impulse = tame(impulse);
    lm_vec3 arm = tame(lm_sub(point, body->frame.origin));
    lm_body_set_velocity(object, lm_step_by(body->velocity, impulse, body->inverse_mass));
    lm_body_set_spin(object, lm_add(body->spin, lm_body_spin_from(body, lm_cross(arm, impulse))));
}

void lm_body_set_velocity(lm_object object, lm_vec3 velocity)
{
    lm_body *body = find_and_wake(object);
    if (body) body->velocity = lm_limit(tame(velocity), LM_TOP_SPEED);
}

void lm_body_set_spin(lm_object object, lm_vec3 radians_per_second)
{
    lm_body *body = find_and_wake(object);
    if (body && body->shape != LM_CAPSULE) body->spin = tame(radians_per_second);
}

void lm_body_set_gravity(lm_object object, lm_vec3 gravity)
{
    lm_body *body = find_and_wake(object);
    if (body) body->gravity = tame(gravity);
}

void lm_body_wake(lm_object object) { find_and_wake(object); }

int lm_body_wake_tagged(const char *tag)
{
    int count = 0;
    LM_EACH_BODY (body) {
        if (body->state == LM_VACANT || !lm_object_has_tag(lm_handle_of(body->object), tag))
            continue;
        lm_body_rouse(body);
        count++;
    }
    return count;
}

lm_vec3 lm_body_get_velocity(lm_object object)
{
    const lm_body *body = find(object);
    return body ? body->velocity : LM_ZERO;
}

lm_vec3 lm_body_get_spin(lm_object object)
{
    const lm_body *body = find(object);
    return body ? body->spin : LM_ZERO;
}

lm_vec3 lm_body_get_gravity(lm_object object)
{
    const lm_body *body = find(object);
    return body ? body->gravity : LM_ZERO;
}

bool lm_body_is_asleep(lm_object object)
{
    const lm_body *body = find(object);
    return body && (body->state == LM_ASLEEP || body->state == LM_DORMANT);
}
