/* Flat shapes on the screen. They do for portals what a stencil buffer would. */
#ifndef LM_SHAPE_H
#define LM_SHAPE_H

#include "window.h"

typedef enum {
    LM_SHAPE_DEPTH, /* overwrites depth, and leaves the colour */
    LM_SHAPE_PAINT, /* overwrites both */
    LM_SHAPE_SOLID  /* writes both, where it passes the depth test */
} lm_shape_mode;

typedef struct {
    lm_shape_mode mode;
    bool surround;           /* it is all of the window's box but the window, at one depth */
    bool clears_far;         /* its clearing gets depth 1, and not 0 */
    const lm_window *window; /* NULL if it is only a clearing */
    lm_ramp depth;           /* from 0 at the near plane to 1; it may go beyond */
    uint32_t color;          /* 0xRRGGBBAA */
    /* A box within the window whose depth is cleared and not drawn, which a console does ten times
     * as fast. All zeros is none. */
    lm_rect clearing;
} lm_shape;

typedef struct {
    float x, y, depth;
} lm_corner;

static inline bool lm_shape_has_clearing(const lm_shape *shape)
{
    return shape->clearing.right > 0;
}

/* Calls `triangle` with each of the shape's triangles, but for its clearing. Their depths are from
 * 0 to 1. */
void lm_shape_triangulate(const lm_shape *shape, void (*triangle)(const lm_corner[3]));
/* Likewise for the clearing, if it has one. That is drawn last. */
void lm_shape_triangulate_clearing(const lm_shape *shape, void (*triangle)(const lm_corner[3]));

#endif
