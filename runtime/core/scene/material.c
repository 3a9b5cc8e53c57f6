#include "material.h"

#include "file.h"

enum { TEXTURE_MEMORY = 4096, MAX_SIDE = 256, MAX_COORDINATE = 1024 };

uint32_t lm_texture_bits(const lm_texture_record *texture)
{
    static const uint8_t bits[LM_TEXTURE_FORMATS] = {4, 8, 4, 8, 16, 4, 8, 16, 32};
    return bits[texture->format];
}

static uint32_t padded_bytes(uint32_t bits) { return (bits + 63) / 64 * 8; }

uint32_t lm_texture_stride(const lm_texture_record *texture)
{
    return padded_bytes(texture->width * lm_texture_bits(texture));
}

/* The RDP splits each RGBA32 texel between the two halves of its memory. */
uint32_t lm_texture_memory_stride(const lm_texture_record *texture)
{
    return texture->format == LM_TEXTURE_RGBA32 ? padded_bytes(texture->width * 16)
                                                : lm_texture_stride(texture);
}

static uint32_t memory_used(const lm_texture_record *r)
{
    return lm_texture_memory_stride(r) * r->height;
}

static uint32_t memory_available(const lm_texture_record *r)
{
    bool halved = lm_texture_has_palette(r) || r->format == LM_TEXTURE_RGBA32;
    return halved ? TEXTURE_MEMORY / 2 : TEXTURE_MEMORY;
}

static bool stored(const lm_material_set *set, uint32_t offset, uint32_t size)
{
    return offset % 8 == 0 && lm_file_spans(offset, size, set->texel_size);
}

static bool texture_ok(const lm_material_set *set, const lm_texture_record *r)
{
    if (r->width - 1 >= MAX_SIDE || r->height - 1 >= MAX_SIDE) return false;
    if (lm_texture_has_palette(r) &&
        (r->colors - 1 >= 1u << lm_texture_bits(r) || !stored(set, r->palette, 2 * r->colors)))
        return false;
    return memory_used(r) <= memory_available(r) &&
           stored(set, r->texels, lm_texture_stride(r) * r->height);
}

/* Only a side that is a power of two can repeat. */
static bool axis_ok(const lm_tile_record *r, int axis, uint32_t side)
{
    uint32_t clamp = r->clamp[axis];
    bool repeats = clamp == 0 || clamp > side;
    return (!repeats || (side & (side - 1)) == 0) && r->shift[axis] >= -5 && r->shift[axis] <= 10 &&
           r->offset[axis] >= 0 &&
           r->offset[axis] + (float)(clamp ? clamp : side) <= MAX_COORDINATE;
}

static bool tile_ok(const lm_material_set *set, const lm_tile_record *r)
{
    if (r->texture == LM_NONE) return true;
    return axis_ok(r, 0, set->textures[r->texture].width) &&
           axis_ok(r, 1, set->textures[r->texture].height);
}

/* The RDP looks up both textures in palettes or neither, and a CI8 palette leaves no room. */
static bool can_share_memory(const lm_texture_record *a, const lm_texture_record *b)
{
    bool both_direct =
        memory_available(a) == TEXTURE_MEMORY && memory_available(b) == TEXTURE_MEMORY;
    bool both_ci4 = a->format == LM_TEXTURE_CI4 && b->format == LM_TEXTURE_CI4;
    return (both_direct || both_ci4) && memory_used(a) + memory_used(b) <= memory_available(a);
}

static bool material_ok(const lm_material_set *set, const lm_material_record *r)
{
    for (int i = 0; i < 2; i++)
        if (r->color[i] & ~0x0F0F1F07u || r->alpha[i] & ~0x07070707u || !tile_ok(set, &r->tiles[i]))
            return false;
    if (r->alpha_threshold > 255 || r->fraction > 255) return false;
    uint32_t first = r->tiles[0].texture, second = r->tiles[1].texture;
    return second == LM_NONE || second == first ||
           (first != LM_NONE && can_share_memory(&set->textures[first], &set->textures[second]));
}

const char *lm_material_check(const lm_material_set *set)
{
    for (uint32_t i = 0; i < set->texture_count; i++)
        if (!texture_ok(set, &set->textures[i])) return "a texture";
    for (uint32_t i = 0; i < set->count; i++)
        if (!material_ok(set, &set->records[i])) return "a material";
    return NULL;
}
