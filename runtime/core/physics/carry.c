#include "carry.h"

#include "../base/arena.h"
#include "../world/events.h"
#include "crossing.h"

#define HEAVIEST 0.5f   /* of the player's own mass */
#define WIDEST 0.6f     /* a carried body's radius, in the player's heights */
#define STIFFNESS 15.0f /* the part of the way to the hands that a body would go in a second */

static const lm_portal *between; /* the portal through which the player reaches the body */

const char *lm_carry_open(void)
{
    LM_ADOPT(between);
    return NULL;
}

void lm_carry_drop(void)
{
    if (lm_carried_index() != LM_NO_INDEX)
        lm_events_push(&(lm_event){LM_EVENT_DROP, lm_world.player, .object = lm_world.carried});
    lm_world.carried = LM_NO_OBJECT;
    between = NULL;
}

void lm_carry_crossed(const lm_body *body, const lm_portal *entry)
{
    bool player = body->object == lm_player_index();
    if (lm_world.carried == LM_NO_OBJECT || (!player && body->object != lm_carried_index())) return;
    if (!between)
        between = player ? entry->partner : entry;
    else if (between == (player ? entry : entry->partner))
        between = NULL;
    else
        lm_carry_drop();
}

static float height_of(const lm_body *player) { return player->half.z + 2 * player->inner; }

bool lm_carry_can_lift(const lm_body *player, const lm_body *body)
{
    return lm_body_is_loose(body) && body->inverse_mass * HEAVIEST >= player->inverse_mass &&
           body->outer <= WIDEST * height_of(player);
}

void lm_carry_take(const lm_body *body, const lm_portal *through)
{
    lm_world.carried = lm_handle_of(body->object);
    between = through;
    lm_events_push(&(lm_event){LM_EVENT_PICK_UP, lm_world.player, .object = lm_world.carried});
}

/* Returns false if the body has been torn away. */
static bool steer(const lm_body *player, lm_body *body, lm_vec3 look)
{
    if (!lm_body_is_loose(body) || (between && !lm_mouth_is_joined(between))) return false;
    lm_matrix through = between ? lm_portal_matrix(between) : LM_IDENTITY;
    float scale = lm_length(through.x), height = height_of(player) * scale;
    float distance = player->inner + (0.3f * height + 1.5f * body->outer) / scale;
    lm_vec3 hands = lm_step_by(player->frame.origin, look, distance);
    /* Low enough that the player looks over it. */
    float drop = lm_max(player->inner, body->inner / scale + player->inner / 2);
    hands = lm_step_by(hands, player->frame.z, -drop);
    lm_vec3 way = lm_sub(lm_matrix_point(&through, hands), body->frame.origin);
    if (lm_length(way) > 2 * height + body->outer) return false;
    body->velocity = lm_add(lm_matrix_vector(&through, player->velocity),
                            lm_limit(lm_mul(way, STIFFNESS), 4 * height));
    body->spin = lm_mul(body->spin, 0.8f);
    lm_body_rouse(body);
    return true;
}

void lm_carry_hold(const lm_body *player, lm_vec3 look)
{
    if (!steer(player, lm_body_of(lm_carried_index()), look)) lm_carry_drop();
}
