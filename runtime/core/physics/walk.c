/* The capsule floats on a ray that goes down from the eye, and stops a step's height short of the
 * ground. So stairs and slopes need no special case, and a player who comes out of a portal with
 * too little room below simply stands up. It moves in strides of half its radius, each followed by
 * pushes out of what it has met.
 *
 * A stride lists the triangles round it once. Where there are too many to list, each ray and each
 * push searches the scenery for itself, which is slower but has the same result. */
#include "walk.h"

#include "../base/budget.h"
#include "burial.h"
#include "carry.h"
#include "crossing.h"
#include "nearby.h"
#include "ray.h"
#include "scenery.h"
#include "touch.h"
#include "touching.h"

#define TOES 0.7f       /* how far, in radii, ground may be from its axis and still bear it */
#define STRENGTH 500.0f /* newtons */
#define FOOTHOLD 6      /* steps for which a jump still works once the ground has gone */
#define MAX_STRIDES 48
#define MAX_PUSHES 4

typedef struct {
    lm_body *body;
    lm_footing *footing;
    lm_vec3 up, last_downhill;
    float stature, step; /* the eye's height, and a step's */
    float duration;      /* of one stride */
    float legs;          /* the length of the capsule's axis for now */
    const lm_nearby *nearby;
    int neighbour_count;
} walker;

typedef struct {
    lm_search search;
    lm_ray *ray;
    bool met, beyond;
} ray_search;

/* Finds the triangle that is deepest in the capsule. */
typedef struct {
    lm_search search;
    lm_vec3 top, base;
    float nearest;
    lm_vec3 way;     /* from the triangle to the capsule's axis */
    lm_index object; /* LM_NO_INDEX if there is none */
} capsule_search;

/* The bodies that this stride may meet. The player's place in the pool makes one more. */
static lm_body *neighbours[LM_MAX_BODIES + 1];

static void shift(walker *w, lm_vec3 direction, float distance)
{
    w->body->frame.origin = lm_step_by(w->body->frame.origin, direction, distance);
}

static void stop_against(walker *w, lm_vec3 normal, lm_index object, lm_vec3 point)
{
    float closing = lm_max(-lm_dot(w->body->velocity, normal), 0);
    w->body->velocity = lm_step_by(w->body->velocity, normal, closing);
    lm_touching_note(w->body, &(lm_hit){lm_handle_of(object), -1, point, normal, 0, closing});
}

static void look_around(walker *w, float distance, float time)
{
    lm_body *body = w->body;
    float margin = distance + body->inner / 2;
    lm_body_moved(body);
    lm_mouth_update(body, margin + w->step, time);
    lm_vec3 lower = lm_mul(w->up, -w->step / 2);
    lm_box box = {lm_add(body->box.center, lower), lm_add(body->box.half, lm_abs(lower))};
    box = lm_box_grow(&box, margin);
    w->nearby = lm_nearby_find(body, &box);
    w->neighbour_count = 0;
    /* On its way out of a press, it is bodies that must give way. */
    if (lm_bodies.count == 1 || lm_nearby_is_ignoring(body)) return;
    LM_EACH_BODY (other)
        if (other->state > LM_DORMANT && other != body && lm_boxes_meet(&box, &other->box) &&
            other->object != lm_carried_index())
            neighbours[w->neighbour_count++] = other;
}

static inline void meet_ray(lm_search *search, const lm_triangle *triangle)
{
    ray_search *s = (ray_search *)search;
    if (!lm_ray_meets_triangle(s->ray, triangle)) return;
    s->met = true;
    s->beyond = triangle->beyond;
}

/* Returns whether the ray meets scenery, and says whether that is beyond a portal. */
static bool cast(const walker *w, lm_ray *ray, bool *beyond)
{
    ray_search s;
    s.ray = ray;
    s.met = s.beyond = false;
    for (uint32_t i = 0; i < w->nearby->count; i++) meet_ray(&s.search, w->nearby->triangles[i]);
    if (w->nearby->incomplete) {
        s.search = lm_ray_search(ray, meet_ray);
        s.search.box = lm_box_grow(&s.search.box, w->body->slop);
        lm_nearby_search(w->body, LM_SCENERY_ALL, &s.search);
    }
    *beyond = s.beyond;
    return s.met;
}

typedef struct {
    float drop; /* from the eye */
    lm_vec3 normal;
    lm_index object; /* LM_NO_INDEX if there is nothing within a step of the feet */
    bool rides;
} ground;

static ground probe(const walker *w, lm_vec3 offset)
{
    lm_vec3 from = lm_add(w->body->frame.origin, offset);
    float length = w->stature + w->step;
    lm_ray ray = {from, lm_step_by(from, w->up, -length), 1, LM_NO_INDEX, LM_ZERO};
    bool beyond, rides = cast(w, &ray, &beyond) && !beyond;
    for (int i = 0; i < w->neighbour_count; i++)
        if (!neighbours[i]->character && lm_ray_meets_body(&ray, neighbours[i])) rides = false;
    return (ground){ray.fraction * length, ray.normal, ray.object, rides};
}

static bool is_level(const walker *w, lm_vec3 normal) { return lm_dot(normal, w->up) >= LM_LEVEL; }

/* The highest level ground under the toes, which bears the player over a crack or at a brink. */
static ground probe_toes(const walker *w)
{
    const lm_matrix *frame = &w->body->frame;
    ground best = {.object = LM_NO_INDEX};
    for (int i = 0; i < 4; i++) {
        float out = (i % 2 ? TOES : -TOES) * w->body->inner;
        ground g = probe(w, lm_mul(i < 2 ? frame->x : frame->y, out));
        if (is_level(w, g.normal) && g.drop > w->stature - w->step &&
            (best.object == LM_NO_INDEX || g.drop < best.drop))
            best = g;
    }
    return best;
}

static void note_slope(walker *w, lm_vec3 normal)
{
    lm_vec3 downhill = lm_normalize(lm_flatten(normal, w->up));
    if (lm_dot(downhill, w->last_downhill) < -0.3f) { /* it is wedged between two */
        w->footing->foothold = FOOTHOLD;
        w->body->velocity = lm_mul(w->up, lm_max(lm_dot(w->body->velocity, w->up), 0));
    }
    w->footing->downhill = w->last_downhill = downhill;
}

/* `fallen` is how far this stride has gone down. */
static void stand(walker *w, float fallen)
{
    lm_body *body = w->body;
    float pace = lm_max(2 * w->stature, 1.5f * lm_length(lm_flatten(body->velocity, w->up)));
    float most = pace * w->duration + fallen;
    ground below = probe(w, LM_ZERO), g = is_level(w, below.normal) ? below : probe_toes(w);
    lm_vec3 feet = lm_step_by(body->frame.origin, w->up, -below.drop);
    bool rising = lm_dot(body->velocity, w->up) > 0.01f * w->stature;
    bool borne =
        g.object != LM_NO_INDEX && (g.drop <= w->stature || (w->footing->grounded && !rising));
    w->footing->grounded = borne && !rising;
    w->footing->platform = w->footing->grounded && g.rides ? lm_handle_of(g.object) : LM_NO_OBJECT;

    float lift = borne ? lm_clamp(w->stature - g.drop, -most, most) : 0;
    shift(w, w->up, lift);
    if (w->footing->grounded) {
        w->footing->foothold = FOOTHOLD;
        stop_against(w, w->up, g.object, lm_step_by(feet, w->up, below.drop - g.drop));
        body->velocity = lm_flatten(body->velocity, w->up);
    }
    float room = below.drop + lift;
    if (room < w->stature && below.object != LM_NO_INDEX && !is_level(w, below.normal)) {
        lm_vec3 away = borne ? lm_normalize(lm_flatten(below.normal, w->up)) : below.normal;
        float depth = (w->stature - room) * lm_dot(below.normal, w->up);
        shift(w, away, lm_min(depth / lm_max(lm_dot(away, below.normal), LM_LEVEL), most));
        stop_against(w, away, below.object, feet);
        note_slope(w, below.normal);
    }
    w->legs = lm_max(lm_min(room, w->stature) - w->step - body->inner, 0);
}

/* On the ground, walls neither lift the player nor press it down. */
static void push_out(walker *w, lm_vec3 normal, float depth, lm_index object, lm_vec3 point)
{
    float rise = lm_dot(normal, w->up);
    if (rise > 0.1f && rise < LM_LEVEL) note_slope(w, normal);
    if (rise >= LM_LEVEL) w->footing->foothold = FOOTHOLD;
    if (w->footing->grounded && fabsf(rise) < LM_LEVEL) {
        lm_vec3 level = lm_normalize(lm_flatten(normal, w->up));
        depth /= lm_dot(level, normal);
        normal = level;
    }
    shift(w, normal, depth);
    stop_against(w, normal, object, point);
}

static inline void meet_capsule(lm_search *search, const lm_triangle *triangle)
{
    capsule_search *s = (capsule_search *)search;
    float a = lm_plane_distance(&triangle->plane, s->top);
    float b = lm_plane_distance(&triangle->plane, s->base);
    if (lm_min(a, b) >= s->nearest || lm_max(a, b) <= -s->nearest) return;
    lm_vec3 way = lm_triangle_to_segment(triangle, s->top, s->base);
    float squared = lm_square(way);
    if (squared >= s->nearest * s->nearest || squared <= LM_TINY) return;
    s->nearest = sqrtf(squared);
    s->way = way;
    s->object = triangle->object;
}

static bool find_deepest(const walker *w, capsule_search *s)
{
    s->top = w->body->frame.origin;
    s->base = lm_step_by(s->top, w->up, -w->legs);
    s->nearest = w->body->inner - w->body->slop / 8;
    s->object = LM_NO_INDEX;
    for (uint32_t i = 0; i < w->nearby->count; i++)
        meet_capsule(&s->search, w->nearby->triangles[i]);
    if (w->nearby->incomplete) {
        lm_box axis = {lm_lerp(s->top, s->base, 0.5f), lm_abs(lm_mul(w->up, w->legs / 2))};
        s->search = (lm_search){.box = lm_box_grow(&axis, s->nearest), .visit = meet_capsule};
        lm_nearby_search(w->body, LM_SCENERY_ALL, &s->search);
    }
    return s->object != LM_NO_INDEX;
}

/* Pushes the capsule out of the scenery that is in it, deepest first. */
static void leave_scenery(walker *w)
{
    capsule_search s;
    for (int pushes = 1; pushes <= MAX_PUSHES && find_deepest(w, &s); pushes++) {
        float depth = w->body->inner - s.nearest;
        lm_vec3 point = lm_sub(lm_lerp(s.top, s.base, 0.5f), s.way);
        push_out(w, lm_mul(s.way, 1 / s.nearest), depth, s.object, point);
        if (pushes == MAX_PUSHES && depth > w->body->inner / 2) lm_budget_hit(LM_BUDGET_PUSHES);
    }
}

static void push_body(walker *w, lm_body *other)
{
    static lm_touch touch;
    lm_body *body = w->body;
    if (!lm_touch_body(other, body, body->slop, &touch) || is_level(w, lm_negate(touch.normal)))
        return;
    lm_body_rouse(other);
    lm_vec3 ahead = lm_flatten(touch.normal, w->up);
    if (touch.points[0].gap > 0 || lm_square(ahead) < 0.25f) return;
    ahead = lm_normalize(ahead);
    float size = body->size * body->size, strength = STRENGTH * size * size * w->duration;
    float closing = lm_max(lm_dot(lm_sub(body->velocity, other->velocity), ahead), 0);
    float gain = lm_min(closing, strength * other->inverse_mass);
    other->velocity = lm_step_by(other->velocity, ahead, gain);
    body->velocity = lm_step_by(body->velocity, ahead, gain - closing);
    shift(w, ahead, lm_max(touch.points[0].gap, -body->inner / 2));

    lm_vec3 point = lm_add(other->frame.origin, touch.points[0].arm);
    lm_hit hit = {lm_handle_of(other->object), -1, point, lm_negate(ahead), 0, closing};
    lm_touching_note(body, &hit);
    hit.object = lm_handle_of(body->object);
    hit.normal = ahead;
    lm_touching_note(other, &hit);
}

/* Two characters slide round each other, and neither is pushed. */
static void pass_character(walker *w, lm_body *other)
{
    lm_body *body = w->body;
    lm_vec3 middle = lm_lerp(body->frame.origin, lm_capsule_base(body), 0.5f);
    lm_vec3 theirs = lm_segment_nearest(other->frame.origin, lm_capsule_base(other), middle);
    lm_vec3 apart =
        lm_sub(lm_segment_nearest(body->frame.origin, lm_capsule_base(body), theirs), theirs);
    float depth = body->inner + other->inner - lm_length(apart);
    if (depth < -body->slop) return;
    lm_vec3 away = lm_normalize(lm_flatten(apart, w->up));
    if (lm_square(away) == 0) away = body->frame.x;
    shift(w, away, lm_clamp(depth, 0, body->inner / 2));
    lm_vec3 point = lm_step_by(theirs, away, other->inner);
    lm_touching_note(other,
                     &(lm_hit){lm_handle_of(body->object), -1, point, lm_negate(away), 0, 0});
    stop_against(w, away, other->object, point);
}

/* However it is squeezed, the eye never goes through scenery. */
static bool is_clear(const walker *w, lm_vec3 from)
{
    lm_ray ray = {.from = from, .to = w->body->frame.origin, .fraction = 1};
    bool beyond;
    return lm_square(lm_sub(ray.to, from)) == 0 || !cast(w, &ray, &beyond);
}

static void stride(walker *w, lm_vec3 move, float time)
{
    lm_body *body = w->body;
    lm_vec3 from = body->frame.origin;
    look_around(w, lm_length(move), time);
    shift(w, move, 1);
    stand(w, lm_max(-lm_dot(move, w->up), 0));
    for (int i = 0; i < w->neighbour_count; i++)
        (neighbours[i]->character ? pass_character : push_body)(w, neighbours[i]);
    leave_scenery(w);
    /* No further than what it has looked at. */
    float range = lm_length(move) + body->inner * 1.4f;
    body->frame.origin = lm_add(from, lm_limit(lm_sub(body->frame.origin, from), range));
    if (!is_clear(w, from)) body->frame.origin = from;
    lm_mouth_expel(body);
}

static void take_measure(walker *w)
{
    w->up = w->body->frame.z;
    w->stature = w->body->half.z + w->body->inner;
    w->step = lm_step_height(w->body);
}

const lm_portal *lm_walk(lm_body *player, lm_vec3 carried, lm_footing *footing)
{
    float distance = lm_length(lm_step_by(carried, player->velocity, LM_STEP));
    int strides = 1 + (int)lm_clamp(2 * distance / player->inner, 0, MAX_STRIDES - 1);
    if (2 * distance > MAX_STRIDES * player->inner) lm_budget_hit(LM_BUDGET_STRIDES);
    float part = 1.0f / (float)strides;
    walker w = {.body = player, .footing = footing, .duration = LM_STEP * part};
    w.last_downhill = footing->downhill;
    footing->foothold -= footing->foothold > 0;
    footing->downhill = LM_ZERO;
    const lm_portal *last = NULL;
    for (int i = 0, crossings = 0; i < strides && crossings < LM_MAX_CROSSINGS; i++) {
        lm_path path = {player->frame.origin, LM_ZERO, last ? 1 : (float)i * part,
                        last ? 1 : (float)(i + 1) * part};
        lm_vec3 move = lm_mul(lm_step_by(carried, player->velocity, LM_STEP), part);
        take_measure(&w);
        stride(&w, lm_limit(move, player->inner / 2), path.start);
        path.to = player->frame.origin;
        float fraction;
        const lm_portal *entry = lm_crossing_find(&path, &fraction);
        if (!entry) continue;
        if (lm_burial_find(entry, lm_lerp(path.from, path.to, fraction), NULL)) {
            player->frame.origin = path.from;
            continue;
        }
        lm_crossing_follow(&path, entry, fraction);
        player->frame.origin = path.to;
        lm_crossing_map(player, entry);
        lm_carry_crossed(player, entry);
        footing->platform = LM_NO_OBJECT;
        carried = LM_ZERO;
        last = entry;
        if (++crossings == LM_MAX_CROSSINGS && i + 1 < strides) lm_budget_hit(LM_BUDGET_CROSSINGS);
    }
    lm_body_moved(player);
    return last;
}
