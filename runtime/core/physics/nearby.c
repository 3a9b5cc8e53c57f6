/* Walking the trees is dear, so each body remembers the still scenery in a box somewhat larger than
 * it needs, until it leaves that box. */
#include "nearby.h"

#include "../base/arena.h"
#include "crossing.h"
#include "scenery.h"

#define MAX_CACHES 24 /* further bodies share */
#define BODY_CACHE 64
#define PLAYER_CACHE 128
#define LOOK_AHEAD 8 /* steps of travel that a cache allows for */

/* A box on a grid of 255 cells each way across a cache's own. */
typedef struct {
    uint8_t low[3], high[3];
} cells;

typedef struct {
    lm_box box;
    lm_vec3 corner, density;
    uint32_t version;
    uint16_t count, capacity; /* a count beyond the capacity means that they did not fit */
    cells *extents;
    lm_triangle *triangles;
} cache;

typedef struct {
    lm_search search;
    cache *cache;
} cache_search;

typedef struct {
    lm_search search;
    lm_plane plane; /* only what is in front of it counts */
    float skin;
    const lm_matrix *back; /* brings what is found through the portal, if it is beyond */
} mouth_search;

static struct {
    cache *caches; /* the player's comes last */
    uint32_t cache_count;
    lm_triangle *loose; /* the triangles found that are in no cache */
    uint32_t loose_count;
    lm_nearby found;
} nearby;

const char *lm_nearby_open(void)
{
    LM_ADOPT(nearby);
    nearby.cache_count = lm_bodies.capacity - lm_physics.player_count;
    if (nearby.cache_count > MAX_CACHES) nearby.cache_count = MAX_CACHES;
    if (!LM_TAKE(nearby.caches, nearby.cache_count + 1) ||
        !LM_TAKE(nearby.loose, lm_bodies.capacity ? LM_MAX_NEARBY : 0))
        return LM_OUT_OF_MEMORY;
    for (uint32_t i = 0; i < nearby.cache_count + lm_physics.player_count; i++) {
        nearby.caches[i].capacity = i < nearby.cache_count ? BODY_CACHE : PLAYER_CACHE;
        if (!LM_TAKE(nearby.caches[i].extents, nearby.caches[i].capacity) ||
            !LM_TAKE(nearby.caches[i].triangles, nearby.caches[i].capacity))
            return LM_OUT_OF_MEMORY;
    }
    return NULL;
}

LM_HOT static void keep(const lm_triangle *triangle)
{
    if (nearby.found.count == LM_MAX_NEARBY) {
        nearby.found.incomplete = true;
        return;
    }
    nearby.loose[nearby.loose_count] = *triangle;
    nearby.found.triangles[nearby.found.count++] = &nearby.loose[nearby.loose_count++];
}

LM_HOT static void visit_plain(lm_search *search, const lm_triangle *triangle)
{
    if (lm_box_meets_plane(&search->box, &triangle->plane)) keep(triangle);
}

static void to_cells(const cache *c, lm_vec3 point, uint8_t at[3])
{
    lm_vec3 v = lm_times(lm_sub(point, c->corner), c->density);
    at[0] = (uint8_t)(int32_t)lm_clamp(v.x, 0, 255);
    at[1] = (uint8_t)(int32_t)lm_clamp(v.y, 0, 255);
    at[2] = (uint8_t)(int32_t)lm_clamp(v.z, 0, 255);
}

LM_HOT static void visit_for_cache(lm_search *search, const lm_triangle *triangle)
{
    cache *c = ((cache_search *)search)->cache;
    if (c->count > c->capacity || !lm_box_meets_plane(&search->box, &triangle->plane)) return;
    uint32_t at = c->count++;
    if (at == c->capacity) return;
    const lm_vec3 *p = triangle->corners;
    c->triangles[at] = *triangle;
    to_cells(c, lm_lowest(p[0], lm_lowest(p[1], p[2])), c->extents[at].low);
    to_cells(c, lm_highest(p[0], lm_highest(p[1], p[2])), c->extents[at].high);
}

static bool holds(const lm_box *outer, const lm_box *inner)
{
    lm_vec3 out = lm_add(lm_abs(lm_sub(inner->center, outer->center)), inner->half);
    return out.x <= outer->half.x && out.y <= outer->half.y && out.z <= outer->half.z;
}

/* NULL where the scenery is too dense to remember. */
static const cache *cache_for(const lm_body *body, const lm_box *box)
{
    cache *c = &nearby.caches[body->record ? (uint32_t)(lm_body_number(body)) % nearby.cache_count
                                           : nearby.cache_count];
    if (c->version != lm_scenery_version || !holds(&c->box, box)) {
        lm_vec3 ahead = lm_limit(lm_mul(body->velocity, LOOK_AHEAD * LM_STEP / 2), body->outer);
        c->box =
            lm_box_grow(&(lm_box){lm_add(box->center, ahead), lm_add(box->half, lm_abs(ahead))},
                        0.4f * body->outer);
        c->corner = lm_sub(c->box.center, c->box.half);
        c->density = lm_v3(128 / c->box.half.x, 128 / c->box.half.y, 128 / c->box.half.z);
        c->version = lm_scenery_version;
        c->count = 0;
        cache_search search = {{c->box, LM_ZERO, visit_for_cache}, c};
        lm_scenery_search(LM_SCENERY_STILL, &search.search);
    }
    return c->count <= c->capacity ? c : NULL;
}

static void find_in_cache(const cache *c, const lm_box *box)
{
    cells own;
    to_cells(c, lm_sub(box->center, box->half), own.low);
    to_cells(c, lm_add(box->center, box->half), own.high);
    for (uint32_t i = 0; i < c->count; i++) {
        const cells *e = &c->extents[i];
        if (e->high[2] >= own.low[2] && e->low[2] <= own.high[2] && e->high[0] >= own.low[0] &&
            e->low[0] <= own.high[0] && e->high[1] >= own.low[1] && e->low[1] <= own.high[1])
            nearby.found.triangles[nearby.found.count++] = &c->triangles[i];
    }
}

LM_HOT static void visit_at_mouth(lm_search *search, const lm_triangle *triangle)
{
    const mouth_search *mouth = (mouth_search *)search;
    if (!lm_box_meets_plane(&search->box, &triangle->plane)) return;
    const lm_vec3 *c = triangle->corners;
    float d[3];
    for (int i = 0; i < 3; i++) d[i] = lm_plane_distance(&mouth->plane, c[i]);
    if (lm_max(d[0], lm_max(d[1], d[2])) <= mouth->skin) return;

    lm_vec3 front[4];
    int count = 0;
    for (int i = 0, last = 2; i < 3; last = i++) {
        if ((d[i] > 0) != (d[last] > 0))
            front[count++] = lm_lerp(c[last], c[i], d[last] / (d[last] - d[i]));
        if (d[i] > 0) front[count++] = c[i];
    }
    for (int i = 0; mouth->back && i < count; i++)
        front[i] = lm_matrix_point(mouth->back, front[i]);
    for (int i = 2; i < count; i++) {
        lm_triangle part = {.corners = {front[0], front[i - 1], front[i]},
                            .object = triangle->object,
                            .beyond = mouth->back != NULL};
        if (lm_triangle_finish(&part)) keep(&part);
    }
}

static void search_in_front(const lm_portal *portal, lm_box box, const lm_matrix *back)
{
    mouth_search search = {
        {box, LM_ZERO, visit_at_mouth}, lm_portal_plane(portal), lm_mouth_skin(portal), back};
    lm_scenery_search(LM_SCENERY_ALL, &search.search);
}

/* A flat frame round the aperture, wider than the box. */
static void add_rim(const lm_portal *portal, const lm_box *box)
{
    static const float rectangle[][2] = {{1, 1}, {-1, 1}, {-1, -1}, {1, -1}};
    static const float ellipse[][2] = {
        {1, 0},  {0.866f, 0.5f},   {0.5f, 0.866f},   {0, 1},  {-0.5f, 0.866f}, {-0.866f, 0.5f},
        {-1, 0}, {-0.866f, -0.5f}, {-0.5f, -0.866f}, {0, -1}, {0.5f, -0.866f}, {0.866f, -0.5f}};
    const float(*outline)[2] = portal->ellipse ? ellipse : rectangle;
    int count = portal->ellipse ? 12 : 4;
    const lm_matrix *m = &lm_world.matrices[portal->object];
    lm_vec3 normal = lm_portal_plane(portal).normal;
    float spread = 1 + 2 * lm_length(box->half) / lm_mouth_radius(portal);
    lm_vec3 a = LM_ZERO, b = LM_ZERO;
    for (int i = 0; i <= count; i++, a = b) {
        const float *at = outline[i % count];
        b = lm_matrix_vector(m, lm_v3(at[0] * portal->half_width, 0, at[1] * portal->half_height));
        if (i == 0) continue;
        lm_vec3 near_a = lm_add(m->origin, a), near_b = lm_add(m->origin, b);
        lm_vec3 inward = lm_cross(normal, lm_sub(b, a));
        if (lm_dot(inward, lm_sub(box->center, near_a)) > lm_box_reach(box, inward)) continue;
        lm_vec3 far_a = lm_step_by(m->origin, a, spread), far_b = lm_step_by(m->origin, b, spread);
        lm_triangle halves[2] = {{.corners = {near_a, near_b, far_b}, .object = portal->object},
                                 {.corners = {near_a, far_b, far_a}, .object = portal->object}};
        for (int half = 0; half < 2; half++)
            if (lm_triangle_finish(&halves[half])) keep(&halves[half]);
    }
}

static void find_at_mouth(const lm_portal *portal, const lm_box *box)
{
    add_rim(portal, box);
    search_in_front(portal, *box, NULL);
    if (!lm_mouth_is_joined(portal)) return;
    lm_matrix there = lm_portal_matrix(portal), back = lm_portal_matrix(portal->partner);
    search_in_front(portal->partner, lm_box_transform(&there, box), &back);
}

const lm_nearby *lm_nearby_find(const lm_body *body, const lm_box *box)
{
    nearby.found.count = nearby.loose_count = 0;
    nearby.found.incomplete = false;
    if (body->mouth) {
        find_at_mouth(body->mouth, box);
        return &nearby.found;
    }
    const cache *c = cache_for(body, box);
    if (c) find_in_cache(c, box);
    if (!c || !lm_scenery_is_still(box))
        lm_scenery_search(c ? LM_SCENERY_MOVING : LM_SCENERY_ALL,
                          &(lm_search){*box, LM_ZERO, visit_plain});
    return &nearby.found;
}
