#include "materials.h"

#include "../world/changes.h"
#include "vertex.h"

#define PER_TEXEL 32.0f /* of a stored coordinate */

static float view_offset;
static lm_material_record changed;

void lm_materials_begin_view(float time_offset) { view_offset = time_offset; }

uint32_t lm_materials_variant(uint32_t material)
{
    return lm_changes_variant(material, view_offset);
}

const lm_material_record *lm_materials_record(uint32_t material)
{
    const lm_material_record *stored = &lm_scene.materials.records[material];
    if (!(stored->flags & LM_MATERIAL_CHANGES)) return stored;
    changed = lm_changes_material(material, view_offset);
    return &changed;
}

/* By how much a stored coordinate can move with no change of look, or 0. */
static float period_of(const lm_material_record *material, int axis)
{
    float period = 0;
    for (const lm_tile_record *t = material->tiles; t < material->tiles + 2; t++) {
        if (t->texture == LM_NONE) continue;
        if (t->clamp[axis]) return 0;
        const lm_texture_record *texture = &lm_scene.materials.textures[t->texture];
        float side = (float)(axis ? texture->height : texture->width) * (t->mirror[axis] ? 2 : 1);
        period = lm_max(period, ldexpf(side, t->shift[axis]) * PER_TEXEL);
    }
    return period;
}

void lm_materials_warp(uint32_t material, lm_vertex_pair *pairs, uint32_t pair_count)
{
    float m[6];
    lm_changes_mapping(material, view_offset, m);
    for (int axis = 0; axis < 2; axis++) { /* so that a long scroll stays within 16 bits */
        float period = period_of(&lm_scene.materials.records[material], axis);
        float *shift = &m[3 * axis + 2];
        *shift *= PER_TEXEL;
        if (period > 0) *shift -= period * floorf(*shift / period + 0.5f);
    }
    for (uint32_t i = 0; i < 2 * pair_count; i++) {
        const uint8_t *texel = pairs[i / 2].bytes + i % 2 * 4 + LM_VERTEX_TEXEL;
        float s = (int16_t)(texel[0] << 8 | texel[1]), t = (int16_t)(texel[2] << 8 | texel[3]);
        lm_vertex_set_texel(pairs, i, m[0] * s + m[1] * t + m[2], m[3] * s + m[4] * t + m[5]);
    }
}
