/* Each object has a box round its collision tree. Still ones may be cached by whoever searches
 * them, until lm_scenery_version changes; the few that are moving are listed, and searched afresh.
 */
#include "scenery.h"

#include <string.h>

#include "../base/arena.h"
#include "../world/clock.h"
#include "body.h"

#define SETTLING_STEPS 60
#define FASTEST 1.0f /* metres in one step; what goes further has been put there */

typedef struct {
    lm_box box;
    bool solid, travelled;
    uint8_t settling; /* steps until it counts as still */
} collider;

uint32_t lm_scenery_version;

static struct {
    collider *colliders; /* by slot */
    lm_matrix *earlier;  /* by slot: where it was before this step */
    lm_matrix *latest;   /* by slot: where the last update found it */
    lm_index *moving;
    uint32_t moving_count;
    bool behind; /* steps have gone by with no update */
} scenery;

static bool has_tree(lm_index index)
{
    return lm_world.slots[index].flags & LM_ALIVE && lm_collider_of(index)->tree != LM_NONE;
}

/* What follows a body would get in that body's way, and physics never sees the camera. */
static bool is_solid(lm_index index)
{
    return lm_collides(index) && !(lm_world.slots[index].flags & (LM_PHYSICAL | LM_PER_VIEW));
}

void lm_scenery_measure(lm_index index)
{
    lm_box bounds = lm_tree_bounds(index);
    scenery.colliders[index].box = lm_box_transform(&lm_world.matrices[index], &bounds);
    scenery.colliders[index].solid = is_solid(index);
}

const char *lm_scenery_open(void)
{
    LM_ADOPT(scenery);
    uint32_t n = lm_world.slot_capacity;
    if (!LM_TAKE(scenery.colliders, n) || !LM_TAKE(scenery.earlier, n) ||
        !LM_TAKE(scenery.latest, n) || !LM_TAKE(scenery.moving, n))
        return LM_OUT_OF_MEMORY;
    lm_scenery_version = 1;
    for (lm_index i = 0; i < lm_world.slot_count; i++) {
        scenery.latest[i] = lm_world.matrices[i];
        if (has_tree(i)) lm_scenery_measure(i);
    }
    return NULL;
}

static void disturb(lm_index index)
{
    collider *p = &scenery.colliders[index];
    if (p->solid) lm_bodies_wake_near(&p->box);
    lm_scenery_measure(index);
    if (p->solid) lm_bodies_wake_near(&p->box);
    if (p->settling == 0) {
        scenery.moving[scenery.moving_count++] = index;
        lm_scenery_version++;
    }
    p->settling = SETTLING_STEPS;
}

static void settle(void)
{
    for (uint32_t i = scenery.moving_count; i-- > 0;) {
        collider *p = &scenery.colliders[scenery.moving[i]];
        p->travelled = false;
        if (--p->settling > 0) continue;
        scenery.moving[i] = scenery.moving[--scenery.moving_count];
        lm_scenery_version++;
    }
}

/* After a `leap` of the clock, things have changed places without travelling. */
static void update(bool leap)
{
    settle();
    for (uint32_t i = 0; i < lm_world.order_count; i++) {
        lm_index index = lm_world.order[i];
        if (!has_tree(index)) continue;
        const lm_matrix *now = &lm_world.matrices[index];
        bool solid = is_solid(index), was_solid = scenery.colliders[index].solid;
        if (!solid && !was_solid) continue;
        if (solid == was_solid && memcmp(now, &scenery.latest[index], sizeof *now) == 0) continue;
        disturb(index);
        scenery.colliders[index].travelled = was_solid && !leap;
        scenery.earlier[index] = scenery.latest[index];
        scenery.latest[index] = *now;
    }
}

void lm_scenery_step(void)
{
    scenery.behind = lm_bodies.capacity == 0;
    if (!scenery.behind) update(lm_clock.leapt);
}

void lm_scenery_catch_up(void)
{
    if (scenery.behind) update(true);
    scenery.behind = false;
}

void lm_scenery_place(lm_index index)
{
    if (!has_tree(index)) return;
    if (!scenery.colliders[index].solid) scenery.latest[index] = lm_world.matrices[index];
    if (scenery.colliders[index].solid || is_solid(index)) disturb(index);
}

void lm_scenery_destroy(lm_index index)
{
    collider *p = &scenery.colliders[index];
    if (!p->solid) return;
    lm_bodies_wake_near(&p->box);
    p->solid = p->travelled = false;
    lm_scenery_version += p->settling == 0;
}

LM_HOT void lm_scenery_search(int kinds, lm_search *search)
{
    for (lm_index i = 0; kinds & LM_SCENERY_STILL && i < lm_world.slot_count; i++) {
        const collider *p = &scenery.colliders[i];
        if (p->solid && !p->settling && lm_boxes_meet(&p->box, &search->box) && !search->done)
            lm_tree_search(i, search);
    }
    for (uint32_t i = 0; kinds & LM_SCENERY_MOVING && i < scenery.moving_count; i++) {
        const collider *p = &scenery.colliders[scenery.moving[i]];
        if (p->solid && lm_boxes_meet(&p->box, &search->box) && !search->done)
            lm_tree_search(scenery.moving[i], search);
    }
}

bool lm_scenery_is_still(const lm_box *box)
{
    for (uint32_t i = 0; i < scenery.moving_count; i++)
        if (lm_boxes_meet(&scenery.colliders[scenery.moving[i]].box, box)) return false;
    return true;
}

bool lm_scenery_is_moving(void) { return scenery.moving_count > 0; }
const lm_box *lm_scenery_box(lm_index index) { return &scenery.colliders[index].box; }
bool lm_scenery_has_travelled(lm_index index) { return scenery.colliders[index].travelled; }

lm_vec3 lm_scenery_travel(lm_index index, lm_vec3 point)
{
    if (!scenery.colliders[index].travelled) return LM_ZERO;
    lm_matrix into = lm_matrix_invert(&scenery.earlier[index]);
    lm_vec3 local = lm_matrix_vector(&into, lm_sub(point, scenery.earlier[index].origin));
    lm_vec3 travel = lm_sub(lm_matrix_point(&scenery.latest[index], local),
                            lm_matrix_point(&scenery.earlier[index], local));
    return lm_square(travel) < FASTEST * FASTEST ? travel : LM_ZERO;
}

float lm_scenery_sweep(const lm_box *box)
{
    float furthest = -1;
    lm_box around = lm_box_grow(box, FASTEST);
    for (uint32_t i = 0; i < scenery.moving_count; i++) {
        const collider *p = &scenery.colliders[scenery.moving[i]];
        if (!p->solid || !p->travelled || !lm_boxes_meet(&p->box, &around)) continue;
        float distance = lm_length(lm_scenery_travel(scenery.moving[i], box->center));
        lm_box swept = lm_box_grow(&p->box, distance);
        if (lm_boxes_meet(&swept, box)) furthest = lm_max(furthest, distance);
    }
    return furthest;
}

float lm_scenery_extent(lm_vec3 direction, float least)
{
    for (const collider *p = scenery.colliders; p < scenery.colliders + lm_world.slot_count; p++)
        if (p->solid)
            least =
                lm_max(least, lm_dot(p->box.center, direction) + lm_box_reach(&p->box, direction));
    return least;
}
