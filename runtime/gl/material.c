#include "material.h"

#include <math.h>

#include "../core/base/arena.h"
#include "color.h"
#include "combiner.h"
#include "stream.h"
#include "texture.h"

#define REFUSED "The graphics driver could not compile a material's shader."

typedef struct {
    GLuint name;
    int constants; /* the location of that uniform */
} program;

static lm_material_set materials;
static program *programs; /* one for each material, shared where they can be */
static GLuint *textures, plain_program, sprite_program;

/* Its name is 0 if the driver refuses the shader. */
static program build_program(const lm_material_record *material)
{
    GLuint name = lm_gl_stream_program(lm_combiner_source(material));
    if (!name) return (program){0, 0};
    lm_gl.UseProgram(name);
    lm_gl.Uniform1i(lm_gl.GetUniformLocation(name, "image1"), 1);
    return (program){name, lm_gl.GetUniformLocation(name, "constants")};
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
    static uint8_t bytes[4 * LM_MAX_TEXELS];
    lm_texture_decode(&materials, texture, colors);
    for (uint32_t i = 0; i < 4 * texture->width * texture->height; i++)
        bytes[i] = (uint8_t)(colors[i / 4] >> (24 - i % 4 * 8));
    GLuint name;
    lm_gl.GenTextures(1, &name);
    lm_gl.BindTexture(GL_TEXTURE_2D, name);
    /* The shader filters and wraps. ES 2 takes a texture of any size only with these settings. */
    lm_gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    lm_gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    lm_gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    lm_gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    lm_gl.TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, (int)texture->width, (int)texture->height, 0,
                     GL_RGBA, GL_UNSIGNED_BYTE, bytes);
    return name;
}

const char *lm_gl_materials_open(const lm_material_set *set)
{
    if (!LM_TAKE(programs, set->count) || !LM_TAKE(textures, set->texture_count))
        return LM_OUT_OF_MEMORY;
    materials = *set;
    for (uint32_t i = 0; i < materials.texture_count; i++)
        textures[i] = upload(&materials.textures[i]);
    for (uint32_t i = 0; i < materials.count; i++) {
        uint32_t first = first_with_same_shader(i);
        programs[i] = first < i ? programs[first] : build_program(&materials.records[i]);
        if (!programs[i].name) return REFUSED;
    }
    plain_program = lm_gl_stream_program("void main() { gl_FragColor = shade; }\n");
    sprite_program = lm_gl_stream_program(
        "uniform sampler2D image0;\n"
        "void main() { gl_FragColor = shade * texture2D(image0, coordinates); }\n");
    return plain_program && sprite_program ? NULL : REFUSED;
}

void lm_gl_materials_close(void)
{
    for (uint32_t i = 0; i < materials.count; i++)
        if (first_with_same_shader(i) == i) lm_gl.DeleteProgram(programs[i].name);
    lm_gl.DeleteProgram(plain_program);
    lm_gl.DeleteProgram(sprite_program);
    lm_gl.DeleteTextures((int)materials.texture_count, textures);
    materials = (lm_material_set){0};
    plain_program = sprite_program = 0;
}

static lm_combiner_tile bind_tile(GLuint unit, const lm_tile_record *tile)
{
    const lm_texture_record *texture = &materials.textures[tile->texture];
    lm_gl.ActiveTexture(GL_TEXTURE0 + unit);
    lm_gl.BindTexture(GL_TEXTURE_2D, textures[tile->texture]);
    return (lm_combiner_tile){
        .size = {(float)texture->width, (float)texture->height},
        .mirror = {tile->mirror[0] != 0, tile->mirror[1] != 0},
        .scale = {ldexpf(1, -tile->shift[0]), ldexpf(1, -tile->shift[1])},
        .offset = {tile->offset[0], tile->offset[1]},
        .clamp = {(float)tile->clamp[0], (float)tile->clamp[1]},
    };
}

static void set_blending(uint32_t flags)
{
    (flags & LM_MATERIAL_BLEND ? lm_gl.Enable : lm_gl.Disable)(GL_BLEND);
    lm_gl.BlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    lm_gl.DepthMask(!(flags & LM_MATERIAL_BLEND));
    (flags & LM_MATERIAL_DECAL ? lm_gl.Enable : lm_gl.Disable)(GL_POLYGON_OFFSET_FILL);
    lm_gl.PolygonOffset(-1, -4);
}

void lm_gl_material_apply(uint32_t index, const lm_material_record *material, uint32_t fog_color)
{
    lm_combiner_constants constants = {
        .fraction = (float)material->fraction / 255,
        .threshold = ((float)material->alpha_threshold - 0.5f) / 255,
    };
    for (int i = 0; i < 4; i++) {
        constants.primitive[i] = lm_gl_channel(material->primitive, i);
        constants.environment[i] = lm_gl_channel(material->environment, i);
        constants.fog[i] = lm_gl_channel(fog_color, i);
    }
    for (GLuint unit = 2; unit-- > 0;) /* so that the first unit is left active */
        if (material->tiles[unit].texture != LM_NONE)
            constants.tiles[unit] = bind_tile(unit, &material->tiles[unit]);
    lm_gl.UseProgram(programs[index].name);
    lm_gl.Uniform4fv(programs[index].constants, sizeof constants / sizeof(float[4]),
                     (const float *)&constants);
    set_blending(material->flags);
}

void lm_gl_material_sprite(uint32_t texture)
{
    lm_gl.UseProgram(texture == LM_NONE ? plain_program : sprite_program);
    if (texture != LM_NONE) lm_gl.BindTexture(GL_TEXTURE_2D, textures[texture]);
    set_blending(LM_MATERIAL_BLEND);
}

void lm_gl_material_none(void)
{
    lm_gl.UseProgram(plain_program);
    set_blending(0);
}
