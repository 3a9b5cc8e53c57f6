/* Carries out a plan with OpenGL ES 2, using nothing that the console lacks. The desktop and the
 * web share it. All of it needs a current context, and `lm_gl`. */
#ifndef LM_GL_RENDER_H
#define LM_GL_RENDER_H

#include "../core/draw/plan.h"

/* Gets ready to draw the loaded level. Returns NULL, or a sentence that says what is wrong. Close
 * it afterwards either way. */
const char *lm_gl_open(void);
void lm_gl_close(void);

/* Each of the console's pixels is `zoom` pixels wide, from `left` and `bottom` in the window. No
 * program or buffer stays bound, so a game may go on to draw with OpenGL itself. */
void lm_gl_render(const lm_plan *plan, int left, int bottom, int zoom);

/* Reads a row, counted from the top, of a picture that was drawn at 0, 0 with a zoom of 1. */
void lm_gl_read_row(int y, uint8_t rgb[LM_SCREEN_WIDTH][3]);

#endif
