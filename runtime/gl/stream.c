#include "stream.h"

enum { CAPACITY = 3 * 1024, ATTRIBUTE_COUNT = 3 };

static const struct {
    const char *name;
    int size;
    size_t offset;
} ATTRIBUTES[ATTRIBUTE_COUNT] = {
    {"position", 4, offsetof(lm_gl_vertex, position)},
    {"color", 4, offsetof(lm_gl_vertex, color)},
    {"texel", 2, offsetof(lm_gl_vertex, texel)},
};

/* With no #version, this is both GLSL 1.10 and GLSL ES 1.00. */
static const char VERTEX_SOURCE[] = "attribute vec4 position, color;\n"
                                    "attribute vec2 texel;\n"
                                    "varying vec4 shade;\n"
                                    "varying vec2 coordinates;\n"
                                    "void main() {\n"
                                    "    gl_Position = position;\n"
                                    "    shade = color;\n"
                                    "    coordinates = texel;\n"
                                    "}\n";
static const char FRAGMENT_HEAD[] = "#ifdef GL_ES\n"
                                    "precision highp float;\n"
                                    "#endif\n"
                                    "varying vec4 shade;\n"
                                    "varying vec2 coordinates;\n";

static lm_gl_vertex vertices[CAPACITY];
static int count;

static void attach(GLuint program, GLenum type, const char *head, const char *body)
{
    GLuint shader = lm_gl.CreateShader(type);
    lm_gl.ShaderSource(shader, 2, (const char *[]){head, body}, NULL);
    lm_gl.CompileShader(shader);
    lm_gl.AttachShader(program, shader);
    lm_gl.DeleteShader(shader);
}

GLuint lm_gl_stream_program(const char *fragment_source)
{
    GLuint program = lm_gl.CreateProgram();
    attach(program, GL_VERTEX_SHADER, "", VERTEX_SOURCE);
    attach(program, GL_FRAGMENT_SHADER, FRAGMENT_HEAD, fragment_source);
    for (GLuint i = 0; i < ATTRIBUTE_COUNT; i++)
        lm_gl.BindAttribLocation(program, i, ATTRIBUTES[i].name);
    lm_gl.LinkProgram(program);
    int linked;
    lm_gl.GetProgramiv(program, GL_LINK_STATUS, &linked);
    if (!linked) lm_gl.DeleteProgram(program);
    return linked ? program : 0;
}

void lm_gl_stream_begin(GLuint buffer)
{
    lm_gl.BindBuffer(GL_ARRAY_BUFFER, buffer);
    for (GLuint i = 0; i < ATTRIBUTE_COUNT; i++) {
        lm_gl.EnableVertexAttribArray(i);
        lm_gl.VertexAttribPointer(i, ATTRIBUTES[i].size, GL_FLOAT, 0, sizeof *vertices,
                                  (const void *)ATTRIBUTES[i].offset);
    }
}

void lm_gl_stream_end(void)
{
    lm_gl_stream_flush();
    for (GLuint i = 0; i < ATTRIBUTE_COUNT; i++) lm_gl.DisableVertexAttribArray(i);
    lm_gl.BindBuffer(GL_ARRAY_BUFFER, 0);
}

void lm_gl_stream_add(const lm_gl_vertex *vertex)
{
    vertices[count++] = *vertex;
    if (count == CAPACITY) lm_gl_stream_flush();
}

void lm_gl_stream_flush(void)
{
    if (count == 0) return;
    lm_gl.BufferData(GL_ARRAY_BUFFER, count * (ptrdiff_t)sizeof *vertices, vertices,
                     GL_STREAM_DRAW);
    lm_gl.DrawArrays(GL_TRIANGLES, 0, count);
    count = 0;
}
