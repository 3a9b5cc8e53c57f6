#ifndef LM_GL_HUD_H
#define LM_GL_HUD_H

/* Draws the core's sprites over the frame, into an open stream. */
void lm_gl_hud_draw(void);

#endif
