#include "release.h"

#include "../base/arena.h"
#include "../world/animation.h"
#include "../world/clock.h"
#include "body.h"

static struct {
    bool any;   /* some body of the scene is keyed */
    bool leapt; /* the clock leapt in the last step, so the poses show no motion */
} release;

const char *lm_release_open(void)
{
    LM_ADOPT(release);
    LM_EACH_BODY (body) {
        body->keyed = lm_animation_has(lm_record_of(body->object), LM_TRACK_DYNAMIC);
        release.any |= body->keyed;
    }
    return NULL;
}

/* Brings the dormant body to where the keys last put its object, at the speed that took. */
static void follow_keys(lm_body *body)
{
    lm_vec3 origin = body->frame.origin;
    lm_quat back = lm_quat_invert(body->rotation);
    lm_body_read(body);
    if (lm_clock.leapt) return; /* time travel has given it the velocity that it had then */
    lm_quat turn = lm_quat_mul(body->rotation, back);
    float rate = release.leapt ? 0 : 1 / LM_STEP;
    lm_body_assign_velocity(body, lm_mul(lm_sub(body->frame.origin, origin), rate));
    lm_body_assign_spin(body, lm_mul(lm_v3(turn.x, turn.y, turn.z), (turn.w < 0 ? -2 : 2) * rate));
}

void lm_release_step(void)
{
    if (!release.any) return;
    /* Blender moves a body from one frame to the next as the later one's box says. */
    float frame = ceilf(lm_clock.frame - LM_FRAME_SLACK);
    LM_EACH_BODY (body) {
        if (body->state == LM_VACANT || !body->keyed) continue;
        uint16_t *flags = &lm_world.slots[body->object].flags;
        bool free = *flags & LM_FREE;
        if (!free) follow_keys(body);
        if (free == lm_animation_dynamic(lm_record_of(body->object), frame)) continue;
        *flags = (*flags ^ LM_FREE) | LM_DRIVEN; /* so that it is posed, even with no other keys */
        lm_world.reorder = true;
        if (!free) continue;
        body->state = LM_DORMANT;
        lm_bodies_wake_near(&body->box);
    }
    release.leapt = lm_clock.leapt;
}
