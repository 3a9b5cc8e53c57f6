/* A pad cannot aim finely, so a thing counts if it is anywhere in a wide cone round the line of
 * sight, or at any height straight ahead. For what lies beyond a portal, the player's eye is
 * carried through the pair, and the same test is made there. */
#include "reach.h"

#include "../physics/carry.h"
#include "../physics/crossing.h"
#include "../physics/ray.h"
#include "../physics/tree.h"
#include "rules/tasks.h"

#define REACH 1.25f /* in the player's heights */
#define CONE 0.8f   /* the cosine of its half angle */

typedef struct {
    const lm_body *player; /* as it is at this end of the portal */
    const lm_portal *portal;
    lm_vec3 look;
    float reach;
} arm;

typedef struct {
    lm_reached thing;
    float aim;
} choice;

/* The point of an object's box that is nearest to `point`. With no box, it is its origin. */
static lm_vec3 nearest_point(lm_index object, lm_vec3 point)
{
    const lm_matrix *m = &lm_world.matrices[object];
    uint32_t mesh = lm_record_of(object)->mesh;
    if (lm_collider_of(object)->tree == LM_NONE)
        return mesh == LM_NONE ? m->origin : lm_matrix_point(m, lm_scene.meshes[mesh].origin);
    lm_box box = lm_tree_bounds(object);
    lm_matrix into = lm_matrix_invert(m);
    lm_vec3 local = lm_confine(lm_sub(lm_matrix_point(&into, point), box.center), box.half);
    return lm_matrix_point(m, lm_add(local, box.center));
}

/* Whether the line from the real eye to `point` goes through the arm's portal and no other, and
 * meets no scenery but `own`. */
static bool is_in_sight(const arm *a, lm_vec3 eye, lm_vec3 point, lm_index own)
{
    lm_matrix back = a->portal ? lm_portal_matrix(a->portal->partner) : LM_IDENTITY;
    lm_path path = {eye, lm_matrix_point(&back, point), 1, 1};
    for (const lm_portal *expected = a->portal, *exit = NULL;; expected = NULL) {
        lm_ray ray = {.from = path.from, .to = path.to};
        if (lm_crossing_find(&path, &ray.fraction) != expected) return false;
        float end = ray.fraction;
        if (lm_ray_meets_scenery(&ray, LM_NO_INDEX, exit) && ray.fraction < 0.999f * end)
            return !expected && lm_world_is_within(ray.object, own);
        if (!expected) return true;
        lm_crossing_follow(&path, expected, end);
        exit = expected->partner;
    }
}

static void consider(const arm *a, lm_vec3 eye, lm_index object, choice *best)
{
    lm_body *body = lm_body_of(object);
    lm_reached thing = {body && lm_carry_can_lift(a->player, body) ? body : NULL,
                        lm_tasks_listener(object, LM_ON_USE), a->portal};
    if (!thing.liftable && thing.usable == LM_NO_INDEX) return;
    const lm_matrix *frame = &a->player->frame;
    lm_vec3 point = body ? body->frame.origin : nearest_point(object, frame->origin);
    float distance = lm_length(lm_sub(point, frame->origin));
    if (distance - (body ? body->outer : 0) > a->reach) return;
    if (!body) point = nearest_point(object, lm_step_by(frame->origin, a->look, distance));

    lm_vec3 way = lm_sub(point, frame->origin);
    float aim = lm_square(way) > LM_TINY ? lm_dot(lm_normalize(way), a->look) : 1;
    float level_aim = lm_dot(lm_normalize(lm_flatten(way, frame->z)), frame->y);
    if (aim > best->aim && lm_max(aim, level_aim) >= CONE &&
        is_in_sight(a, eye, point, thing.usable))
        *best = (choice){thing, aim};
}

static void search(const arm *a, lm_vec3 eye, choice *best)
{
    for (lm_index i = 0; i < lm_world.slot_count; i++) {
        if (!(lm_world.slots[i].flags & LM_ALIVE) || lm_world.free_roots[i] == a->player->object)
            continue;
        if (lm_is_shown(i) || lm_collider_of(i)->mode >= LM_COLLIDE_ALWAYS)
            consider(a, eye, i, best);
    }
}

lm_reached lm_reach(const lm_body *player, lm_vec3 look)
{
    choice best = {{NULL, LM_NO_INDEX, NULL}, -2};
    lm_vec3 eye = player->frame.origin;
    float reach = REACH * (player->half.z + 2 * player->inner);
    search(&(arm){player, NULL, look, reach}, eye, &best);
    LM_EACH_PORTAL (portal) {
        if (portal->exit_only || !lm_mouth_is_joined(portal)) continue;
        lm_plane plane = lm_portal_plane(portal);
        float distance = lm_plane_distance(&plane, eye);
        if (distance < 0 || distance > reach) continue;
        lm_matrix through = lm_portal_matrix(portal), turn = lm_matrix_rotation(&through);
        float growth = lm_length(through.y);
        lm_body beyond = *player;
        beyond.frame = lm_matrix_mul(&turn, &player->frame);
        beyond.frame.origin = lm_matrix_point(&through, eye);
        beyond.half.z *= growth;
        beyond.inner *= growth;
        beyond.inverse_mass /= growth * growth * growth;
        search(&(arm){&beyond, portal, lm_matrix_vector(&turn, look), reach * growth}, eye, &best);
    }
    return best.thing;
}
