#include "carry.h"

#include "crossing.h"
#include "physics.h"
#include "ray.h"

#define HEAVIEST 0.5f   /* of the player's own mass */
#define WIDEST 0.6f     /* a load's radius, in the player's heights */
#define STIFFNESS 15.0f /* the part of the way to the hands that a load would go in a second */

static lm_object load;
static const lm_portal *between; /* the portal through which the player reaches the load */

void lm_carry_drop(void)
{
    load = LM_NO_OBJECT;
    between = NULL;
}

lm_index lm_player_load(void) { return lm_player_get() ? lm_index_of(load) : LM_NO_INDEX; }

void lm_carry_crossed(const lm_body *body, const lm_portal *entry)
{
    bool player = body->state == LM_WALKING;
    if (load == LM_NO_OBJECT || (!player && body->object != lm_player_load())) return;
    if (!between)
        between = player ? entry->partner : entry;
    else if (between == (player ? entry : entry->partner))
        between = NULL;
    else
        lm_carry_drop();
}

static float height_of(const lm_body *player) { return player->half.z + 2 * player->inner; }

static bool can_lift(const lm_body *player, const lm_body *body)
{
    return lm_body_is_loose(body) && body->inverse_mass * HEAVIEST >= player->inverse_mass &&
           body->outer <= WIDEST * height_of(player);
}

/* Of the bodies in sight and within reach, the one most nearly ahead. */
static lm_object choose(const lm_body *player, lm_vec3 look)
{
    lm_vec3 eye = player->frame.origin;
    lm_object chosen = LM_NO_OBJECT;
    float best = -2;
    LM_EACH_BODY (body) {
        if (!can_lift(player, body)) continue;
        lm_vec3 way = lm_sub(body->frame.origin, eye);
        lm_vec3 level = lm_normalize(lm_flatten(way, player->frame.z));
        float aim = lm_dot(lm_normalize(way), look);
        if (lm_length(way) - body->outer > 1.25f * height_of(player) || aim <= best ||
            lm_max(aim, lm_dot(level, player->frame.y)) < 0.8f)
            continue;
        lm_ray ray = {.from = eye, .to = body->frame.origin, .fraction = 1};
        if (lm_ray_meets_scenery(&ray, LM_NO_INDEX, NULL)) continue;
        chosen = lm_handle_of(body->object);
        best = aim;
    }
    return chosen;
}

/* Returns false if the load has been torn away. */
static bool hold(const lm_body *player, lm_body *body, lm_vec3 look)
{
    if (!lm_body_is_loose(body) || (between && !lm_mouth_is_joined(between))) return false;
    lm_matrix through = between ? lm_portal_matrix(between) : LM_IDENTITY;
    float scale = lm_length(through.x), height = height_of(player) * scale;
    float distance = player->inner + (0.3f * height + 1.5f * body->outer) / scale;
    lm_vec3 hands = lm_step_by(player->frame.origin, look, distance);
    hands = lm_step_by(hands, player->frame.z, -player->inner);
    lm_vec3 way = lm_sub(lm_matrix_point(&through, hands), body->frame.origin);
    if (lm_length(way) > 2 * height + body->outer) return false;
    body->velocity = lm_add(lm_matrix_vector(&through, player->velocity),
                            lm_limit(lm_mul(way, STIFFNESS), 4 * height));
    body->spin = lm_mul(body->spin, 0.8f);
    lm_body_rouse(body);
    return true;
}

void lm_carry_step(const lm_body *player)
{
    bool toggles = lm_world.pad.pressed & (LM_BUTTON_B | LM_BUTTON_Z);
    lm_body *body = lm_body_of(lm_player_load());
    if (!body && !toggles) return;
    lm_vec3 look = lm_negate(lm_normalize(lm_player_eye().z));
    if (!body) {
        lm_carry_drop();
        load = choose(player, look);
    } else if (toggles || !hold(player, body, look)) {
        lm_carry_drop();
    }
}
