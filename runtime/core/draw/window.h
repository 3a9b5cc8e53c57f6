/* Convex polygons on the screen, in pixels from its top left corner. */
#ifndef LM_WINDOW_H
#define LM_WINDOW_H

#include "../base/vector.h"
#include "../scene/records.h"

#define LM_WINDOW_POINTS 72 /* the most that one may have */

typedef struct {
    float x, y;
} lm_point;

typedef struct {
    lm_point *points; /* clockwise */
    uint32_t count;
} lm_window;

/* Right and bottom are exclusive. */
typedef struct {
    int16_t left, top, right, bottom;
} lm_rect;

#define LM_WHOLE_SCREEN ((lm_rect){0, 0, LM_SCREEN_WIDTH, LM_SCREEN_HEIGHT})

/* A value that changes evenly across the screen, as the depth of a plane does. */
typedef struct {
    float per_x, per_y, base;
} lm_ramp;

static inline float lm_ramp_at(const lm_ramp *ramp, lm_point p)
{
    return ramp->per_x * p.x + ramp->per_y * p.y + ramp->base;
}

/* The ramp times `factor`, plus `more`. */
static inline lm_ramp lm_ramp_scale(const lm_ramp *ramp, float factor, float more)
{
    return (lm_ramp){ramp->per_x * factor, ramp->per_y * factor, ramp->base * factor + more};
}

/* `room` takes LM_WINDOW_POINTS points, as must every window that is to be clipped. */
lm_window lm_window_copy(const lm_window *window, lm_point *room);
/* Keeps the part where the ramp is not negative. False if nothing is left. */
bool lm_window_clip(lm_window *window, const lm_ramp *keep);
/* Cuts `window` down to where it overlaps `other`. False if it does not. */
bool lm_window_intersect(lm_window *window, const lm_window *other);
/* Moves each corner outward by `pixels` along both axes. */
void lm_window_grow(lm_window *window, float pixels);
float lm_window_area(const lm_window *window);
lm_point lm_window_middle(const lm_window *window);
lm_rect lm_window_bounds(const lm_window *window);

#endif
