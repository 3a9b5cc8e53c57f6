/* Walking the trees is dear, so each body remembers the still scenery in a box somewhat larger than
 * it needs, until it leaves that box. A cache only saves time: a body finds the same triangles
 * without one. */
#include "nearby.h"

#include "../base/arena.h"
#include "../base/budget.h"
#include "doorway.h"
#include "scenery.h"
#include "thinning.h"

#define MAX_CACHES 24
#define BODY_CACHE 64
#define PLAYER_CACHE 128
#define LOOK_AHEAD 20 /* steps of travel that a cache allows for */
#define LEEWAY 0.12f  /* and how far it extends all round, in inner and outer radii together */
#define CHARACTER_LEEWAY 0.2f
#define IDLE_STEPS 8 /* after which another body may take it */
#define WALK_WORK 55 /* through the trees, before any triangle is found */

static_assert(LM_THINNED <= LM_MAX_NEARBY, "What is left after thinning must fit the list");

/* A box on a grid of 255 cells each way across a cache's own. */
typedef struct {
    uint8_t low[3], high[3];
} cells;

typedef struct {
    lm_box box;
    lm_vec3 corner, density;
    uint32_t version;
    uint32_t step; /* when it was last used */
    const lm_body *owner;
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
    lm_search *client;
    lm_index ignored;
} filtered_search;

typedef struct {
    uint16_t cache; /* the one that it had last */
    lm_index ignored;
} body_state;

static struct {
    cache *caches; /* the player's comes last */
    uint32_t cache_count;
    body_state *bodies;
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
        !LM_TAKE(nearby.bodies, lm_bodies.capacity) ||
        !LM_TAKE(nearby.loose, lm_bodies.capacity ? LM_MAX_NEARBY : 0))
        return LM_OUT_OF_MEMORY;
    for (uint32_t i = 0; i < lm_bodies.capacity; i++) nearby.bodies[i].ignored = LM_NO_INDEX;
    for (uint32_t i = 0; i < nearby.cache_count + lm_physics.player_count; i++) {
        nearby.caches[i].capacity = i < nearby.cache_count ? BODY_CACHE : PLAYER_CACHE;
        if (!LM_TAKE(nearby.caches[i].extents, nearby.caches[i].capacity) ||
            !LM_TAKE(nearby.caches[i].triangles, nearby.caches[i].capacity))
            return LM_OUT_OF_MEMORY;
    }
    return NULL;
}

static body_state *state_of(const lm_body *body) { return &nearby.bodies[lm_body_number(body)]; }

void lm_nearby_ignore(const lm_body *body, lm_index object) { state_of(body)->ignored = object; }

bool lm_nearby_is_ignoring(const lm_body *body) { return state_of(body)->ignored != LM_NO_INDEX; }

static bool is_in_doorway(const lm_body *body, const lm_box *box)
{
    return body->mouth && lm_doorway_reaches(body->mouth, box);
}

static void filter(lm_search *search, const lm_triangle *triangle)
{
    filtered_search *s = (filtered_search *)search;
    if (triangle->object != s->ignored) s->client->visit(s->client, triangle);
    search->done = s->client->done;
}

void lm_nearby_search(const lm_body *body, int kinds, lm_search *search)
{
    filtered_search filtered;
    if (lm_nearby_is_ignoring(body)) {
        filtered = (filtered_search){*search, search, state_of(body)->ignored};
        filtered.search.visit = filter;
        search = &filtered.search;
    }
    if (is_in_doorway(body, &search->box))
        lm_doorway_search(body->mouth, body->frame.origin, kinds, search);
    else
        lm_scenery_search(kinds, search);
}

static uint32_t walk_work(uint32_t triangles) { return WALK_WORK + triangles * 5 / 2; }

static void to_cells(const cache *c, lm_vec3 point, uint8_t at[3])
{
    lm_vec3 v = lm_times(lm_sub(point, c->corner), c->density);
    at[0] = (uint8_t)(int32_t)lm_clamp(v.x, 0, 255);
    at[1] = (uint8_t)(int32_t)lm_clamp(v.y, 0, 255);
    at[2] = (uint8_t)(int32_t)lm_clamp(v.z, 0, 255);
}

LM_HOT static void keep_in_cache(lm_search *search, const lm_triangle *triangle)
{
    cache *c = ((cache_search *)search)->cache;
    if (!lm_box_meets_plane(&search->box, &triangle->plane)) return;
    uint32_t at = c->count++;
    search->done = at == c->capacity;
    if (search->done) return;
    const lm_vec3 *p = triangle->corners;
    c->triangles[at] = *triangle;
    to_cells(c, lm_lowest(p[0], lm_lowest(p[1], p[2])), c->extents[at].low);
    to_cells(c, lm_highest(p[0], lm_highest(p[1], p[2])), c->extents[at].high);
}

/* The body's own cache, or else one that has been idle. NULL if all are busy. */
static cache *claim_cache(const lm_body *body)
{
    if (body->object == lm_player_index()) return &nearby.caches[nearby.cache_count];
    cache *c = &nearby.caches[state_of(body)->cache];
    if (c->owner != body) {
        for (c = nearby.caches; c->owner && lm_world.step - c->step <= IDLE_STEPS;) {
            if (++c < nearby.caches + nearby.cache_count) continue;
            lm_budget_hit(LM_BUDGET_SCENERY_CACHES);
            return NULL;
        }
        c->owner = body;
        c->version = 0;
        state_of(body)->cache = (uint16_t)(c - nearby.caches);
    }
    c->step = lm_world.step;
    return c;
}

static void refill(cache *c, const lm_body *body, const lm_box *box)
{
    /* Among many triangles, a long box would take long to fill, or overflow. */
    float steps = c->count > c->capacity * 2 / 3 ? LOOK_AHEAD / 4 : LOOK_AHEAD;
    lm_vec3 ahead = lm_limit(lm_mul(body->velocity, steps * LM_STEP / 2), body->outer);
    float leeway = body->shape == LM_CAPSULE ? CHARACTER_LEEWAY : LEEWAY;
    c->box = lm_box_grow(&(lm_box){lm_add(box->center, ahead), lm_add(box->half, lm_abs(ahead))},
                         leeway * (body->inner + body->outer));
    c->corner = lm_sub(c->box.center, c->box.half);
    c->density = lm_v3(128 / c->box.half.x, 128 / c->box.half.y, 128 / c->box.half.z);
    c->version = lm_scenery_version;
    c->count = 0;
    cache_search search = {{.box = c->box, .visit = keep_in_cache}, c};
    lm_scenery_search(LM_SCENERY_STILL, &search.search);
}

float lm_nearby_room(const lm_body *body)
{
    const cache *c = &nearby.caches[state_of(body)->cache];
    if (c->owner != body || c->version != lm_scenery_version) return -1;
    lm_vec3 out = lm_add(lm_abs(lm_sub(body->box.center, c->box.center)), body->box.half);
    lm_vec3 room = lm_sub(c->box.half, out);
    return lm_min(room.x, lm_min(room.y, room.z)) - body->slop; /* less a little for rounding */
}

uint32_t lm_nearby_prefetch(const lm_body *body, const lm_box *box)
{
    cache *c = claim_cache(body);
    if (!c) return 0;
    refill(c, body, box);
    return walk_work(c->count);
}

/* Lists the still scenery from the body's cache. False if no cache can hold it. */
static bool find_in_cache(const lm_body *body, const lm_box *box)
{
    cache *c = claim_cache(body);
    if (!c) return false;
    if (c->version != lm_scenery_version || !lm_box_holds(&c->box, box)) refill(c, body, box);
    if (c->count > c->capacity) return false;
    cells own;
    to_cells(c, lm_sub(box->center, box->half), own.low);
    to_cells(c, lm_add(box->center, box->half), own.high);
    for (uint32_t i = 0; i < c->count; i++) {
        const cells *e = &c->extents[i];
        if (e->high[2] >= own.low[2] && e->low[2] <= own.high[2] && e->high[0] >= own.low[0] &&
            e->low[0] <= own.high[0] && e->high[1] >= own.low[1] && e->low[1] <= own.high[1])
            nearby.found.triangles[nearby.found.count++] = &c->triangles[i];
    }
    return true;
}

LM_HOT static void keep_in_list(lm_search *search, const lm_triangle *triangle)
{
    if (!lm_box_meets_plane(&search->box, &triangle->plane)) return;
    search->done |= nearby.found.count == LM_MAX_NEARBY;
    if (search->done) return;
    nearby.loose[nearby.loose_count] = *triangle;
    nearby.found.triangles[nearby.found.count++] = &nearby.loose[nearby.loose_count++];
}

static void find_among_too_many(const lm_body *body, const lm_box *box)
{
    lm_budget_hit(LM_BUDGET_NEARBY_TRIANGLES);
    nearby.found.count = 0;
    if (body->shape == LM_CAPSULE) return;
    lm_thinning thinning;
    lm_thinning_begin(&thinning, body, box, nearby.loose);
    lm_nearby_search(body, LM_SCENERY_ALL, &thinning.search);
    nearby.found.count = lm_thinning_list(&thinning, nearby.found.triangles);
}

const lm_nearby *lm_nearby_find(const lm_body *body, const lm_box *box)
{
    nearby.found.count = nearby.found.work = nearby.loose_count = 0;
    nearby.found.incomplete = false;
    bool cached =
        !is_in_doorway(body, box) && !lm_nearby_is_ignoring(body) && find_in_cache(body, box);
    if (cached && lm_scenery_is_still(box)) return &nearby.found;
    lm_search search = {.box = *box, .visit = keep_in_list};
    lm_nearby_search(body, cached ? LM_SCENERY_MOVING : LM_SCENERY_ALL, &search);
    nearby.found.incomplete = search.done;
    nearby.found.work = walk_work(nearby.loose_count);
    if (search.done) find_among_too_many(body, box);
    return &nearby.found;
}
