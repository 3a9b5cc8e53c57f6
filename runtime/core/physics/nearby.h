/* The triangles that a body may touch: the scenery round it or, in a portal's mouth, what doorway.c
 * puts there. */
#ifndef LM_PHYSICS_NEARBY_H
#define LM_PHYSICS_NEARBY_H

#include "body.h"
#include "tree.h"

#define LM_MAX_NEARBY 256

typedef struct {
    uint32_t count;
    /* There were too many. A sphere or a box then has those that bear it (see thinning.h), and a
     * capsule has none: it must ask lm_nearby_search for just what it needs. */
    bool incomplete;
    const lm_triangle *triangles[LM_MAX_NEARBY];
} lm_nearby;

const char *lm_nearby_open(void);
/* Lists the triangles that may meet `box`, which is round the body. The list lasts until the next
 * call. */
const lm_nearby *lm_nearby_find(const lm_body *body, const lm_box *box);
/* Has the body remember the scenery in `box` before it needs it, so that the caller can spread that
 * work over steps. Returns whether there was any to do. */
bool lm_nearby_prefetch(const lm_body *body, const lm_box *box);
/* Whether a body, not the player, has a cache that holds `box`. */
bool lm_nearby_is_ready(const lm_body *body, const lm_box *box);
/* Visits the triangles that lm_nearby_find lists, however many there are. `kinds` is as for
 * lm_scenery_search. */
void lm_nearby_search(const lm_body *body, int kinds, lm_search *search);
/* Leaves an object out of what the body meets from now on. LM_NO_INDEX puts it back. */
void lm_nearby_ignore(const lm_body *body, lm_index object);
bool lm_nearby_is_ignoring(const lm_body *body);

#endif
