#include "walkers.h"

#include "../../base/arena.h"
#include "../../physics/scenery.h"
#include "gait.h"

typedef struct {
    lm_object object; /* the character, since a body's place in the pool is used again */
    lm_errand errand;
    lm_footing footing;
    lm_gait_state gait;
    bool was_under_way;
    uint8_t teleports;        /* its object's count, after its last move */
    uint32_t scenery_version; /* lm_scenery_version, after its last move */
} walker;

static struct {
    walker *by_body;
    uint32_t revision;
} walkers;

const char *lm_walkers_open(void)
{
    LM_ADOPT(walkers);
    return LM_TAKE(walkers.by_body, lm_bodies.capacity) ? NULL : LM_OUT_OF_MEMORY;
}

static walker *walker_of(const lm_body *body)
{
    walker *w = &walkers.by_body[lm_body_number(body)];
    if (w->object != lm_handle_of(body->object))
        *w = (walker){.object = lm_handle_of(body->object), .was_under_way = w->was_under_way};
    return w;
}

lm_errand *lm_walkers_errand(lm_index object)
{
    const lm_body *body = lm_body_of(object);
    if (!body || !body->character) return NULL;
    walker *w = walker_of(body);
    w->was_under_way |= lm_errand_is_under_way(&w->errand);
    return &w->errand;
}

uint32_t lm_walkers_revision(void) { return walkers.revision; }

/* An armature may be hidden while its meshes are not. */
static bool is_shown(lm_index root)
{
    if (lm_is_shown(root)) return true;
    for (lm_index i = 0; i < lm_world.slot_count; i++)
        if (lm_world.free_roots[i] == root && lm_is_shown(i) && lm_record_of(i)->mesh != LM_NONE)
            return true;
    return false;
}

/* A walker keeps its X, as an armature that is imported lying down does when it is teleported. */
static void stand_up(lm_body *body)
{
    lm_vec3 up;
    if (!lm_mover_leans(body, &up)) return;
    lm_vec3 ahead = lm_cross(up, body->frame.x);
    lm_mover_stand(body, up, lm_square(ahead) > 0.1f ? ahead : lm_flatten(body->frame.y, up));
}

static bool is_at_rest(const walker *w, const lm_body *body, const lm_intent *intent)
{
    return w->footing.grounded && w->footing.platform != LM_NO_OBJECT && !body->mouth &&
           intent->forward == 0 && intent->turn == 0 && lm_square(body->velocity) == 0 &&
           w->teleports == lm_world.teleports[body->object] &&
           w->scenery_version == lm_scenery_version && !lm_scenery_is_moving() &&
           (lm_world.step + lm_body_number(body)) % 8; /* now and then it looks all the same */
}

static void move(walker *w, lm_body *body)
{
    stand_up(body);
    lm_intent intent = lm_errand_steer(&w->errand, body);
    if (is_at_rest(w, body, &intent) || lm_mover_is_lost(body, LM_ZERO)) return;
    const lm_portal *entry = lm_mover_step(body, &w->footing, &intent);
    if (entry) {
        stand_up(body);
        lm_mover_emerge(body, &w->footing, entry);
    }
    lm_body_write(body);
    w->teleports = lm_world.teleports[body->object];
    w->scenery_version = lm_scenery_version;
}

void lm_walkers_step(void)
{
    if (!lm_physics.player_count && !lm_physics.walker_count) return;
    LM_EACH_BODY (body) {
        if (!body->character && !walkers.by_body[lm_body_number(body)].was_under_way) continue;
        walker *w = walker_of(body);
        bool exists = body->character && body->state != LM_VACANT;
        w->was_under_way |= exists && lm_errand_is_under_way(&w->errand);
        if (exists && body->object != lm_player_index()) {
            body->state = is_shown(body->object) ? LM_WALKING : LM_DORMANT;
            if (body->state == LM_WALKING) move(w, body);
            if (w->errand.speed > 0)
                lm_gait_step(&w->gait, body, &w->footing, (lm_bearing){.speed = w->errand.speed});
        }
        bool is_under_way = exists && lm_errand_is_under_way(&w->errand);
        walkers.revision += w->was_under_way && !is_under_way;
        w->was_under_way = is_under_way;
    }
}
