/* The part of OpenGL ES 2 that the renderer uses. OpenGL 2.1 and WebGL 1 have all of it too. It is
 * declared here, since no header is common to them, and Windows exports only OpenGL 1.1. */
#ifndef LM_GL_API_H
#define LM_GL_API_H

#include <stddef.h>

#ifdef _WIN32
#define LM_GL_CALL __stdcall
#else
#define LM_GL_CALL
#endif

typedef unsigned GLenum, GLuint;
typedef unsigned char GLboolean;

enum {
    GL_TRIANGLES = 0x0004,
    GL_DEPTH_BUFFER_BIT = 0x0100,
    GL_LESS = 0x0201,
    GL_ALWAYS = 0x0207,
    GL_SRC_ALPHA = 0x0302,
    GL_ONE_MINUS_SRC_ALPHA = 0x0303,
    GL_FRONT = 0x0404,
    GL_BACK = 0x0405,
    GL_CULL_FACE = 0x0B44,
    GL_DEPTH_TEST = 0x0B71,
    GL_BLEND = 0x0BE2,
    GL_SCISSOR_TEST = 0x0C11,
    GL_TEXTURE_2D = 0x0DE1,
    GL_UNSIGNED_BYTE = 0x1401,
    GL_FLOAT = 0x1406,
    GL_RGBA = 0x1908,
    GL_NEAREST = 0x2600,
    GL_TEXTURE_MAG_FILTER = 0x2800,
    GL_TEXTURE_MIN_FILTER = 0x2801,
    GL_TEXTURE_WRAP_S = 0x2802,
    GL_TEXTURE_WRAP_T = 0x2803,
    GL_COLOR_BUFFER_BIT = 0x4000,
    GL_POLYGON_OFFSET_FILL = 0x8037,
    GL_CLAMP_TO_EDGE = 0x812F,
    GL_TEXTURE0 = 0x84C0,
    GL_ARRAY_BUFFER = 0x8892,
    GL_STREAM_DRAW = 0x88E0,
    GL_FRAGMENT_SHADER = 0x8B30,
    GL_VERTEX_SHADER = 0x8B31,
    GL_LINK_STATUS = 0x8B82,
};

/* Each function's result, its name less "gl", and its parameters. One that takes a pointer or an
 * object's name also needs a line in web/page/webgl.js. */
#define LM_GL_FUNCTIONS(X)                                                                         \
    X(void, ActiveTexture, GLenum)                                                                 \
    X(void, AttachShader, GLuint, GLuint)                                                          \
    X(void, BindAttribLocation, GLuint, GLuint, const char *)                                      \
    X(void, BindBuffer, GLenum, GLuint)                                                            \
    X(void, BindTexture, GLenum, GLuint)                                                           \
    X(void, BlendFunc, GLenum, GLenum)                                                             \
    X(void, BufferData, GLenum, ptrdiff_t, const void *, GLenum)                                   \
    X(void, Clear, GLenum)                                                                         \
    X(void, ClearColor, float, float, float, float)                                                \
    X(void, ColorMask, GLboolean, GLboolean, GLboolean, GLboolean)                                 \
    X(void, CompileShader, GLuint)                                                                 \
    X(GLuint, CreateProgram, void)                                                                 \
    X(GLuint, CreateShader, GLenum)                                                                \
    X(void, CullFace, GLenum)                                                                      \
    X(void, DeleteBuffers, int, const GLuint *)                                                    \
    X(void, DeleteProgram, GLuint)                                                                 \
    X(void, DeleteShader, GLuint)                                                                  \
    X(void, DeleteTextures, int, const GLuint *)                                                   \
    X(void, DepthFunc, GLenum)                                                                     \
    X(void, DepthMask, GLboolean)                                                                  \
    X(void, Disable, GLenum)                                                                       \
    X(void, DisableVertexAttribArray, GLuint)                                                      \
    X(void, DrawArrays, GLenum, int, int)                                                          \
    X(void, Enable, GLenum)                                                                        \
    X(void, EnableVertexAttribArray, GLuint)                                                       \
    X(void, GenBuffers, int, GLuint *)                                                             \
    X(void, GenTextures, int, GLuint *)                                                            \
    X(void, GetProgramiv, GLuint, GLenum, int *)                                                   \
    X(int, GetUniformLocation, GLuint, const char *)                                               \
    X(void, LinkProgram, GLuint)                                                                   \
    X(void, PolygonOffset, float, float)                                                           \
    X(void, ReadPixels, int, int, int, int, GLenum, GLenum, void *)                                \
    X(void, Scissor, int, int, int, int)                                                           \
    X(void, ShaderSource, GLuint, int, const char *const *, const int *)                           \
    X(void, TexImage2D, GLenum, int, int, int, int, int, GLenum, GLenum, const void *)             \
    X(void, TexParameteri, GLenum, GLenum, int)                                                    \
    X(void, Uniform1i, int, int)                                                                   \
    X(void, Uniform4fv, int, int, const float *)                                                   \
    X(void, UseProgram, GLuint)                                                                    \
    X(void, VertexAttribPointer, GLuint, int, GLenum, GLboolean, int, const void *)                \
    X(void, Viewport, int, int, int, int)

#define LM_GL_POINTER(result, name, ...) result(LM_GL_CALL *name)(__VA_ARGS__);
typedef struct {
    LM_GL_FUNCTIONS(LM_GL_POINTER)
} lm_gl_functions;

/* The platform defines this, and fills it in before it calls the renderer. */
extern lm_gl_functions lm_gl;

#endif
