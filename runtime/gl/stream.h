/* Triangles on their way to OpenGL. They are gathered, since in WebGL each call is dear. */
#ifndef LM_GL_STREAM_H
#define LM_GL_STREAM_H

#include "api.h"

typedef struct {
    float position[4]; /* in clip space */
    float color[4], texel[2];
} lm_gl_vertex;

/* Links a fragment shader, which may read the varyings `shade` and `coordinates`, to the stream.
 * Returns 0 if the driver refuses it. */
GLuint lm_gl_stream_program(const char *fragment_source);

/* Between these two, OpenGL's array buffer and vertex attributes are the stream's. */
void lm_gl_stream_begin(GLuint buffer);
void lm_gl_stream_end(void);

void lm_gl_stream_add(const lm_gl_vertex *vertex);
/* Draws what has been added. Call it before any change of state. */
void lm_gl_stream_flush(void);

#endif
