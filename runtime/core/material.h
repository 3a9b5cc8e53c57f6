/* A scene's materials and their textures. */
#ifndef LM_MATERIAL_H
#define LM_MATERIAL_H

#include "format_material.h"
#include "none.h"

typedef struct {
    const lm_material_record *materials;
    const lm_texture_record *textures;
    const uint8_t *texels;
    uint32_t material_count, texture_count, texel_size;
} lm_material_set;

/* Returns NULL, or names what is wrong, as in "a texture". */
const char *lm_material_check(const lm_material_set *set);

#endif
