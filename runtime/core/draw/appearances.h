/* Where an object appears in a view. Most do so once. A traveller halfway through a portal appears
 * at both ends, and the player again as each of its earlier selves. */
#ifndef LM_APPEARANCES_H
#define LM_APPEARANCES_H

#include "../physics/body.h"
#include "cull.h"

/* Takes one appearance, as lm_cull_mesh does. */
typedef void (*lm_show_mesh)(lm_index object, const lm_matrix *world, const lm_sphere *bounds,
                             const lm_plane *cut);

const char *lm_appearances_open(void);
/* Forgets the last frame. */
void lm_appearances_reset(void);
/* Call it for each view, after lm_cull_begin. */
void lm_appearances_begin(const lm_view *view);

/* The point of a traveller that decides on which side of a portal it is. */
static inline lm_vec3 lm_appearance_anchor(lm_index root)
{
    const lm_body *body = lm_body_of(root);
    if (root == lm_player_index()) return body->frame.origin;
    if (body && body->character) return lm_walker_head(body);
    return lm_world.bounds[root].radius < 0 ? lm_world.matrices[root].origin
                                            : lm_world.bounds[root].center;
}

void lm_appearances_of_traveller(lm_index object, lm_show_mesh show);

/* Calls `show` for each appearance of whatever is in a slot. */
static inline void lm_appearances_of(lm_index object, lm_show_mesh show)
{
    if (!lm_is_shown(object) || !(lm_world.bounds[object].radius > 0)) return;
    if (lm_world.free_roots[object] == LM_NO_INDEX)
        show(object, &lm_world.matrices[object], &lm_world.bounds[object], NULL);
    else
        lm_appearances_of_traveller(object, show);
}

#endif
