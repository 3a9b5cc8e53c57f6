/* Room for a frame's views and their windows. There is always room for every portal that the camera
 * sees directly. Of those seen through others, the smallest that are not open give way. */
#ifndef LM_VIEW_POOL_H
#define LM_VIEW_POOL_H

#include "view.h"

typedef struct {
    lm_view *views; /* one that has given way has no area and no parent */
    lm_point *points;
    uint32_t count, capacity, point_count, point_capacity;
    uint32_t dropped;
    float largest_dropped; /* an area */
} lm_view_pool_state;

extern lm_view_pool_state lm_view_pool;

#define LM_EACH_VIEW(view)                                                                         \
    for (lm_view *view = lm_view_pool.views; view < lm_view_pool.views + lm_view_pool.count; view++)

const char *lm_view_pool_open(void);
/* Empties the pool, and returns the camera's own view, whose window is the screen. */
lm_view *lm_view_pool_reset(void);
/* Returns a closed view with a copy of `window`, or NULL if it has to give way. The points of other
 * windows may move. */
lm_view *lm_view_pool_add(lm_view *parent, const lm_window *window, float area);
/* Makes each view a child of its parent, once all are added. Returns how many gave way. */
uint32_t lm_view_pool_link(void);

#endif
