/* Chooses, from more triangles than a list can hold, those that bear a sphere or a box.
 *
 * The nearest alone would not do: under a box on a fine floor they are all equally near, and those
 * that were kept might lie at one end of it. So each side of the body is cut into cells, and each
 * cell keeps the triangle that comes nearest there. */
#ifndef LM_PHYSICS_THINNING_H
#define LM_PHYSICS_THINNING_H

#include "body.h"
#include "tree.h"

#define LM_THINNING_GRID 4 /* cells along an edge of the body */
/* A cell keeps two: a face that the body lies on, and a triangle whose plane it is astride. The
 * second may turn out to be hidden by the first, as patches.c decides. */
#define LM_THINNED (2 * 6 * LM_THINNING_GRID * LM_THINNING_GRID)

typedef struct {
    lm_search search;
    const lm_body *body;
    float margin;
    lm_triangle *kept;
    float gaps[LM_THINNED];
} lm_thinning;

/* Sets up `search` to look in `box`, which is round the body. `room` holds LM_THINNED triangles. */
void lm_thinning_begin(lm_thinning *thinning, const lm_body *body, const lm_box *box,
                       lm_triangle *room);
/* Once the search has run, lists the triangles that were kept, and returns how many. */
uint32_t lm_thinning_list(const lm_thinning *thinning, const lm_triangle **list);

#endif
