#include "gather.h"

#include "../base/arena.h"
#include "../physics/body.h"
#include "../world/clock.h"
#include "../world/timeline.h"
#include "cull.h"
#include "queue.h"

/* An object's mesh, wherever it is to be drawn. */
typedef struct {
    lm_index object;
    lm_matrix world;
    lm_sphere bounds;
    lm_vec3 anchor; /* the point of its free root that decides on which side of a portal it is */
} drawable;

static const lm_view *view;

static struct {
    const lm_portal **portals; /* by slot: the one that a traveller's mesh is partly through */
    float time_offset;         /* of the view for which they were found */
} mouths;

const char *lm_gather_open(void)
{
    LM_ADOPT(mouths);
    return LM_TAKE(mouths.portals, lm_world.slot_capacity) ? NULL : LM_OUT_OF_MEMORY;
}

void lm_gather_reset(void) { mouths.time_offset = LM_FAR_AWAY; }

static drawable moved(const drawable *item, const lm_matrix *by)
{
    return (drawable){
        item->object,
        lm_matrix_mul(by, &item->world),
        {lm_matrix_point(by, item->bounds.center), item->bounds.radius * lm_length(by->x)},
        lm_matrix_point(by, item->anchor)};
}

/* The player's own shape is left out wherever the eye is inside it. */
static void show(const drawable *item, const lm_plane *cut)
{
    bool around_eye = item->object == lm_player_index() &&
                      lm_length(lm_sub(view->eye.origin, item->anchor)) < item->bounds.radius / 3;
    if (!around_eye) lm_cull_mesh(item->object, &item->world, &item->bounds, cut);
}

/* The portal that the drawable is partly through, or NULL. */
static const lm_portal *mouth_of(const drawable *item)
{
    LM_EACH_PORTAL (portal) {
        if (!lm_portal_is_active(portal)) continue;
        const lm_matrix *m = &lm_world.matrices[portal->object];
        float squared = lm_dot(m->y, m->y), radius = item->bounds.radius;
        float behind = lm_dot(m->y, lm_sub(item->bounds.center, m->origin));
        if (squared < LM_TINY || (behind < 0 && behind * behind > radius * radius * squared))
            continue;
        lm_vec3 local = lm_mul(lm_matrix_project(m, lm_sub(item->anchor, m->origin)), 1 / squared);
        if (local.y > 1e-3f || !lm_portal_contains(portal, local)) continue;
        const lm_body *body = lm_body_of(lm_world.free_roots[item->object]);
        lm_vec3 velocity = body ? body->velocity : LM_ZERO;
        if (!portal->exit_only || lm_dot(velocity, m->y) < 0) return portal;
    }
    return NULL;
}

/* A traveller halfway through a portal is drawn at both ends. One that is not `here`, since the
 * view shows another time, is seen only where it reaches into the view's own portal. */
static void show_traveller(const drawable *item, const lm_portal *portal, bool here)
{
    lm_plane plane;
    if (portal) plane = lm_portal_plane(portal);
    if (here) show(item, portal ? &plane : NULL);
    if (!portal || (!here && portal != view->portal)) return;
    lm_matrix through = lm_portal_matrix(portal);
    drawable beyond = moved(item, &through);
    plane = lm_portal_plane(portal->partner);
    show(&beyond, &plane);
}

/* The matrices that take the player to each of its other selves. Returns how many. */
static uint32_t find_selves(lm_index player, lm_matrix moves[LM_MAX_SELVES])
{
    if (player == LM_NO_INDEX) return 0;
    uint32_t count = lm_timeline_selves(lm_clock.time + (double)view->time_offset, moves);
    if (count == 0) return 0;
    lm_matrix back = lm_matrix_invert(&lm_world.matrices[player]);
    for (uint32_t i = 0; i < count; i++) moves[i] = lm_matrix_mul(&moves[i], &back);
    return count;
}

lm_gathered lm_gather(const lm_view *for_view, const lm_camera *camera)
{
    view = for_view;
    lm_gathered result = {.nearest = LM_FAR_AWAY};
    lm_cull_begin(view, camera, &result);
    lm_index player = lm_player_index(), carried = lm_carried_index();
    lm_matrix moves[LM_MAX_SELVES];
    uint32_t selves = find_selves(player, moves);

    for (lm_index i = 0; i < lm_world.slot_count; i++) {
        if (!lm_is_shown(i) || !(lm_world.bounds[i].radius > 0)) continue;
        lm_index root = lm_world.free_roots[i];
        if (root == LM_NO_INDEX) {
            lm_cull_mesh(i, &lm_world.matrices[i], &lm_world.bounds[i], NULL);
            continue;
        }
        drawable item = {i, lm_world.matrices[i], lm_world.bounds[i], lm_world.bounds[root].center};
        if (root == player)
            item.anchor = lm_body_of(player)->frame.origin;
        else if (lm_world.bounds[root].radius < 0)
            item.anchor = lm_world.matrices[root].origin;
        if (view->time_offset != mouths.time_offset) mouths.portals[i] = mouth_of(&item);
        show_traveller(&item, mouths.portals[i],
                       view->time_offset == 0 || (root != player && root != carried));
        for (uint32_t k = 0; root == player && k < selves; k++) {
            drawable self = moved(&item, &moves[k]);
            show_traveller(&self, mouth_of(&self), true);
        }
    }
    mouths.time_offset = view->time_offset;
    result.first = lm_queue_take();
    return result;
}
