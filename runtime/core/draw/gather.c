/* A view is first queued in the order of the slots, which is quick. If a pool runs out, that is
 * undone, and the objects are queued from the one that looks largest to the one that looks
 * smallest. Each is queued in full detail if that leaves room for the rest, and otherwise coarsely.
 */
#include "gather.h"

#include <stdlib.h>

#include "../base/arena.h"
#include "appearances.h"
#include "fixtures.h"
#include "planes.h"
#include "queue.h"
#include "usage.h"

#define NO_ROOM LM_BUDGET_BIT(LM_BUDGET_MESHES)
#define POOLS (NO_ROOM | LM_BUDGET_BIT(LM_BUDGET_CUTS) | LM_BUDGET_BIT(LM_BUDGET_REFLECTIONS))
#define LARGE 0.25f /* an object's radius on the screen, over the side of its window */

/* An object in view, and the least room that all its appearances take. */
typedef struct {
    float size; /* apparent */
    lm_index object;
    uint16_t instances;
    uint32_t draws;
} candidate;

typedef struct {
    lm_usage used;
    lm_culled culled;
} mark;

static struct {
    const lm_view *view;
    lm_gathered *result;
    candidate *candidates; /* the one after the last is the object in hand */
    uint32_t count;
} state;

const char *lm_gather_open(void)
{
    LM_ADOPT(state);
    return LM_TAKE(state.candidates, lm_world.slot_capacity) ? lm_fixtures_open()
                                                             : LM_OUT_OF_MEMORY;
}

static mark mark_now(void) { return (mark){lm_used, state.result->culled}; }

static void rewind_to(const mark *earlier)
{
    lm_used = earlier->used;
    state.result->culled = earlier->culled;
}

static void weigh(lm_index object, const lm_matrix *world, const lm_sphere *bounds,
                  const lm_plane *cut)
{
    (void)world, (void)cut;
    if (!lm_planes_see(bounds) || !lm_fixtures_may_show(object, bounds)) return;
    candidate *c = &state.candidates[state.count];
    c->size = lm_max(c->size, lm_view_apparent_size(state.view, bounds));
    c->instances++;
    c->draws += lm_queue_fewest_draws(&lm_scene.meshes[lm_record_of(object)->mesh]);
}

static int largest_first(const void *one, const void *other)
{
    const candidate *a = one, *b = other;
    if (a->size != b->size) return a->size > b->size ? -1 : 1;
    lm_vec3 p = lm_world.bounds[a->object].center, q = lm_world.bounds[b->object].center;
    return lm_precedes(q, p) - lm_precedes(p, q);
}

static void rank(void)
{
    state.count = 0;
    LM_EACH_SLOT_IN_SIGHT (i) {
        state.candidates[state.count] = (candidate){.object = (lm_index)i};
        lm_appearances_of((lm_index)i, weigh);
        state.count += state.candidates[state.count].instances > 0;
    }
    qsort(state.candidates, state.count, sizeof *state.candidates, largest_first);
}

/* Queues all of an object and leaves the room that is asked for, or else does nothing. */
static bool queue_whole(lm_index object, lm_show_mesh show, uint32_t instances, uint32_t draws)
{
    mark before = mark_now();
    lm_appearances_of(object, show);
    if (!(lm_used.hit & NO_ROOM) && lm_queue_has_room(instances, draws)) return true;
    rewind_to(&before);
    return false;
}

/* Returns how many of the candidates found room. */
static uint32_t queue_by_rank(void)
{
    uint32_t instances = 0, draws = 0; /* that the rest need */
    for (uint32_t i = 0; i < state.count; i++) {
        instances += state.candidates[i].instances;
        draws += state.candidates[i].draws;
    }
    bool all_fit = lm_queue_has_room(instances, draws);
    for (uint32_t i = 0; i < state.count; i++) {
        const candidate *c = &state.candidates[i];
        instances -= c->instances;
        draws -= c->draws;
        if (!queue_whole(c->object, lm_cull_mesh, all_fit * instances, all_fit * draws) &&
            !queue_whole(c->object, lm_cull_mesh_coarsely, 0, 0))
            return i;
    }
    return state.count;
}

static bool looks_large(const candidate *c, const lm_camera *camera)
{
    const lm_view *view = state.view;
    float half_height =
        lm_length(view->from_view.y); /* of the screen, at the eye's unit distance */
    float radius =
        camera->orthographic ? lm_world.bounds[c->object].radius : c->size * lm_length(view->eye.x);
    return radius * (LM_SCREEN_HEIGHT / 2) > LARGE * sqrtf(view->area) * half_height;
}

static void ration(const mark *start, const lm_camera *camera)
{
    rewind_to(start);
    rank();
    uint32_t queued = queue_by_rank();
    if (queued == state.count) return;
    state.result->dropped = state.count - queued;
    state.result->gave_way =
        state.view->portal && (queued == 0 || looks_large(&state.candidates[queued], camera));
    if (state.result->gave_way) rewind_to(start);
    lm_usage_hit(LM_BUDGET_MESHES);
}

LM_HOT_PLAN void lm_gather(const lm_view *view, const lm_camera *camera, lm_gathered *result)
{
    state.view = view;
    state.result = result;
    *result = (lm_gathered){.culled.nearest = LM_FAR_AWAY};
    lm_budget_set earlier = lm_used.hit;
    lm_used.hit = 0;
    lm_cull_begin(view, camera, &result->culled);
    lm_fixtures_begin(view);
    lm_appearances_begin(view);
    mark start = mark_now();
    LM_EACH_SLOT_IN_SIGHT (i) {
        lm_appearances_of((lm_index)i, lm_cull_mesh);
        if (lm_used.hit & POOLS) break;
    }
    if (lm_used.hit & POOLS) ration(&start, camera);
    lm_used.hit |= earlier;
    result->first = lm_queue_link(start.used.draws);
}
