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
    bool surround; /* it is all of the window's box but the window, at one depth */
    const lm_window *window;
    lm_ramp depth;  /* from 0 at the near plane to 1; it may go beyond */
    uint32_t color; /* 0xRRGGBBAA */
} lm_shape;

typedef struct {
    float x, y, depth;
} lm_corner;

/* Calls `triangle` with each of the shape's triangles. Their depths are from 0 to 1. */
void lm_shape_triangulate(const lm_shape *shape, void (*triangle)(const lm_corner[3]));

#endif
