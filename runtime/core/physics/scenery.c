#include "scenery.h"

#include <string.h>

#include "../base/arena.h"
#include "body.h"

#define RESTLESS_STEPS 60
#define FASTEST 1.0f /* metres in one step; what goes further has been put there */

typedef struct {
    lm_box box;
    bool solid, travelled;
    uint8_t unrest; /* steps until it is calm */
} piece;

uint32_t lm_scenery_version;

static piece *pieces;      /* by slot */
static lm_matrix *earlier; /* by slot: where it was before this step */
static lm_matrix *latest;  /* by slot: where the last update found it */
static lm_index *restless;
static uint32_t restless_count;

static bool has_tree(lm_index index)
{
    return lm_world.slots[index].flags & LM_ALIVE && lm_collider_of(index)->tree != LM_NONE;
}

/* What follows a body would get in that body's way, and physics never sees the camera. */
static bool is_solid(lm_index index)
{
    return lm_collides(index) && !(lm_world.slots[index].flags & (LM_PHYSICAL | LM_PER_VIEW));
}

static void measure(lm_index index)
{
    lm_box bounds = lm_tree_bounds(index);
    pieces[index].box = lm_box_transform(&lm_world.matrices[index], &bounds);
    pieces[index].solid = is_solid(index);
}

const char *lm_scenery_open(void)
{
    uint32_t n = lm_world.slot_capacity;
    if (!LM_TAKE(pieces, n) || !LM_TAKE(earlier, n) || !LM_TAKE(latest, n) || !LM_TAKE(restless, n))
        return LM_OUT_OF_MEMORY;
    restless_count = 0;
    lm_scenery_version = 1;
    for (lm_index i = 0; i < lm_world.slot_count; i++) {
        latest[i] = lm_world.matrices[i];
        if (has_tree(i)) measure(i);
    }
    return NULL;
}

static void disturb(lm_index index)
{
    piece *p = &pieces[index];
    if (p->solid) lm_bodies_wake_near(&p->box);
    measure(index);
    if (p->solid) lm_bodies_wake_near(&p->box);
    if (p->unrest == 0) {
        restless[restless_count++] = index;
        lm_scenery_version++;
    }
    p->unrest = RESTLESS_STEPS;
}

static void calm_down(void)
{
    for (uint32_t i = restless_count; i-- > 0;) {
        piece *p = &pieces[restless[i]];
        p->travelled = false;
        if (--p->unrest > 0) continue;
        restless[i] = restless[--restless_count];
        lm_scenery_version++;
    }
}

void lm_scenery_update(bool leap)
{
    calm_down();
    for (uint32_t i = 0; i < lm_world.order_count; i++) {
        lm_index index = lm_world.order[i];
        if (!has_tree(index)) continue;
        const lm_matrix *now = &lm_world.matrices[index];
        bool solid = is_solid(index), was_solid = pieces[index].solid;
        if (!solid && !was_solid) continue;
        if (solid == was_solid && memcmp(now, &latest[index], sizeof *now) == 0) continue;
        disturb(index);
        pieces[index].travelled = was_solid && !leap;
        earlier[index] = latest[index];
        latest[index] = *now;
    }
}

void lm_scenery_place(lm_index index)
{
    if (!has_tree(index)) return;
    if (!pieces[index].solid) latest[index] = lm_world.matrices[index];
    if (pieces[index].solid || is_solid(index)) disturb(index);
}

void lm_scenery_destroy(lm_index index)
{
    piece *p = &pieces[index];
    if (!p->solid) return;
    lm_bodies_wake_near(&p->box);
    p->solid = p->travelled = false;
    lm_scenery_version += p->unrest == 0;
}

void lm_scenery_search(int kinds, lm_search *search)
{
    for (lm_index i = 0; kinds & LM_SCENERY_CALM && i < lm_world.slot_count; i++) {
        const piece *p = &pieces[i];
        if (p->solid && !p->unrest && lm_boxes_meet(&p->box, &search->box))
            lm_tree_search(i, search);
    }
    for (uint32_t i = 0; kinds & LM_SCENERY_RESTLESS && i < restless_count; i++) {
        const piece *p = &pieces[restless[i]];
        if (p->solid && lm_boxes_meet(&p->box, &search->box)) lm_tree_search(restless[i], search);
    }
}

bool lm_scenery_is_calm(const lm_box *box)
{
    for (uint32_t i = 0; i < restless_count; i++)
        if (lm_boxes_meet(&pieces[restless[i]].box, box)) return false;
    return true;
}

lm_vec3 lm_scenery_travel(lm_index index, lm_vec3 point)
{
    if (!pieces[index].travelled) return LM_ZERO;
    lm_matrix into = lm_matrix_invert(&earlier[index]);
    lm_vec3 local = lm_matrix_vector(&into, lm_sub(point, earlier[index].origin));
    lm_vec3 travel =
        lm_sub(lm_matrix_point(&latest[index], local), lm_matrix_point(&earlier[index], local));
    return lm_square(travel) < FASTEST * FASTEST ? travel : LM_ZERO;
}

float lm_scenery_extent(lm_vec3 direction, float least)
{
    for (const piece *p = pieces; p < pieces + lm_world.slot_count; p++)
        if (p->solid)
            least =
                lm_max(least, lm_dot(p->box.center, direction) + lm_box_reach(&p->box, direction));
    return least;
}
