/* Draws the plan's flat shapes with the RDP. */
#ifndef LM_N64_SHAPES_H
#define LM_N64_SHAPES_H

#include <libdragon.h>

#include "../core/draw/shape.h"

void lm_shapes_draw(const lm_shape *shape, const surface_t *depth);

#endif
