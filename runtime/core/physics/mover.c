/* A character's capsule stands against its gravity, and has its eye as its origin. This file
 * decides its velocity, and walk.c finds how far the world lets it go. */
#include "mover.h"

#include "scenery.h"

#define GROUND_GRIP 10.0f /* walking speeds gained in a second */
#define AIR_GRIP 3.0f
#define ABYSS 10.0f /* heights below all scenery, at which a character has left the world */

bool lm_mover_leans(const lm_body *body, lm_vec3 *up)
{
    *up = lm_negate(lm_normalize(body->gravity));
    return !(lm_square(*up) == 0 || lm_square(lm_sub(*up, body->frame.z)) < 1e-9f);
}

void lm_mover_stand(lm_body *body, lm_vec3 up, lm_vec3 ahead)
{
    ahead = lm_normalize(ahead);
    lm_matrix frame = {lm_cross(ahead, up), ahead, up, LM_ZERO};
    body->rotation = lm_quat_from_rotation(&frame);
    lm_body_turned(body);
}

/* Returns how far the platform underfoot has carried the body, and adds its turn to `turn`. */
static lm_vec3 ride(const lm_body *body, const lm_footing *footing, float *turn)
{
    lm_index platform = lm_index_of(footing->platform);
    if (platform == LM_NO_INDEX) return LM_ZERO;
    lm_vec3 feet = lm_step_by(lm_capsule_base(body), body->frame.z, -body->inner);
    lm_vec3 travel = lm_scenery_travel(platform, feet);
    lm_vec3 toes = lm_scenery_travel(platform, lm_step_by(feet, body->frame.y, body->inner));
    *turn -= lm_clamp(lm_dot(lm_sub(toes, travel), body->frame.x) / body->inner, -0.5f, 0.5f);
    return travel;
}

static void turn_left(lm_body *body, float angle)
{
    lm_quat turn = lm_quat_about(lm_v3(0, 0, 1), angle);
    body->rotation = lm_quat_normalize(lm_quat_mul(body->rotation, turn));
    lm_body_turned(body);
}

static void steer(lm_body *body, const lm_footing *footing, const lm_intent *intent)
{
    lm_vec3 up = body->frame.z, level = lm_flatten(body->velocity, up), change;
    float speed = intent->speed * body->size;
    lm_vec3 wish =
        lm_matrix_vector(&body->frame, lm_limit(lm_v3(intent->right, intent->forward, 0), 1));
    if (footing->grounded) {
        float grip = GROUND_GRIP * lm_max(speed, body->half.z) * LM_STEP;
        change = lm_limit(lm_sub(lm_mul(wish, speed), level), grip);
    } else { /* steering can bend a flight, but neither speed it up nor climb a cliff */
        wish = lm_step_by(wish, footing->downhill, lm_max(-lm_dot(wish, footing->downhill), 0));
        lm_vec3 steered = lm_step_by(level, wish, AIR_GRIP * speed * LM_STEP);
        change = lm_sub(lm_limit(steered, lm_max(speed, lm_length(level))), level);
    }
    body->velocity = lm_add(body->velocity, change);
}

/* Makes the body go along `direction` at least fast enough to rise by `height`. */
static void launch(lm_body *body, lm_footing *footing, lm_vec3 direction, float height)
{
    float pull = lm_length(body->gravity);
    float speed = sqrtf(2 * pull * height) + pull * LM_STEP / 2;
    body->velocity =
        lm_step_by(body->velocity, direction, lm_max(speed - lm_dot(body->velocity, direction), 0));
    footing->grounded = false;
    footing->foothold = 0;
}

const lm_portal *lm_mover_step(lm_body *body, lm_footing *footing, const lm_intent *intent)
{
    float turn = intent->turn, jump = body->character->jump * body->size;
    lm_vec3 carried = ride(body, footing, &turn);
    if (turn != 0) turn_left(body, turn);
    steer(body, footing, intent);
    if (intent->jump && footing->foothold > 0 && jump > 0)
        launch(body, footing, body->frame.z, jump);
    if (!footing->grounded) lm_body_fall(body);
    body->velocity = lm_limit(body->velocity, LM_TOP_SPEED);

    const lm_portal *entry = lm_walk(body, carried, footing);
    if (!entry && !footing->grounded)
        body->velocity = lm_step_by(body->velocity, carried, 1 / LM_STEP);
    return entry;
}

/* Out of a floor, a character has to get its feet clear, or it would only fall back. */
void lm_mover_emerge(lm_body *body, lm_footing *footing, const lm_portal *entry)
{
    lm_vec3 out = lm_portal_plane(entry->partner).normal;
    if (lm_dot(out, body->frame.z) > 0.7f)
        launch(body, footing, out, body->half.z + 3 * body->inner);
}

bool lm_mover_is_lost(const lm_body *body, lm_vec3 home)
{
    if (lm_dot(body->velocity, body->gravity) <= lm_square(body->gravity)) return false;
    lm_vec3 down = lm_negate(body->frame.z);
    float bottom = lm_scenery_extent(down, lm_dot(home, down));
    LM_EACH_PORTAL (portal)
        if (portal->partner)
            bottom = lm_max(bottom, lm_dot(lm_world.matrices[portal->object].origin, down));
    return lm_dot(body->frame.origin, down) > bottom + ABYSS * (body->half.z + 2 * body->inner);
}
