/* Measures how a body lies between a press, which is moving scenery, and an anvil, which is
 * whatever scenery the press drives it into. squeeze.c decides what to do about it. */
#ifndef LM_PHYSICS_GAUGE_H
#define LM_PHYSICS_GAUGE_H

#include "overlap.h"
#include "tree.h"

#define LM_SLIGHT 0.1f /* overlap that is no squeeze, in the body's inner radii */

typedef struct {
    lm_search search;
    lm_body shape;  /* a copy that can be put anywhere; the player's stops a step above its feet */
    float stature;  /* from the player's eye to its feet, or 0 */
    lm_index press; /* LM_NO_INDEX until one has been found */
    lm_vec3 push;   /* the press's normal */
    lm_vec3 travel; /* of the press in this step */
    lm_overlap deepest; /* of the press or the anvil that was last found */
    lm_index object;    /* which that is */
    bool overtaken;     /* the press has swept past the body's origin */
} lm_gauge;

void lm_gauge_begin(lm_gauge *g, const lm_body *body);
/* Makes the press whatever is deepest in the body, of the press so far and the scenery that has
 * moved in this step, by `sweep` at most. False if none of it touches the body. */
bool lm_gauge_find_press(lm_gauge *g, const lm_body *body, float sweep);
/* Finds what would push back hardest, were the body `distance` along the press's normal. */
bool lm_gauge_find_anvil(lm_gauge *g, const lm_body *body, float distance);
/* Whether the press is more than slightly in the body. */
bool lm_gauge_is_pressed(lm_gauge *g, const lm_body *body);
/* Whether the body would be clear of all scenery, were it `distance` along a unit `direction`. */
bool lm_gauge_fits(lm_gauge *g, const lm_body *body, lm_vec3 direction, float distance);
/* How far, up to `most`, the body can go before scenery that is in line with its origin. */
float lm_gauge_room(const lm_gauge *g, const lm_body *body, lm_vec3 direction, float most,
                    bool meets_press);

#endif
