/* A scene's materials and their textures. */
#ifndef LM_MATERIAL_H
#define LM_MATERIAL_H

#include <stdbool.h>

#include "../base/none.h"
#include "records.h"

typedef struct {
    const lm_material_record *records;
    const lm_texture_record *textures;
    const uint8_t *texels;
    uint32_t count, texture_count, texel_size;
} lm_material_set;

/* Checks what the RDP requires. Returns NULL, or names what is wrong, as in "a texture". */
const char *lm_material_check(const lm_material_set *set);

/* How many faces the material lies just in front of, from 0 to 3. */
static inline uint32_t lm_material_layer(const lm_material_record *material)
{
    return material->flags / LM_MATERIAL_LAYER_1 % 4;
}

uint32_t lm_texture_bits(const lm_texture_record *texture);

/* Bytes from one row of texels to the next, in the file and in texture memory. */
uint32_t lm_texture_stride(const lm_texture_record *texture);
uint32_t lm_texture_memory_stride(const lm_texture_record *texture);

static inline bool lm_texture_has_palette(const lm_texture_record *texture)
{
    return texture->format == LM_TEXTURE_CI4 || texture->format == LM_TEXTURE_CI8;
}

/* Input A (0), B, C or D (3) of one of a material's formulas. */
static inline uint32_t lm_material_input(uint32_t formula, int slot)
{
    return formula >> (24 - 8 * slot) & 0xFF;
}

#endif
