/* A wall is an endless plane. The solver keeps bodies off it as it does off scenery, and whatever
 * a cut or a zoom still leaves outside is then moved in, with no change of velocity. */
#include "walls.h"

#include <string.h>

#include "../base/arena.h"
#include "contacts.h"

#define MIN_NEAR 1e-6f
#define MAX_FAR 1e12f
#define OUT_OF_REACH 1e15f /* the distance of a wall that is off */
/* The sine of an angle between a wall and scenery that a body slides out of. */
#define NARROWEST 0.05f

static struct {
    bool up;
    lm_index carrier; /* the body that carries the camera */
    int past_count;
    float near_override, far_override; /* for this step */
    lm_plane planes[LM_WALL_COUNT];
    lm_plane past[3][LM_WALL_COUNT]; /* where they stood in this step and in the two before */
} walls;

static lm_plane plane_at(const lm_matrix *eye, lm_vec3 normal, float offset)
{
    float k = 1 / lm_length(normal);
    normal = lm_normalize(lm_matrix_vector(eye, normal));
    return (lm_plane){normal, offset * k * lm_length(eye->z) - lm_dot(normal, eye->origin)};
}

/* `inward` is an axis of the camera's, and the picture ends at `edge` along it. */
static lm_plane side_at(const lm_camera *camera, lm_vec3 inward, float edge)
{
    float margin = lm_physics.walls->margin;
    if (camera->orthographic) return plane_at(&camera->eye, inward, margin - edge);
    lm_vec3 normal = lm_v3(inward.x, inward.y, edge);
    return plane_at(&camera->eye, normal, margin * lm_length(normal));
}

static float choose(float given, float setting, float clip)
{
    return given != LM_WALLS_DEFAULT ? given : setting >= 0 ? setting : clip;
}

bool lm_walls_fit(const lm_camera *camera, float near_distance, float far_distance,
                  lm_plane planes[LM_WALL_COUNT])
{
    const lm_frustum *f = &camera->frustum;
    const lm_walls_record *settings = lm_physics.walls;
    near_distance = lm_max(choose(near_distance, settings->near_distance, f->clip_start), MIN_NEAR);
    far_distance = choose(far_distance, settings->far_distance, f->clip_end);
    if (!(near_distance < far_distance && far_distance < MAX_FAR)) return false;
    planes[LM_WALL_LEFT] = side_at(camera, lm_v3(1, 0, 0), f->left);
    planes[LM_WALL_RIGHT] = side_at(camera, lm_v3(-1, 0, 0), -f->right);
    planes[LM_WALL_TOP] = side_at(camera, lm_v3(0, -1, 0), -f->top);
    planes[LM_WALL_BOTTOM] = side_at(camera, lm_v3(0, 1, 0), f->bottom);
    planes[LM_WALL_NEAR] = plane_at(&camera->eye, lm_v3(0, 0, -1), -near_distance);
    planes[LM_WALL_FAR] = plane_at(&camera->eye, lm_v3(0, 0, 1), far_distance);
    return true;
}

static bool is_off(int wall) { return lm_physics.walls->open_faces >> wall & 1; }

/* The planes that bodies meet. A wall that is off keeps its normal, which bring_inside steers by.
 */
static bool fit_for_bodies(const lm_camera *camera, float near_distance, float far_distance,
                           lm_plane planes[LM_WALL_COUNT])
{
    if (!lm_walls_fit(camera, near_distance, far_distance, planes)) return false;
    for (int i = 0; i < LM_WALL_COUNT; i++)
        if (is_off(i)) planes[i].constant = OUT_OF_REACH;
    return true;
}

void lm_walls_open(const lm_camera *camera)
{
    LM_ADOPT(walls);
    walls.near_override = walls.far_override = LM_WALLS_DEFAULT;
    walls.up = lm_physics.walls->enabled &&
               fit_for_bodies(camera, walls.near_override, walls.far_override, walls.planes);
}

static void wake_bodies(void)
{
    LM_EACH_BODY (body)
        if (lm_body_is_loose(body) && body->record->flags & LM_BODY_WOKEN_BY_WALLS)
            lm_body_rouse(body);
}

static bool stand(const lm_camera *camera, float near_distance, float far_distance)
{
    lm_plane planes[LM_WALL_COUNT];
    if (!fit_for_bodies(camera, near_distance, far_distance, planes)) return false;
    float epsilon = lm_physics.walls->epsilon;
    bool moved = false;
    for (int i = 0; i < LM_WALL_COUNT; i++) {
        if (walls.up &&
            lm_square(lm_sub(planes[i].normal, walls.planes[i].normal)) <= epsilon * epsilon &&
            fabsf(planes[i].constant - walls.planes[i].constant) <= epsilon)
            continue;
        walls.planes[i] = planes[i];
        moved |= !is_off(i);
    }
    if (moved) wake_bodies();
    return walls.up = true;
}

void lm_walls_follow(const lm_camera *camera)
{
    stand(camera, walls.near_override, walls.far_override);
    walls.near_override = walls.far_override = LM_WALLS_DEFAULT;
    walls.past_count += walls.past_count < 3;
    memmove(walls.past + 1, walls.past, 2 * sizeof *walls.past);
    memcpy(walls.past, walls.planes, sizeof walls.planes);
    walls.carrier =
        camera->object == LM_NO_INDEX ? LM_NO_INDEX : lm_world.free_roots[camera->object];
}

void lm_walls_idle(void) { walls.past_count = 0; }

LM_HOT_SOLVER const lm_plane *lm_walls_round(const lm_body *body)
{
    return walls.up && body->object != walls.carrier ? walls.planes : NULL;
}

/* A cut moves a wall in one step alone, so only as much counts as it has gone in each of two. */
float lm_walls_speed(const lm_body *body, int wall)
{
    if (walls.past_count < 3) return 0;
    float distances[3];
    for (int i = 0; i < 3; i++)
        distances[i] = lm_plane_distance(&walls.past[i][wall], body->frame.origin);
    float travel = lm_min(distances[1] - distances[0], distances[2] - distances[1]);
    return travel > 0 && travel < body->inner ? travel / LM_STEP : 0;
}

bool lm_walls_raise(const lm_camera *camera, float near_distance, float far_distance)
{
    if (!stand(camera, near_distance, far_distance)) return false;
    walls.near_override = near_distance;
    walls.far_override = far_distance;
    return true;
}

void lm_walls_lower(void)
{
    walls.up = false;
    wake_bodies();
}

bool lm_walls_are_up(void) { return walls.up; }

static float clearance(const lm_body *body, int wall)
{
    const lm_plane *plane = &walls.planes[wall];
    return lm_plane_distance(plane, body->frame.origin) - lm_body_support(body, plane->normal);
}

/* How to move a body so that it gains a metre on a wall. One that lies against scenery goes along
 * that, since friction can hold it in a wedge and the wall would then press it through. */
static lm_vec3 way_in(const lm_body *body, lm_vec3 normal)
{
    for (const lm_contact *c = lm_contacts_of(body); c; c = c->next) {
        if (!c->is_scenery || lm_dot(c->normal, normal) >= 0) continue;
        bool touches = false;
        for (int i = 0; i < c->count; i++) touches |= c->points[i].gap < 2 * body->slop;
        lm_vec3 along = lm_flatten(normal, c->normal);
        float gain = lm_dot(along, normal);
        if (touches && gain > NARROWEST * NARROWEST) return lm_mul(along, 1 / gain);
    }
    return normal;
}

/* Pushes the body out of each wall in turn, and returns whether it had to. */
static bool push_inside(lm_body *body)
{
    bool pushed = false;
    for (int i = 0; i < LM_WALL_COUNT; i++) {
        if (lm_plane_distance(&walls.planes[i], body->frame.origin) > body->outer) continue;
        float gap = clearance(body, i);
        if (gap >= -body->slop) continue;
        bool is_cut = gap < -body->inner;
        lm_vec3 way = is_cut ? walls.planes[i].normal : way_in(body, walls.planes[i].normal);
        body->frame.origin = lm_step_by(body->frame.origin, way, -gap - body->slop / 2);
        pushed = true;
    }
    return pushed;
}

/* Two opposite sides, as seen along the axis that runs across the picture between them. */
typedef struct {
    lm_vec3 across;
    float low, high; /* the least and the most that the body may move along that axis */
    float widening;  /* of that range, for each metre of depth */
} span;

static span span_from(const lm_body *body, int wall)
{
    lm_vec3 ahead = walls.planes[LM_WALL_NEAR].normal;
    lm_vec3 a = walls.planes[wall].normal, b = walls.planes[wall + 1].normal;
    lm_vec3 across = lm_normalize(lm_flatten(a, ahead));
    float ka = 1 / lm_max(lm_dot(a, across), 1e-4f), kb = 1 / lm_max(-lm_dot(b, across), 1e-4f);
    return (span){across, -clearance(body, wall) * ka, clearance(body, wall + 1) * kb,
                  lm_dot(a, ahead) * ka + lm_dot(b, ahead) * kb};
}

/* Goes to a depth at which the body fits, and then across the picture. One that fits nowhere is
 * put in the middle. */
static void bring_inside(lm_body *body)
{
    static const int sides[2] = {LM_WALL_LEFT, LM_WALL_TOP};
    float nearest = -clearance(body, LM_WALL_NEAR), furthest = clearance(body, LM_WALL_FAR);
    float deeper = lm_max(nearest, 0);
    for (int i = 0; i < 2; i++) {
        span s = span_from(body, sides[i]);
        if (s.widening > 1e-4f) deeper = lm_max(deeper, (s.low - s.high) / s.widening);
    }
    deeper = nearest > furthest ? (nearest + furthest) / 2 : lm_min(deeper, furthest);
    body->frame.origin = lm_step_by(body->frame.origin, walls.planes[LM_WALL_NEAR].normal, deeper);
    for (int i = 0; i < 2; i++) {
        span s = span_from(body, sides[i]);
        float by = s.low > s.high ? (s.low + s.high) / 2 : lm_clamp(0, s.low, s.high);
        body->frame.origin = lm_step_by(body->frame.origin, s.across, by);
    }
}

void lm_walls_confine(lm_body *body)
{
    if (!push_inside(body)) return;
    /* Pushing from wall to wall would take many rounds to get out of the frustum's tip. */
    if (push_inside(body)) bring_inside(body);
    lm_body_moved(body);
}
