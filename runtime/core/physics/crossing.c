/* A crossing is found on the path of a body's origin, in the portal's own space, so that a portal
 * which sweeps over a body catches it too. The body is then mapped through the pair, and goes on
 * along what is left of its path. Before and after, it is in the portal's mouth, where doorway.c
 * joins the scenery of the two sides. */
#include "crossing.h"

#include <string.h>

#include "../base/arena.h"
#include "../world/clock.h"
#include "../world/events.h"

#define EXPEL_SPEED 4.0f /* in the body's radii a second */
#define FLATTEST 1e-12f  /* the squared length of an axis of a portal that still has a size */

/* How a portal has moved in this step. */
typedef struct {
    lm_matrix earlier, latest;
    bool travelled, could_enter, leapt;
    uint8_t teleports;
} portal_motion;

static portal_motion *motions; /* by portal */

static const lm_matrix *matrix_of(const lm_portal *portal)
{
    return &lm_world.matrices[portal->object];
}

static bool has_size(const lm_matrix *m)
{
    return lm_square(m->x) > FLATTEST && lm_square(m->y) > FLATTEST && lm_square(m->z) > FLATTEST;
}

bool lm_mouth_is_joined(const lm_portal *portal)
{
    return lm_portal_is_active(portal) && has_size(matrix_of(portal)) &&
           has_size(matrix_of(portal->partner));
}

static bool leads_somewhere(const lm_portal *portal)
{
    return !portal->exit_only && lm_mouth_is_joined(portal);
}

const char *lm_crossing_open(void)
{
    LM_ADOPT(motions);
    if (!LM_TAKE(motions, lm_scene.portal_count)) return LM_OUT_OF_MEMORY;
    LM_EACH_PORTAL (portal) {
        motions[portal - lm_portals].latest = *matrix_of(portal);
        motions[portal - lm_portals].could_enter = lm_portal_can_enter(portal);
    }
    return NULL;
}

void lm_crossing_step(void)
{
    if (lm_bodies.capacity == 0) return;
    LM_EACH_PORTAL (portal) {
        portal_motion *t = &motions[portal - lm_portals];
        const lm_matrix *now = portal->object == LM_NO_INDEX ? &t->latest : matrix_of(portal);
        bool can_enter = lm_portal_can_enter(portal);
        bool leapt = t->leapt || lm_clock.leapt;
        t->travelled = t->leapt = false;
        if (can_enter == t->could_enter && memcmp(now, &t->latest, sizeof *now) == 0) continue;

        lm_box aperture = {LM_ZERO, {portal->half_width, 0, portal->half_height}};
        lm_box box = lm_box_transform(now, &aperture);
        float distance = lm_length(lm_sub(now->origin, t->latest.origin));
        if (can_enter && t->could_enter) {
            /* Game code both slides portals and puts them elsewhere, with the same call. */
            bool put = t->teleports != lm_world.teleports[portal->object] &&
                       (distance > lm_length(box.half) ||
                        lm_dot(now->y, t->latest.y) < 0.7f * lm_square(now->y));
            t->travelled = !leapt && !put && has_size(&t->latest);
        }
        lm_box swept = lm_box_grow(&box, t->travelled ? distance : 0);
        if (can_enter) lm_bodies_wake_near(&swept);
        box = lm_box_transform(&t->latest, &aperture);
        if (t->could_enter) lm_bodies_wake_near(&box);
        if (can_enter) t->teleports = lm_world.teleports[portal->object];
        t->could_enter = can_enter;
        t->earlier = t->latest;
        t->latest = *now;
    }
}

void lm_crossing_note_leap(const lm_portal *portal) { motions[portal - lm_portals].leapt = true; }

static lm_vec3 into(const lm_matrix *m, lm_vec3 point)
{
    lm_vec3 v = lm_matrix_project(m, lm_sub(point, m->origin));
    return lm_v3(v.x / lm_square(m->x), v.y / lm_square(m->y), v.z / lm_square(m->z));
}

/* In the portal's own space, where the front has a negative y. */
static lm_vec3 local_at(const lm_portal *portal, lm_vec3 point, float time)
{
    const portal_motion *t = &motions[portal - lm_portals];
    lm_vec3 now = into(matrix_of(portal), point);
    return t->travelled && time < 1 ? lm_lerp(into(&t->earlier, point), now, time) : now;
}

static bool is_behind(const lm_matrix *m, lm_vec3 point)
{
    return lm_dot(m->y, lm_sub(point, m->origin)) > 0;
}

const lm_portal *lm_crossing_find(const lm_path *path, float *fraction)
{
    const lm_portal *first = NULL;
    *fraction = 1;
    LM_EACH_PORTAL (portal) {
        if (!portal->partner) continue;
        const lm_matrix *m = matrix_of(portal);
        bool still = !motions[portal - lm_portals].travelled;
        if (still && (!is_behind(m, path->to) || is_behind(m, path->from))) continue;
        if (!leads_somewhere(portal)) continue;
        lm_vec3 from = local_at(portal, path->from, path->start);
        lm_vec3 to = local_at(portal, path->to, path->end);
        if (!(from.y <= 0 && to.y > 0)) continue;
        float t = from.y / (from.y - to.y);
        if (t > *fraction || !lm_portal_contains(portal, lm_lerp(from, to, t))) continue;
        first = portal;
        *fraction = t;
    }
    return first;
}

/* Moves a point, if need be, far enough to the front that rounding cannot put it behind. */
static lm_vec3 in_front(const lm_portal *portal, lm_vec3 point)
{
    const lm_matrix *m = matrix_of(portal);
    lm_vec3 normal = lm_portal_plane(portal).normal;
    float least = 1e-5f * lm_length(m->y) + 5e-7f * lm_dot(lm_abs(point), lm_abs(normal));
    return lm_step_by(point, normal, lm_max(least - lm_dot(normal, lm_sub(point, m->origin)), 0));
}

void lm_crossing_follow(lm_path *path, const lm_portal *entry, float fraction)
{
    lm_vec3 from = local_at(entry, path->from, path->start);
    lm_vec3 to = local_at(entry, path->to, path->end);
    from = lm_lerp(from, to, fraction);
    const lm_matrix *exit = matrix_of(entry->partner);
    *path =
        (lm_path){in_front(entry->partner, lm_matrix_point(exit, lm_v3(-from.x, 0, from.z))),
                  in_front(entry->partner, lm_matrix_point(exit, lm_v3(-to.x, -to.y, to.z))), 1, 1};
}

static lm_vec3 velocity_of(const lm_portal *portal)
{
    const portal_motion *t = &motions[portal - lm_portals];
    return t->travelled ? lm_mul(lm_sub(t->latest.origin, t->earlier.origin), 1 / LM_STEP)
                        : LM_ZERO;
}

void lm_crossing_map(lm_body *body, const lm_portal *entry)
{
    lm_matrix m = lm_portal_matrix(entry), turn = lm_matrix_rotation(&m);
    float size = lm_clamp(body->size * lm_length(m.y), LM_SMALLEST_SIZE, LM_LARGEST_SIZE);
    float growth = size / body->size;
    lm_vec3 velocity = lm_matrix_vector(&turn, lm_sub(body->velocity, velocity_of(entry)));
    body->velocity = lm_step_by(velocity_of(entry->partner), velocity, growth);
    body->spin = lm_matrix_vector(&turn, body->spin);
    if (entry->carries_gravity) body->gravity = lm_matrix_vector(&turn, body->gravity);
    body->gravity = lm_mul(body->gravity, growth);
    body->rotation = lm_quat_normalize(lm_quat_mul(lm_quat_from_rotation(&turn), body->rotation));
    body->scale = lm_mul(body->scale, growth);
    body->size = size;
    body->mouth = entry->partner;
    body->rest = 0;
    lm_body_resized(body);
    lm_events_push(&(lm_event){LM_EVENT_CROSS, lm_handle_of(body->object), .entry = entry});
}

const lm_portal *lm_mouth_find(const lm_body *body, float margin, float time)
{
    const lm_portal *found = NULL;
    float nearest = margin;
    LM_EACH_PORTAL (portal) {
        if (portal->object == LM_NO_INDEX) continue;
        const lm_matrix *m = matrix_of(portal);
        float apart = lm_dot(m->y, lm_sub(m->origin, body->frame.origin));
        float range = body->outer + body->half.z + margin;
        if (apart * apart > range * range * lm_square(m->y)) continue;
        bool open = leads_somewhere(portal);
        if (!open && (portal != body->mouth || !has_size(m))) continue;
        lm_vec3 local = local_at(portal, body->frame.origin, time);
        if (local.y > 0 || !lm_portal_contains(portal, local)) continue;
        float scale = lm_length(m->y);
        float gap = -local.y * scale - lm_body_support(body, lm_mul(m->y, 1 / scale));
        gap -= lm_mouth_skin(portal);
        if (gap > nearest || (!open && gap > 0)) continue;
        found = portal;
        nearest = gap;
    }
    return found;
}

void lm_mouth_update(lm_body *body, float margin, float time)
{
    body->mouth = lm_mouth_find(body, margin, time);
}

void lm_mouth_expel(lm_body *body)
{
    const lm_portal *portal = body->mouth;
    if (!portal || leads_somewhere(portal)) return;
    lm_vec3 normal = lm_portal_plane(portal).normal;
    float wanted = EXPEL_SPEED * body->outer - lm_dot(body->gravity, normal) * LM_STEP;
    body->velocity =
        lm_step_by(body->velocity, normal, lm_max(wanted - lm_dot(body->velocity, normal), 0));
    body->frame.origin = in_front(portal, body->frame.origin);
}

lm_vec3 lm_mouth_local(const lm_portal *portal, lm_vec3 point)
{
    return into(matrix_of(portal), point);
}

float lm_mouth_radius(const lm_portal *portal)
{
    return lm_min(portal->half_width, portal->half_height) * lm_length(matrix_of(portal)->y);
}

float lm_mouth_skin(const lm_portal *portal) { return 0.02f * lm_mouth_radius(portal); }

bool lm_mouth_covers(lm_vec3 point, lm_vec3 normal, const lm_portal *exit)
{
    LM_EACH_PORTAL (portal) {
        if (portal == exit ? !has_size(matrix_of(portal)) : !leads_somewhere(portal)) continue;
        lm_plane plane = lm_portal_plane(portal);
        float facing = lm_dot(plane.normal, normal);
        if ((portal == exit ? fabsf(facing) : facing) > 0.9f &&
            fabsf(lm_plane_distance(&plane, point)) <= lm_mouth_skin(portal) &&
            lm_portal_contains(portal, local_at(portal, point, 1)))
            return true;
    }
    return false;
}
