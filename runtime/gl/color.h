#ifndef LM_GL_COLOR_H
#define LM_GL_COLOR_H

#include <stdint.h>

/* Red (0), green, blue or alpha (3) of 0xRRGGBBAA, from 0 to 1. */
static inline float lm_gl_channel(uint32_t color, int index)
{
    return (float)(color >> (24 - 8 * index) & 255) / 255;
}

#endif
