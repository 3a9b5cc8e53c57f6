/* The triangles that a body may touch: the scenery round it or, in a portal's mouth, what doorway.c
 * puts there. */
#ifndef LM_PHYSICS_NEARBY_H
#define LM_PHYSICS_NEARBY_H

#include "body.h"
#include "tree.h"

#define LM_MAX_NEARBY 256

typedef struct {
    uint32_t count;
    uint32_t work; /* that walking the trees took, in triangles checked against a plane */
    /* There were too many. A sphere or a box then has those that bear it (see thinning.h), and a
     * capsule has none: it must ask lm_nearby_search for just what it needs. */
    bool incomplete;
    const lm_triangle *triangles[LM_MAX_NEARBY];
} lm_nearby;

const char *lm_nearby_open(void);
/* Lists the triangles that may meet `box`, which is round the body. The list lasts until the next
 * call. */
const lm_nearby *lm_nearby_find(const lm_body *body, const lm_box *box);
/* Has the body remember the scenery in `box` afresh, before it needs it, so that the caller can
 * spread that work over steps. Returns the work that it took. */
uint32_t lm_nearby_prefetch(const lm_body *body, const lm_box *box);
/* How far beyond its box a body, not the player, remembers the scenery. Negative if it does not. */
float lm_nearby_room(const lm_body *body);
/* Visits the triangles that lm_nearby_find lists, however many there are. `kinds` is as for
 * lm_scenery_search. */
void lm_nearby_search(const lm_body *body, int kinds, lm_search *search);
/* Leaves an object out of what the body meets from now on. LM_NO_INDEX puts it back. */
void lm_nearby_ignore(const lm_body *body, lm_index object);
bool lm_nearby_is_ignoring(const lm_body *body);

#endif
