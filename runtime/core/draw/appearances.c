#include "appearances.h"

#include "../base/arena.h"
#include "../world/clock.h"
#include "../world/timeline.h"
#include "planes.h"
#include "skins.h"
#include "usage.h"

#define MAX_SELVES 4

/* An object's mesh, wherever it is to be drawn. */
typedef struct {
    lm_index object;
    lm_matrix world;
    lm_sphere bounds;
    lm_vec3 anchor; /* of its free root */
} drawable;

typedef struct {
    const lm_portal *portal; /* that a traveller's mesh is partly through */
    uint32_t pose;           /* in which that was found */
} mouth;

static struct {
    mouth *mouths; /* by slot */
    uint32_t pose; /* goes up with each frame, and with each change of time within one */
    float time_offset;
    const lm_view *view;
    lm_show_mesh show;
    lm_index player, carried;
    uint32_t self_count;
} state;

static struct {
    lm_matrix world, move; /* the move is from the player */
    lm_cue cue;
} selves[MAX_SELVES];

const char *lm_appearances_open(void)
{
    LM_ADOPT(state);
    return LM_TAKE(state.mouths, lm_world.slot_capacity) ? NULL : LM_OUT_OF_MEMORY;
}

void lm_appearances_reset(void) { state.time_offset = LM_FAR_AWAY; }

static drawable moved(const drawable *item, const lm_matrix *by)
{
    return (drawable){
        item->object,
        lm_matrix_mul(by, &item->world),
        {lm_matrix_point(by, item->bounds.center), item->bounds.radius * lm_length(by->x)},
        lm_matrix_point(by, item->anchor)};
}

/* Whether the box round the drawable's mesh holds the view's eye. */
static bool surrounds_eye(const drawable *item)
{
    lm_vec3 offset = lm_sub(state.view->eye.origin, item->bounds.center), half = LM_ZERO;
    if (lm_dot(offset, offset) > item->bounds.radius * item->bounds.radius) return false;
    const lm_mesh_record *mesh = &lm_scene.meshes[lm_record_of(item->object)->mesh];
    for (uint32_t i = 0; i < mesh->batches.count; i++) {
        const lm_batch_record *batch = &lm_scene.batches[mesh->batches.first + i];
        lm_vec3 corner = lm_add(lm_abs(batch->center), batch->half);
        half = lm_v3(lm_max(half.x, corner.x), lm_max(half.y, corner.y), lm_max(half.z, corner.z));
    }
    lm_matrix into = lm_matrix_invert(&item->world);
    lm_vec3 local = lm_abs(lm_matrix_vector(&into, offset));
    return local.x <= half.x * mesh->step.x && local.y <= half.y * mesh->step.y &&
           local.z <= half.z * mesh->step.z;
}

/* The player's own shape and its skins are left out from its own eye, and so is any part of it that
 * is round an eye. What it holds out in front, and its feet, are seen. */
static void show(const drawable *item, const lm_plane *cut)
{
    if (lm_world.free_roots[item->object] == state.player) {
        float from_anchor = lm_length(lm_sub(state.view->eye.origin, item->anchor));
        bool is_body =
            item->object == state.player || lm_world.slots[item->object].flags & LM_RIGGED;
        if (is_body ? from_anchor < item->bounds.radius / 3 : surrounds_eye(item)) return;
    }
    state.show(item->object, &item->world, &item->bounds, cut);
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
    if (!portal || (!here && portal != state.view->portal)) return;
    lm_matrix through = lm_portal_matrix(portal);
    drawable beyond = moved(item, &through);
    plane = lm_portal_plane(portal->partner);
    show(&beyond, &plane);
}

/* A sphere round the player and all that hangs from it. */
static lm_sphere player_bounds(void)
{
    lm_sphere all = {lm_world.matrices[state.player].origin, 0};
    for (lm_index i = 0; i < lm_world.slot_count; i++) {
        const lm_sphere *part = &lm_world.bounds[i];
        if (lm_is_shown(i) && lm_world.free_roots[i] == state.player && part->radius > 0)
            all.radius =
                lm_max(all.radius, lm_length(lm_sub(part->center, all.center)) + part->radius);
    }
    return all;
}

/* Keeps the player's other selves that look largest. One out of sight looks like nothing. */
static void find_selves(void)
{
    double time = lm_clock.time + (double)state.view->time_offset;
    uint32_t age = 0;
    lm_matrix self;
    state.self_count = 0;
    if (!lm_timeline_next_self(time, &age, &self)) return;
    lm_matrix back = lm_matrix_invert(&lm_world.matrices[state.player]);
    lm_sphere player = player_bounds();
    float sizes[MAX_SELVES];
    do {
        lm_matrix move = lm_matrix_mul(&self, &back);
        lm_sphere bounds = {self.origin, player.radius * lm_length(move.x)};
        float size = lm_planes_see(&bounds) ? lm_view_apparent_size(state.view, &bounds) : 0;
        uint32_t slot = state.self_count;
        if (slot < MAX_SELVES) {
            state.self_count++;
        } else {
            slot = 0;
            for (uint32_t k = 1; k < MAX_SELVES; k++)
                if (sizes[k] < sizes[slot]) slot = k;
            if (size > 0 && sizes[slot] > 0) lm_usage_hit(LM_BUDGET_SELVES);
            if (size <= sizes[slot]) continue;
        }
        sizes[slot] = size;
        selves[slot].world = self;
        selves[slot].move = move;
        selves[slot].cue = lm_timeline_cue(time, age);
    } while (lm_timeline_next_self(time, &age, &self));
}

void lm_appearances_begin(const lm_view *view)
{
    if (view->time_offset != state.time_offset) state.pose++;
    state.time_offset = view->time_offset;
    state.view = view;
    state.player = lm_player_index();
    state.carried = lm_carried_index();
    find_selves();
}

/* Part of the player as one of its selves has it, with the clip that it was playing. */
static drawable in_self(const drawable *item, uint32_t k)
{
    drawable self = moved(item, &selves[k].move);
    if (!selves[k].cue.clip) return self;
    float frame = lm_clock_frame_at(lm_clock.time + (double)state.time_offset);
    lm_matrix within = lm_rigs_recall(item->object, state.player, &selves[k].cue, frame);
    const lm_mesh_record *mesh = &lm_scene.meshes[lm_record_of(item->object)->mesh];
    lm_matrix world = self.world = lm_matrix_mul(&selves[k].world, &within);
    self.bounds.center = lm_matrix_point(&world, mesh->origin);
    lm_matrix_scale(&world, mesh->step);
    self.bounds.radius = mesh->radius * lm_matrix_stretch(&world);
    return self;
}

void lm_appearances_of_traveller(lm_index object, lm_show_mesh show_mesh)
{
    state.show = show_mesh;
    lm_index root = lm_world.free_roots[object];
    drawable item = {object, lm_world.matrices[object], lm_world.bounds[object],
                     lm_appearance_anchor(root)};
    mouth *known = &state.mouths[object];
    if (known->pose != state.pose) *known = (mouth){mouth_of(&item), state.pose};
    show_traveller(&item, known->portal,
                   state.time_offset == 0 || (root != state.player && root != state.carried));
    for (uint32_t k = 0; root == state.player && k < state.self_count; k++) {
        drawable self = in_self(&item, k);
        lm_skins_recall(&selves[k].cue);
        show_traveller(&self, mouth_of(&self), true);
        lm_skins_recall(NULL);
    }
}
