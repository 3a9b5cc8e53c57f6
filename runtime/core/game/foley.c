/* Speeds here are in a body's own sizes, so that a shrunken world sounds like the full one. */
#include "foley.h"

#include "../base/arena.h"
#include "../sound/emitters.h"
#include "../world/events.h"
#include "player.h"

#define SOFTEST_IMPACT 0.5f  /* metres a second */
#define SOFTEST_LANDING 2.0f /* which is more than a stair gives */
#define HARDEST 6.0f         /* the speed that gives the full volume */
#define STRIDE 0.375f        /* seconds between steps, at the player's full speed */
#define OTHER_FOOT 0.94f     /* its pitch */

static struct {
    lm_footing footing; /* a step ago */
    float falling;      /* its speed then */
    float stride;       /* the share of one that has been walked */
    bool other_foot;
} feet;

const char *lm_foley_open(void)
{
    if (lm_sounds.foley_count) LM_ADOPT(feet);
    for (uint32_t i = 0; i < lm_sounds.foley_count; i++)
        if (lm_sounds.foley[i].impact != LM_NONE) lm_events_want(LM_EVENT_TOUCH);
    return NULL;
}

static void play(const lm_foley_record *foley, lm_index object, uint32_t sound, float share,
                 float pitch)
{
    if (sound != LM_NONE)
        lm_emitters_play(object, sound, foley->volume * lm_min(share, 1), pitch, false);
}

void lm_foley_touch(lm_index body, float speed)
{
    const lm_foley_record *foley = lm_foley_of(lm_world.slots[body].record);
    if (!foley || !lm_body_of(body)) return;
    speed /= lm_body_of(body)->size;
    if (speed > SOFTEST_IMPACT) play(foley, body, foley->impact, speed / HARDEST, 1);
}

static void walk(const lm_foley_record *foley, const lm_body *body)
{
    float pace = lm_length(lm_flatten(body->velocity, body->frame.z)) /
                 (body->size * lm_max(lm_physics.player->speed, 0.01f));
    /* A slower walk takes shorter strides, and the first comes soon. */
    feet.stride = pace < 0.05f ? 0.7f : feet.stride + sqrtf(lm_min(pace, 2)) * (LM_STEP / STRIDE);
    if (feet.stride < 1) return;
    feet.stride -= 1;
    play(foley, body->object, foley->step, (1 + pace) / 2, feet.other_foot ? OTHER_FOOT : 1);
    feet.other_foot = !feet.other_foot;
}

void lm_foley_step(void)
{
    const lm_body *body = lm_sounds.foley_count ? lm_body_of(lm_player_index()) : NULL;
    const lm_foley_record *foley = body ? lm_foley_of(lm_world.slots[body->object].record) : NULL;
    if (!foley) return;
    lm_footing now = lm_player_footing();
    float falling = -lm_dot(body->velocity, body->frame.z) / body->size;
    if (now.grounded && !feet.footing.grounded && feet.falling > SOFTEST_LANDING) {
        play(foley, body->object, foley->landing, feet.falling / HARDEST, 1);
        feet.stride = 0;
    } else if (now.grounded) {
        walk(foley, body);
    } else if (feet.footing.foothold > 1 && now.foothold == 0 && falling < 0) {
        play(foley, body->object, foley->jump, 1, 1);
    }
    feet.footing = now;
    feet.falling = falling;
}
