#include "material.h"

#include <SDL.h>
#include <SDL_opengl.h>
#include <math.h>

#include "../core/base/arena.h"
#include "combiner.h"
#include "texture.h"

/* What OpenGL gained after 1.1, which not every system's library exports. */
#define FUNCTIONS(X)                                                                               \
    X(ActiveTexture, PFNGLACTIVETEXTUREPROC)                                                       \
    X(AttachShader, PFNGLATTACHSHADERPROC)                                                         \
    X(CompileShader, PFNGLCOMPILESHADERPROC)                                                       \
    X(CreateProgram, PFNGLCREATEPROGRAMPROC)                                                       \
    X(CreateShader, PFNGLCREATESHADERPROC)                                                         \
    X(DeleteProgram, PFNGLDELETEPROGRAMPROC)                                                       \
    X(DeleteShader, PFNGLDELETESHADERPROC)                                                         \
    X(GetProgramiv, PFNGLGETPROGRAMIVPROC)                                                         \
    X(GetUniformLocation, PFNGLGETUNIFORMLOCATIONPROC)                                             \
    X(LinkProgram, PFNGLLINKPROGRAMPROC)                                                           \
    X(ShaderSource, PFNGLSHADERSOURCEPROC)                                                         \
    X(Uniform1f, PFNGLUNIFORM1FPROC)                                                               \
    X(Uniform1i, PFNGLUNIFORM1IPROC)                                                               \
    X(Uniform4fv, PFNGLUNIFORM4FVPROC)                                                             \
    X(UniformMatrix4fv, PFNGLUNIFORMMATRIX4FVPROC)                                                 \
    X(UseProgram, PFNGLUSEPROGRAMPROC)

#define DECLARE(name, type) type name;
static struct {
    FUNCTIONS(DECLARE)
} gl;

static lm_material_set materials;
static GLuint *programs; /* one for each material, shared where they can be */
static GLuint *textures;

static bool load_functions(void)
{
#define LOAD(name, type)                                                                           \
    if (!(*(void **)&gl.name = SDL_GL_GetProcAddress("gl" #name))) return false;
    FUNCTIONS(LOAD)
    return true;
}

/* Returns 0 if the driver refuses the shader. */
static GLuint build_program(const lm_material_record *material)
{
    const char *source = lm_combiner_source(material);
    GLuint program = gl.CreateProgram(), shader = gl.CreateShader(GL_FRAGMENT_SHADER);
    GLint linked;
    gl.ShaderSource(shader, 1, &source, NULL);
    gl.CompileShader(shader);
    gl.AttachShader(program, shader);
    gl.DeleteShader(shader);
    gl.LinkProgram(program);
    gl.GetProgramiv(program, GL_LINK_STATUS, &linked);
    if (!linked) gl.DeleteProgram(program);
    return linked ? program : 0;
}

static uint32_t first_with_same_shader(uint32_t index)
{
    uint32_t first = 0;
    while (!lm_combiner_equal(&materials.records[first], &materials.records[index])) first++;
    return first;
}

static GLuint upload(const lm_texture_record *texture)
{
    static uint32_t colors[LM_MAX_TEXELS];
    GLuint name;
    lm_texture_decode(&materials, texture, colors);
    glGenTextures(1, &name);
    glBindTexture(GL_TEXTURE_2D, name);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, (GLsizei)texture->width, (GLsizei)texture->height, 0,
                 GL_RGBA, GL_UNSIGNED_INT_8_8_8_8, colors);
    return name;
}

const char *lm_gl_materials_open(const lm_material_set *set)
{
    if (!load_functions()) return "The graphics driver lacks OpenGL 2.1.";
    if (!LM_TAKE(programs, set->count) || !LM_TAKE(textures, set->texture_count))
        return LM_OUT_OF_MEMORY;
    materials = *set;
    for (uint32_t i = 0; i < materials.texture_count; i++)
        textures[i] = upload(&materials.textures[i]);
    for (uint32_t i = 0; i < materials.count; i++) {
        uint32_t first = first_with_same_shader(i);
        programs[i] = first < i ? programs[first] : build_program(&materials.records[i]);
        if (!programs[i]) return "The graphics driver could not compile a material's shader.";
    }
    return NULL;
}

void lm_gl_materials_close(void)
{
    for (uint32_t i = 0; i < materials.count; i++)
        if (first_with_same_shader(i) == i) gl.DeleteProgram(programs[i]);
    if (materials.texture_count) glDeleteTextures((GLsizei)materials.texture_count, textures);
    materials = (lm_material_set){0};
}

static void set_color(GLuint program, const char *name, uint32_t color)
{
    float channels[4];
    for (int i = 0; i < 4; i++) channels[i] = (float)(color >> (24 - 8 * i) & 255) / 255;
    gl.Uniform4fv(gl.GetUniformLocation(program, name), 1, channels);
}

static void set_tile(GLuint program, int unit, const lm_tile_record *tile)
{
    if (tile->texture == LM_NONE) return;
    const lm_texture_record *texture = &materials.textures[tile->texture];
    const float columns[4][4] = {
        {(float)texture->width, (float)texture->height, tile->mirror[0] != 0, tile->mirror[1] != 0},
        {ldexpf(1, -tile->shift[0]), ldexpf(1, -tile->shift[1]), tile->offset[0], tile->offset[1]},
        {(float)tile->clamp[0], (float)tile->clamp[1]},
    };
    gl.UniformMatrix4fv(gl.GetUniformLocation(program, unit ? "tiles[1]" : "tiles[0]"), 1, GL_FALSE,
                        (const float *)columns);
    gl.Uniform1i(gl.GetUniformLocation(program, unit ? "image1" : "image0"), unit);
    gl.ActiveTexture(GL_TEXTURE0 + (GLenum)unit);
    glBindTexture(GL_TEXTURE_2D, textures[tile->texture]);
}

static void set_blending(uint32_t flags)
{
    (flags & LM_MATERIAL_BLEND ? glEnable : glDisable)(GL_BLEND);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    glDepthMask(!(flags & LM_MATERIAL_BLEND));
    (flags & LM_MATERIAL_DECAL ? glEnable : glDisable)(GL_POLYGON_OFFSET_FILL);
    glPolygonOffset(-1, -4);
}

void lm_gl_material_apply(uint32_t index, uint32_t fog_color)
{
    const lm_material_record *material = &materials.records[index];
    GLuint program = programs[index];
    gl.UseProgram(program);
    set_color(program, "primitive", material->primitive);
    set_color(program, "environment", material->environment);
    set_color(program, "fog", fog_color);
    gl.Uniform1f(gl.GetUniformLocation(program, "fraction"), (float)material->fraction / 255);
    gl.Uniform1f(gl.GetUniformLocation(program, "threshold"),
                 ((float)material->alpha_threshold - 0.5f) / 255);
    set_tile(program, 1, &material->tiles[1]);
    set_tile(program, 0, &material->tiles[0]);
    set_blending(material->flags);
}

void lm_gl_material_none(void)
{
    gl.UseProgram(0);
    set_blending(0);
}
