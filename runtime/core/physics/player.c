/* The player's body always stands against its gravity, with its eye as its origin. When it has to
 * be stood up again, the view keeps the difference as a tilt, which then wears off. */
#include "player.h"

#include "carry.h"
#include "physics.h"
#include "scenery.h"
#include "walk.h"

#define TURN_RATE 2.5f /* radians a second */
#define PITCH_RATE 1.5f
#define MAX_PITCH 1.5f
#define GROUND_GRIP 10.0f /* walking speeds gained in a second */
#define AIR_GRIP 3.0f
#define RIGHTING 0.12f /* the part of a tilt that one step takes away */
#define ABYSS 10.0f    /* heights below all scenery, at which it has left the world */
#define NO_TURN ((lm_quat){1, 0, 0, 0})

static lm_object handle;
static lm_footing footing;
static float pitch;
static lm_quat tilt; /* in the body's own frame */
static lm_matrix start;

lm_index lm_player_index(void) { return lm_index_of(handle); }
lm_object lm_player_get(void) { return lm_handle_of(lm_player_index()); }
static lm_body *player_body(void) { return lm_body_of(lm_player_index()); }

static lm_quat about(lm_vec3 axis, float angle)
{
    lm_vec3 v = lm_mul(axis, sinf(angle / 2));
    return (lm_quat){cosf(angle / 2), v.x, v.y, v.z};
}

static lm_quat view_of(const lm_body *body)
{
    return lm_quat_mul(lm_quat_mul(body->rotation, tilt), about(lm_v3(1, 0, 0), pitch));
}

lm_matrix lm_player_eye(void)
{
    const lm_body *body = player_body();
    if (!body) return LM_IDENTITY;
    lm_vec3 size = lm_v3(body->size, body->size, body->size);
    lm_matrix m = lm_matrix_compose(&(lm_transform){body->frame.origin, view_of(body), size});
    return (lm_matrix){m.x, m.z, lm_negate(m.y), m.origin};
}

/* Turns the body about its eye until it stands against its gravity, and leaves the view as it is.
 */
static void stand_up(lm_body *body)
{
    lm_vec3 up = lm_negate(lm_normalize(body->gravity)), old_up = body->frame.z;
    if (lm_square(up) == 0 || lm_square(lm_sub(up, old_up)) < 1e-9f) return;
    lm_quat view = view_of(body);
    lm_vec3 ahead = lm_flatten(body->frame.y, up);
    if (lm_dot(up, old_up) < 0.9f) {
        lm_vec3 look = lm_negate(lm_normalize(lm_player_eye().z));
        ahead = lm_flatten(look, up);
        if (lm_square(ahead) < 0.1f) /* it looks up or down, and comes level by the shortest way */
            ahead = lm_mul(lm_flatten(lm_player_eye().y, up), -lm_dot(look, up));
        pitch = 0;
        footing = (lm_footing){0};
    }
    ahead = lm_normalize(ahead);
    lm_matrix frame = {lm_cross(ahead, up), ahead, up, LM_ZERO};
    body->rotation = lm_quat_from_rotation(&frame);
    tilt = lm_quat_mul(lm_quat_mul(lm_quat_invert(body->rotation), view),
                       about(lm_v3(1, 0, 0), -pitch));
    lm_body_turned(body);
}

void lm_player_placed(void)
{
    footing = (lm_footing){0};
    tilt = NO_TURN;
}

static void respawn(lm_body *body)
{
    lm_world.matrices[body->object] = start;
    lm_world.jumps[body->object]++;
    body->gravity = lm_physics.settings->gravity;
    body->velocity = LM_ZERO;
    body->mouth = NULL;
    pitch = 0;
    lm_body_read(body);
    lm_player_placed();
    lm_carry_drop();
}

void lm_player_open(void)
{
    handle = LM_NO_OBJECT;
    lm_carry_drop();
    if (lm_physics.player_count == 0) return;
    lm_index index = (lm_index)lm_physics.player->object;
    handle = lm_handle_of(index);
    start = lm_world.matrices[index];
    respawn(lm_body_add(index, NULL));
}

static float axis(uint32_t negative, uint32_t positive)
{
    return (float)((lm_world.pad.held & positive) != 0) -
           (float)((lm_world.pad.held & negative) != 0);
}

/* Returns how far the platform underfoot has carried the player, and turns the player with it. */
static lm_vec3 ride(const lm_body *body, float *turn)
{
    lm_index platform = lm_index_of(footing.platform);
    if (platform == LM_NO_INDEX) return LM_ZERO;
    lm_vec3 feet = lm_step_by(lm_capsule_base(body), body->frame.z, -body->inner);
    lm_vec3 travel = lm_scenery_travel(platform, feet);
    lm_vec3 toes = lm_scenery_travel(platform, lm_step_by(feet, body->frame.y, body->inner));
    *turn -= lm_clamp(lm_dot(lm_sub(toes, travel), body->frame.x) / body->inner, -0.5f, 0.5f);
    return travel;
}

static void look(lm_body *body, float turn)
{
    turn -= lm_clamp(lm_world.pad.stick_x, -1, 1) * TURN_RATE * LM_STEP;
    pitch += axis(LM_BUTTON_C_DOWN, LM_BUTTON_C_UP) * PITCH_RATE * LM_STEP;
    pitch = lm_clamp(pitch, -MAX_PITCH, MAX_PITCH);
    if (tilt.w != 1 || tilt.x != 0 || tilt.y != 0 || tilt.z != 0)
        tilt = fabsf(tilt.w) > 0.9999995f ? NO_TURN : lm_quat_slerp(tilt, NO_TURN, RIGHTING);
    if (turn == 0) return;
    body->rotation = lm_quat_normalize(lm_quat_mul(body->rotation, about(lm_v3(0, 0, 1), turn)));
    lm_body_turned(body);
}

static void steer(lm_body *body)
{
    lm_vec3 up = body->frame.z, level = lm_flatten(body->velocity, up), change;
    float speed = lm_physics.player->speed * body->size;
    lm_vec3 wish =
        lm_v3(axis(LM_BUTTON_C_LEFT, LM_BUTTON_C_RIGHT), lm_clamp(lm_world.pad.stick_y, -1, 1), 0);
    wish = lm_matrix_vector(&body->frame, lm_limit(wish, 1));
    if (footing.grounded) {
        float grip = GROUND_GRIP * lm_max(speed, body->half.z) * LM_STEP;
        change = lm_limit(lm_sub(lm_mul(wish, speed), level), grip);
    } else { /* it can bend a flight, but neither speed it up nor climb a cliff */
        wish = lm_step_by(wish, footing.downhill, lm_max(-lm_dot(wish, footing.downhill), 0));
        lm_vec3 steered = lm_step_by(level, wish, AIR_GRIP * speed * LM_STEP);
        change = lm_sub(lm_limit(steered, lm_max(speed, lm_length(level))), level);
    }
    body->velocity = lm_add(body->velocity, change);
}

/* Makes it go along `direction` at least fast enough to rise by `height`. */
static void launch(lm_body *body, lm_vec3 direction, float height)
{
    float pull = lm_length(body->gravity);
    float speed = sqrtf(2 * pull * height) + pull * LM_STEP / 2;
    body->velocity =
        lm_step_by(body->velocity, direction, lm_max(speed - lm_dot(body->velocity, direction), 0));
    footing.grounded = false;
    footing.foothold = 0;
}

static bool has_left_the_world(const lm_body *body)
{
    if (lm_dot(body->velocity, body->gravity) <= lm_square(body->gravity)) return false;
    lm_vec3 down = lm_negate(body->frame.z);
    float bottom = lm_scenery_extent(down, lm_dot(start.origin, down));
    for (const lm_portal *p = lm_portals; p < lm_portals + lm_scene.portal_count; p++)
        if (p->partner) bottom = lm_max(bottom, lm_dot(lm_world.matrices[p->object].origin, down));
    return lm_dot(body->frame.origin, down) > bottom + ABYSS * (body->half.z + 2 * body->inner);
}

/* The object leans with the view, so that it looks the same on both sides of a crossing. */
static void write(lm_body *body)
{
    lm_matrix upright = body->frame;
    body->frame = lm_matrix_compose(
        &(lm_transform){upright.origin, lm_quat_mul(body->rotation, tilt), {1, 1, 1}});
    lm_body_write(body);
    body->frame = upright;
}

void lm_player_step(void)
{
    lm_body *body = player_body();
    if (!body) return;
    stand_up(body);
    float turn = 0, jump = lm_physics.player->jump * body->size;
    lm_vec3 carried = ride(body, &turn);
    look(body, turn);
    steer(body);
    if (lm_world.pad.pressed & LM_BUTTON_A && footing.foothold > 0 && jump > 0)
        launch(body, body->frame.z, jump);
    if (!footing.grounded) lm_body_fall(body);
    body->velocity = lm_limit(body->velocity, LM_TOP_SPEED);

    const lm_portal *entry = lm_walk(body, carried, &footing);
    if (entry) {
        stand_up(body);
        /* Out of a floor, it has to get its feet clear, or it would only fall back. */
        lm_vec3 out = lm_portal_plane(entry->partner).normal;
        if (lm_dot(out, body->frame.z) > 0.7f) launch(body, out, body->half.z + 3 * body->inner);
    } else if (!footing.grounded) {
        body->velocity = lm_step_by(body->velocity, carried, 1 / LM_STEP);
    }
    if (has_left_the_world(body)) respawn(body);
    write(body);
    lm_carry_step(body);
}

/* Takes a body along with a portal that has gone from `before` to where it is now. */
static void keep_with(lm_index index, const lm_matrix *before, const lm_matrix *now)
{
    lm_matrix into = lm_matrix_invert(before), shift = lm_matrix_mul(now, &into);
    lm_body *body = lm_body_of(index);
    if (!body) return;
    lm_matrix turn = lm_matrix_rotation(&shift);
    body->frame.origin = lm_matrix_point(&shift, body->frame.origin);
    body->rotation = lm_quat_normalize(lm_quat_mul(lm_quat_from_rotation(&turn), body->rotation));
    body->velocity = lm_matrix_vector(&turn, body->velocity);
    lm_body_turned(body);
    lm_body_write(body);
}

void lm_player_crossed(const lm_portal *entry)
{
    lm_index exit = entry->partner ? entry->partner->object : LM_NO_INDEX;
    bool shifts = exit != LM_NO_INDEX && entry->time_offset != 0 &&
                  (lm_world.slots[exit].flags & (LM_TIMED | LM_DRIVEN)) == LM_TIMED;
    lm_object exit_handle = lm_handle_of(exit);
    lm_matrix before = shifts ? lm_world.matrices[exit] : LM_IDENTITY;
    lm_portal_crossed(lm_player_index(), entry);
    /* At the new time, a moving exit is somewhere else. */
    if (!shifts || !lm_object_exists(exit_handle)) return;
    keep_with(lm_player_index(), &before, &lm_world.matrices[exit]);
    keep_with(lm_player_load(), &before, &lm_world.matrices[exit]);
}
