/* The calls that read and push bodies, and that cast rays. */
#include "../../physics/ray.h"
#include "../player.h"
#include "calls.h"

static lm_body *find(lm_object object) { return lm_body_of(lm_index_of(object)); }

void lm_body_apply_impulse(lm_object object, lm_vec3 impulse, lm_vec3 point)
{
    lm_body *body = find(object);
    if (body) lm_body_add_impulse(body, impulse, point);
}

void lm_body_set_velocity(lm_object object, lm_vec3 velocity)
{
    lm_body *body = find(object);
    if (body) lm_body_assign_velocity(body, velocity);
}

void lm_body_set_spin(lm_object object, lm_vec3 radians_per_second)
{
    lm_body *body = find(object);
    if (body) lm_body_assign_spin(body, radians_per_second);
}

void lm_body_set_gravity(lm_object object, lm_vec3 gravity)
{
    lm_body *body = find(object);
    if (body) lm_body_assign_gravity(body, gravity);
}

void lm_body_wake(lm_object object)
{
    lm_body *body = find(object);
    if (body) lm_body_rouse(body);
}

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

lm_object lm_player_get(void) { return lm_handle_of(lm_player_index()); }

void lm_player_respawn(void) { lm_player_restart(); }

void lm_player_set_checkpoint(lm_object place)
{
    lm_index index = place == LM_NO_OBJECT ? lm_player_index() : lm_index_of(place);
    if (index != LM_NO_INDEX) lm_player_start_at(index);
}

void lm_player_set_frozen(bool frozen) { lm_player_freeze(frozen); }

bool lm_ray_cast(lm_vec3 origin, lm_vec3 direction, float length, lm_object ignore, lm_hit *hit)
{
    direction = lm_normalize(direction);
    if (!(length > 0) || lm_square(direction) == 0) return false;
    return lm_ray_trace(origin, direction, length, lm_index_of(ignore), hit);
}
