#include "gather.h"

#include "../base/arena.h"
#include "../game/history.h"
#include "../physics/physics.h"
#include "../world/clock.h"
#include "cull.h"
#include "queue.h"

/* An object's mesh, wherever it is to be drawn. */
typedef struct {
    lm_index object;
    lm_matrix world;
    lm_sphere bounds;
    lm_vec3 anchor; /* the point of its carrier that decides on which side of a portal it is */
} figure;

static const lm_view *view;
/* For each traveller's mesh, the portal that it is partly through, at the time last shown. */
static const lm_portal **mouths;
static float mouths_offset;

const char *lm_gather_open(void)
{
    return LM_TAKE(mouths, lm_world.slot_capacity) ? NULL : LM_OUT_OF_MEMORY;
}

void lm_gather_reset(void) { mouths_offset = LM_FAR_AWAY; }

static figure moved(const figure *f, const lm_matrix *by)
{
    return (figure){f->object,
                    lm_matrix_mul(by, &f->world),
                    {lm_matrix_point(by, f->bounds.center), f->bounds.radius * lm_length(by->x)},
                    lm_matrix_point(by, f->anchor)};
}

/* The player's own shape is left out wherever the eye is inside it. */
static void show(const figure *f, const lm_plane *cut)
{
    bool around_eye = f->object == lm_player_index() &&
                      lm_length(lm_sub(view->eye.origin, f->anchor)) < f->bounds.radius / 3;
    if (!around_eye) lm_cull_mesh(f->object, &f->world, &f->bounds, cut);
}

/* The portal that the figure is partly through, or NULL. */
static const lm_portal *mouth_of(const figure *f)
{
    for (const lm_portal *portal = lm_portals; portal < lm_portals + lm_scene.portal_count;
         portal++) {
        if (!lm_portal_is_active(portal)) continue;
        const lm_matrix *m = &lm_world.matrices[portal->object];
        float squared = lm_dot(m->y, m->y), radius = f->bounds.radius;
        float behind = lm_dot(m->y, lm_sub(f->bounds.center, m->origin));
        if (squared < LM_TINY || (behind < 0 && behind * behind > radius * radius * squared))
            continue;
        lm_vec3 local = lm_mul(lm_matrix_project(m, lm_sub(f->anchor, m->origin)), 1 / squared);
        if (local.y > 1e-3f || !lm_portal_contains(portal, local)) continue;
        lm_vec3 velocity = lm_body_get_velocity(lm_handle_of(lm_world.carriers[f->object]));
        if (!portal->exit_only || lm_dot(velocity, m->y) < 0) return portal;
    }
    return NULL;
}

/* A traveller halfway through a portal is drawn at both ends. One that is not `here`, since the
 * view shows another time, is seen only where it reaches into the view's own portal. */
static void show_traveller(const figure *f, const lm_portal *portal, bool here)
{
    lm_plane plane;
    if (portal) plane = lm_portal_plane(portal);
    if (here) show(f, portal ? &plane : NULL);
    if (!portal || (!here && portal != view->portal)) return;
    lm_matrix through = lm_portal_matrix(portal);
    figure beyond = moved(f, &through);
    plane = lm_portal_plane(portal->partner);
    show(&beyond, &plane);
}

/* The matrices that take the player to each of its other selves. Returns how many. */
static uint32_t find_selves(lm_index player, lm_matrix moves[LM_MAX_SELVES])
{
    if (player == LM_NO_INDEX) return 0;
    uint32_t count = lm_history_selves(lm_clock_time() + (double)view->time_offset, moves);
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
    lm_index player = lm_player_index(), load = lm_player_load();
    lm_matrix moves[LM_MAX_SELVES];
    uint32_t selves = find_selves(player, moves);

    for (lm_index i = 0; i < lm_world.slot_count; i++) {
        if (!lm_is_shown(i) || !(lm_world.bounds[i].radius > 0)) continue;
        lm_index carrier = lm_world.carriers[i];
        if (carrier == LM_NO_INDEX) {
            lm_cull_mesh(i, &lm_world.matrices[i], &lm_world.bounds[i], NULL);
            continue;
        }
        figure f = {i, lm_world.matrices[i], lm_world.bounds[i], lm_world.bounds[carrier].center};
        if (carrier == player)
            f.anchor = lm_player_eye().origin;
        else if (lm_world.bounds[carrier].radius < 0)
            f.anchor = lm_world.matrices[carrier].origin;
        if (view->time_offset != mouths_offset) mouths[i] = mouth_of(&f);
        show_traveller(&f, mouths[i],
                       view->time_offset == 0 || (carrier != player && carrier != load));
        for (uint32_t k = 0; carrier == player && k < selves; k++) {
            figure self = moved(&f, &moves[k]);
            show_traveller(&self, mouth_of(&self), true);
        }
    }
    mouths_offset = view->time_offset;
    result.first = lm_queue_take();
    return result;
}
