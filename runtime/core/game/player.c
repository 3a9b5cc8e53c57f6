/* The capsule always faces where the camera looks, so both views move alike. In third person the
 * player's object is turned on it, to face the way that it walks. */
#include "player.h"

#include "../base/arena.h"
#include "../physics/carry.h"
#include "../world/events.h"
#include "characters/boom.h"
#include "characters/gait.h"
#include "characters/walkers.h"
#include "first_person.h"
#include "input.h"
#include "reach.h"

/* The cosine of a change of gravity that knocks the player off its feet. */
#define SHARP_TURN 0.9f
#define FACING_SPEED 12.0f /* radians a second */

static struct {
    lm_footing footing;
    lm_head head;
    lm_boom boom;
    lm_gait_state gait;
    float facing; /* radians to the left of the capsule's Y */
    lm_player_start start;
    bool frozen;
} player;

static lm_body *player_body(void) { return lm_body_of(lm_player_index()); }

lm_matrix lm_player_eye(void) { return lm_head_eye(&player.head, player_body()); }

lm_footing lm_player_footing(void) { return player.footing; }

static bool is_third_person(void) { return lm_physics.player->camera_distance > 0; }

/* The pitch of a view that starts afresh. */
static float usual_pitch(void) { return is_third_person() ? lm_physics.player->pitch : 0; }

lm_matrix lm_player_camera(float *time_offset)
{
    *time_offset = player.boom.time_offset;
    return is_third_person() ? player.boom.eye : lm_player_eye();
}

void lm_player_follow(void)
{
    const lm_body *body = player_body();
    if (!body || !is_third_person()) return;
    lm_matrix head = lm_player_eye();
    lm_boom_step(&player.boom, &head, body);
}

void lm_player_placed(void)
{
    player.footing = (lm_footing){0};
    player.head.tilt = LM_NO_TURN;
    player.facing = 0;
    lm_matrix head = lm_player_eye();
    if (is_third_person()) lm_boom_reset(&player.boom, &head, player_body());
}

void lm_player_restart(void)
{
    lm_body *body = player_body();
    if (!body) return;
    lm_world.matrices[body->object] = player.start.place;
    lm_world.teleports[body->object]++;
    lm_world.edited = true;
    body->gravity = player.start.gravity;
    body->velocity = LM_ZERO;
    body->mouth = NULL;
    player.head.pitch = player.start.pitch;
    lm_body_read(body);
    lm_player_placed();
    lm_carry_drop();
}

void lm_player_start_at(lm_index place)
{
    const lm_body *body = player_body();
    if (!body) return;
    lm_transform start = lm_matrix_decompose(&lm_world.matrices[place]);
    start.scale = body->scale;
    bool is_mark = place != body->object && lm_handle_of(place) == lm_handle_of_record(place);
    player.start =
        (lm_player_start){.place = lm_matrix_compose(&start),
                          .gravity = body->gravity,
                          .pitch = usual_pitch(),
                          .size = body->size,
                          .is_moved = true,
                          .mark = is_mark ? lm_scene.text + lm_record_of(place)->name : NULL};
}

const lm_player_start *lm_player_get_start(void) { return &player.start; }
void lm_player_set_start(const lm_player_start *start)
{
    player.start = *start;
    player.start.pitch = usual_pitch();
}

void lm_player_freeze(bool frozen) { player.frozen = frozen; }

const char *lm_player_open(void)
{
    LM_ADOPT(player);
    const lm_body *body = player_body();
    if (!body) return NULL;
    player.start = (lm_player_start){.place = lm_world.matrices[body->object],
                                     .gravity = lm_physics.settings->gravity,
                                     .pitch = lm_physics.player->pitch};
    lm_player_restart();
    return NULL;
}

/* Turns the body about its eye until it stands against its gravity, and keeps the view still. */
static void stand_up(lm_body *body)
{
    lm_vec3 up;
    if (!lm_mover_leans(body, &up)) return;
    lm_quat view = lm_head_rotation(&player.head, body);
    lm_vec3 ahead = lm_flatten(body->frame.y, up);
    if (lm_dot(up, body->frame.z) < SHARP_TURN) {
        ahead = lm_head_heading(&player.head, body, up);
        player.head.pitch = usual_pitch();
        player.footing = (lm_footing){0};
    }
    lm_mover_stand(body, up, ahead);
    lm_head_keep(&player.head, body, view);
}

/* The object leans with the view, so that it looks the same on both sides of a crossing. */
static void place_object(lm_body *body)
{
    lm_matrix upright = body->frame;
    lm_quat turn = lm_quat_mul(body->rotation, player.head.tilt);
    if (player.facing != 0) turn = lm_quat_mul(turn, lm_quat_about(lm_v3(0, 0, 1), player.facing));
    body->frame = lm_matrix_compose(&(lm_transform){upright.origin, turn, {1, 1, 1}});
    lm_body_write(body);
    body->frame = upright;
}

static void reach_out(const lm_body *body, lm_vec3 look)
{
    lm_reached thing = lm_reach(body, look);
    if (thing.usable != LM_NO_INDEX)
        lm_events_push(
            &(lm_event){LM_EVENT_USE, lm_world.player, .object = lm_handle_of(thing.usable)});
    if (thing.liftable) lm_carry_take(thing.liftable, thing.portal);
}

static void use_hands(const lm_body *body, bool use)
{
    bool full = lm_carried_index() != LM_NO_INDEX;
    if (!full && !use) return;
    lm_body facing = *body;
    facing.rotation = lm_quat_mul(body->rotation, lm_quat_about(lm_v3(0, 0, 1), player.facing));
    lm_body_turned(&facing);
    lm_vec3 look = is_third_person() ? facing.frame.y : lm_head_look(&player.head, body);
    if (full && use)
        lm_carry_drop();
    else if (full)
        lm_carry_hold(&facing, look);
    else
        reach_out(&facing, look);
}

/* Orbiting leaves the object as it stands, and walking turns it the way that it goes. */
static void face(const lm_intent *intent)
{
    player.facing = remainderf(player.facing - intent->turn, 2 * LM_PI);
    if (intent->right * intent->right + intent->forward * intent->forward < 1e-4f) return;
    float left = remainderf(atan2f(-intent->right, intent->forward) - player.facing, 2 * LM_PI);
    player.facing += lm_clamp(left, -FACING_SPEED * LM_STEP, FACING_SPEED * LM_STEP);
}

/* An errand takes the place of the pad, until the player is there. */
static void run_errand(const lm_body *body, lm_intent *intent)
{
    lm_errand *errand = lm_walkers_errand(body->object);
    if (lm_errand_is_under_way(errand)) *intent = lm_errand_steer(errand, body);
}

void lm_player_step(void)
{
    lm_body *body = player_body();
    if (!body) return;
    lm_controls controls =
        player.frozen ? (lm_controls){.intent.speed = body->character->speed} : lm_input_controls();
    stand_up(body);
    run_errand(body, &controls.intent);
    if (is_third_person()) face(&controls.intent);
    bool inverts = lm_physics.player->flags & LM_PLAYER_INVERTS_LOOK;
    lm_head_step(&player.head, inverts ? -controls.pitch : controls.pitch);
    const lm_portal *entry = lm_mover_step(body, &player.footing, &controls.intent);
    if (entry) {
        stand_up(body);
        lm_boom_crossed(&player.boom, entry);
        lm_mover_emerge(body, &player.footing, entry);
    }
    if (lm_mover_is_lost(body, player.start.place.origin)) lm_player_restart();
    place_object(body);
    use_hands(body, controls.use);
    lm_bearing bearing = {body->character->speed, lm_carried_index() != LM_NO_INDEX,
                          !player.frozen};
    lm_gait_step(&player.gait, body, &player.footing, bearing);
}
