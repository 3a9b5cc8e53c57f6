/* The part of the screen in which a view sees into a leaf. Three bounds hold at once: tiles, which
 * take any shape; a rectangle, which is finer; and past a sliver, the lines along its long edges.
 * Tiles alone would let sight run from one crack to the next, wherever both are on the same tile.
 */
#ifndef LM_GLIMPSE_H
#define LM_GLIMPSE_H

#include "../base/matrix.h"
#include "tiles.h"

#define LM_NO_GLIMPSE UINT16_MAX

typedef struct {
    lm_tiles tiles;
    lm_screen_box box;
    lm_vec3 edges[2]; /* x a + y b + c is not negative between them, past a sliver */
    uint16_t leaf;
    uint16_t next; /* of the same leaf, or LM_NO_GLIMPSE */
    bool is_sliver;
    bool is_ragged; /* its tiles leave out much that its other bounds let in */
    bool is_whole;  /* the view starts in the leaf, so that its walls hide none of it */
} lm_glimpse;

/* How a view sees some space, such as the world's. */
typedef struct {
    lm_plane x, y,
        w; /* a point's heights in front of them put it at x / w and y / w on the screen */
} lm_aspect;

void lm_aspect_set(lm_aspect *aspect, const lm_matrix *to_view, bool orthographic);

/* These set all but the leaf and the next. */
void lm_glimpse_of_window(const lm_window *window, lm_glimpse *result);
/* What is left of a glimpse past a convex polygon on the screen. False if nothing is. */
bool lm_glimpse_through(const lm_glimpse *glimpse, const lm_point *corners, uint32_t count,
                        lm_glimpse *result);
/* Keeps a glimpse between the edges from corner 0 to 1 and from 2 to 3 of a quadrilateral, whose
 * corners are x, y and w. */
void lm_glimpse_narrow(lm_glimpse *glimpse, const lm_vec3 corners[4]);

/* Whether both are past the same sliver, or neither is past any. */
bool lm_glimpses_match(const lm_glimpse *a, const lm_glimpse *b);
/* Widens a glimpse to hold another. */
void lm_glimpse_add(lm_glimpse *glimpse, const lm_glimpse *other);

/* Four planes in that space, which face in round it. Their normals are of any length. */
void lm_glimpse_sides(const lm_glimpse *glimpse, const lm_aspect *aspect, lm_plane sides[4]);

#endif
