#include "combiner.h"

#include <stdio.h>
#include <string.h>

enum {
    SHADER_FLAGS = LM_MATERIAL_TWO_CYCLES | LM_MATERIAL_NEAREST | LM_MATERIAL_CLIP | LM_MATERIAL_FOG
};

/* The RDP filters between the three nearest texels, not four. Its sums have nine bits, so one that
 * passes 1.5 counts as negative. */
static const char TEMPLATE[] =
    "const bool nearest = bool(%u), clip = bool(%u), foggy = bool(%u);\n"
    "uniform sampler2D image0, image1;\n"
    "uniform vec4 constants[10];\n"
    "vec4 texel(sampler2D image, vec4 tile, vec2 at) {\n"
    "    vec2 size = tile.xy, within = fract((at + 0.5) / size);\n"
    "    vec2 flipped = tile.zw * mod(floor((at + 0.5) / size), 2.0);\n"
    "    return texture2D(image, mix(within, 1.0 - within, flipped));\n"
    "}\n"
    "vec4 filtered(sampler2D image, vec4 tile, vec4 mapping, vec2 limit) {\n"
    "    vec2 at = coordinates * mapping.xy - mapping.zw;\n"
    "    at = mix(at, clamp(at, vec2(0.0), max(limit - 1.0, 0.0)), sign(limit));\n"
    "    vec2 corner = floor(at), part = at - corner;\n"
    "    if (nearest) return texel(image, tile, corner);\n"
    "    float far = step(1.0, part.x + part.y);\n"
    "    part = mix(part, 1.0 - part.yx, far);\n"
    "    return texel(image, tile, corner + far) * (1.0 - part.x - part.y) +\n"
    "           texel(image, tile, corner + vec2(1.0, 0.0)) * part.x +\n"
    "           texel(image, tile, corner + vec2(0.0, 1.0)) * part.y;\n"
    "}\n"
    "void main() {\n"
    "    vec4 primitive = constants[0], environment = constants[1], fog = constants[2];\n"
    "    float fraction = constants[3].x, threshold = constants[3].y;\n"
    "    vec4 texel0 = vec4(0.0), texel1 = vec4(0.0), combined = vec4(0.0);\n"
    "    %s\n"
    "    %s\n"
    "    float noise = fract(sin(dot(gl_FragCoord.xy, vec2(17.31, 61.97))) * 5813.7);\n"
    "    %s\n"
    "    float first_alpha = combined.a;\n"
    "    %s\n"
    "    if (clip && first_alpha < threshold) discard;\n"
    "    combined = clamp(mod(combined + 0.5, 2.0) - 0.5, 0.0, 1.0);\n"
    "    if (foggy) combined.rgb = mix(fog.rgb, combined.rgb, shade.a);\n"
    "    gl_FragColor = combined;\n"
    "}\n";

/* A tile with no texture is not sampled, since WebGL objects to an empty unit. */
static const char *const SAMPLES[2] = {
    "texel0 = filtered(image0, constants[4], constants[5], constants[6].xy);",
    "texel1 = filtered(image1, constants[7], constants[8], constants[9].xy);",
};

#define COMMON "combined", "texel0", "texel1", "primitive", "shade", "environment"

/* What each number means in each slot. Any other is zero. */
static const char *const COLOR_INPUTS[4][32] = {
    {COMMON, "1.0", "noise"},
    {COMMON},
    {COMMON, NULL, "combined.a", "texel0.a", "texel1.a", "primitive.a", "shade.a", "environment.a",
     NULL, "fraction"},
    {COMMON, "1.0"},
};
static const char *const ALPHA_INPUTS[4][32] = {
    {COMMON, "1.0"},
    {COMMON, "1.0"},
    {NULL, "texel0", "texel1", "primitive", "shade", "environment", "fraction"},
    {COMMON, "1.0"},
};

enum { FORMULA_SIZE = 128, CYCLE_SIZE = 3 * FORMULA_SIZE };

static void write_formula(char *text, uint32_t formula, const char *const inputs[4][32])
{
    const char *names[4];
    for (int slot = 0; slot < 4; slot++) {
        const char *name = inputs[slot][lm_material_input(formula, slot)];
        names[slot] = name ? name : "0.0";
    }
    snprintf(text, FORMULA_SIZE, "vec4((%s - %s) * %s + %s)", names[0], names[1], names[2],
             names[3]);
}

static void write_cycle(char *text, const lm_material_record *material, int cycle)
{
    char color[FORMULA_SIZE], alpha[FORMULA_SIZE];
    write_formula(color, material->color[cycle], COLOR_INPUTS);
    write_formula(alpha, material->alpha[cycle], ALPHA_INPUTS);
    snprintf(text, CYCLE_SIZE, "combined = vec4(%s.rgb, %s.a);", color, alpha);
}

static bool is_textured(const lm_material_record *material, int tile)
{
    return material->tiles[tile].texture != LM_NONE;
}

const char *lm_combiner_source(const lm_material_record *material)
{
    static char source[sizeof TEMPLATE + 4 * CYCLE_SIZE];
    char first[CYCLE_SIZE], second[CYCLE_SIZE] = "";
    unsigned flags = material->flags;
    write_cycle(first, material, 0);
    if (flags & LM_MATERIAL_TWO_CYCLES) write_cycle(second, material, 1);
    snprintf(source, sizeof source, TEMPLATE, flags & LM_MATERIAL_NEAREST, flags & LM_MATERIAL_CLIP,
             flags & LM_MATERIAL_FOG, is_textured(material, 0) ? SAMPLES[0] : "",
             is_textured(material, 1) ? SAMPLES[1] : "", first, second);
    return source;
}

bool lm_combiner_equal(const lm_material_record *a, const lm_material_record *b)
{
    return ((a->flags ^ b->flags) & SHADER_FLAGS) == 0 && is_textured(a, 0) == is_textured(b, 0) &&
           is_textured(a, 1) == is_textured(b, 1) &&
           memcmp(a->color, b->color, sizeof a->color) == 0 &&
           memcmp(a->alpha, b->alpha, sizeof a->alpha) == 0;
}
