/* Carries out a plan with OpenGL, using nothing that the console lacks. */
#ifndef LM_DESKTOP_RENDER_H
#define LM_DESKTOP_RENDER_H

#include "../core/draw/plan.h"

/* Each of the console's pixels is `zoom` pixels wide, from `left` and `bottom` in the window. */
void lm_gl_render(const lm_plan *plan, int left, int bottom, int zoom);

#endif
