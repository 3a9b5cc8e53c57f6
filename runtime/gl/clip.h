/* Clips triangles to the view, and puts their corners on a grid of 1/16 of a pixel.
 *
 * OpenGL would do both, but drivers differ: some have only that much precision and others more, and
 * Chromium's software renderer gives the wrong depth to a triangle with a corner level with the
 * eye. Done here, it leaves every driver the same triangles to fill. */
#ifndef LM_GL_CLIP_H
#define LM_GL_CLIP_H

#include "stream.h"

/* The triangles that follow have their depth brought nearer by so many of the console's steps. */
void lm_gl_clip_lift(int steps);
/* Adds to the stream as much of a triangle as is in view. */
void lm_gl_clip_triangle(const lm_gl_vertex *a, const lm_gl_vertex *b, const lm_gl_vertex *c);

#endif
