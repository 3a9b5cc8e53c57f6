/* The material and texture records of scene.l64, which docs/format-materials.md specifies. */
#ifndef LM_FORMAT_MATERIAL_H
#define LM_FORMAT_MATERIAL_H

#include <assert.h>
#include <stdint.h>

enum lm_material_flag {
    LM_MATERIAL_LIT = 1 << 0,
    LM_MATERIAL_CULL_BACK = 1 << 1,
    LM_MATERIAL_CULL_FRONT = 1 << 2,
    LM_MATERIAL_TWO_CYCLES = 1 << 3,
    LM_MATERIAL_NEAREST = 1 << 4,
    LM_MATERIAL_CLIP = 1 << 5,  /* pixels below alpha_threshold are not drawn */
    LM_MATERIAL_BLEND = 1 << 6, /* drawn last, far to near, without writing depth */
    LM_MATERIAL_FOG = 1 << 7,   /* the shade's alpha is the share that fog leaves visible */
    LM_MATERIAL_DECAL = 1 << 8, /* lies on another surface, and wins the depth test against it */
    LM_MATERIAL_SPHERE_MAP = 1 << 9, /* coordinates follow the normal as the camera sees it */
};

/* The coordinates of a sphere map run from zero to this. */
#define LM_SPHERE_MAP_SPAN 64

enum lm_texture_format {
    LM_TEXTURE_I4,
    LM_TEXTURE_I8,
    LM_TEXTURE_IA4,
    LM_TEXTURE_IA8,
    LM_TEXTURE_IA16,
    LM_TEXTURE_CI4,
    LM_TEXTURE_CI8,
    LM_TEXTURE_RGBA16,
    LM_TEXTURE_RGBA32,
    LM_TEXTURE_FORMATS
};

/* A vertex's coordinate c falls on texel c / 2^shift - offset. Texel n has its centre at n, or with
 * LM_MATERIAL_NEAREST its corner. */
typedef struct {
    uint32_t texture;   /* or LM_NONE */
    uint32_t mirror[2]; /* whether every second repeat is flipped */
    uint32_t clamp[2];  /* how many texels there are before the last one stretches; 0 is endless */
    int32_t shift[2];
    float offset[2];
} lm_tile_record;

typedef struct {
    uint32_t flags;
    /* (A - B) * C + D for each cycle: one byte an input, A the highest, numbered as the RDP numbers
     * them, except that TEXEL0 and TEXEL1 mean tiles 0 and 1 in both cycles. */
    uint32_t color[2], alpha[2];
    uint32_t primitive, environment; /* 0xRRGGBBAA */
    uint32_t alpha_threshold;        /* 0 to 255 */
    uint32_t fraction;               /* the input PRIM_LOD_FRAC, 0 to 255 */
    lm_tile_record tiles[2];
} lm_material_record;

/* `texels` and `palette` are offsets into the texel section, and multiples of 8. Rows run from the
 * top and are padded to 8 bytes. The palette is `colors` RGBA16 values. */
typedef struct {
    uint32_t format, width, height, texels, palette, colors;
} lm_texture_record;

static_assert(sizeof(lm_material_record) == 108, "stored layout");
static_assert(sizeof(lm_texture_record) == 24, "stored layout");

#endif
