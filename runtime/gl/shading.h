/* The RSP's work on vertices: projection, lighting and fog. */
#ifndef LM_GL_SHADING_H
#define LM_GL_SHADING_H

#include "../core/draw/plan.h"
#include "stream.h"

/* Fills `cache` with the vertices that a draw loads. */
void lm_gl_shade(const lm_lens *lens, const lm_draw *draw, lm_gl_vertex cache[LM_CACHE_VERTICES]);

#endif
