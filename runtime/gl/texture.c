#include "texture.h"

static uint32_t read_bits(const uint8_t *row, uint32_t index, uint32_t bits)
{
    if (bits == 4) return row[index / 2] >> (index % 2 ? 0 : 4) & 15;
    uint32_t value = 0;
    for (uint32_t byte = 0; byte < bits / 8; byte++)
        value = value << 8 | row[index * bits / 8 + byte];
    return value;
}

static uint32_t gray(uint32_t intensity, uint32_t alpha) { return intensity * 0x01010100u | alpha; }

static uint32_t from_rgba16(uint32_t value)
{
    uint32_t color = value & 1 ? 255 : 0;
    for (int channel = 0; channel < 3; channel++) {
        uint32_t level = value >> (1 + 5 * channel) & 31;
        color |= (level << 3 | level >> 2) << (8 + 8 * channel);
    }
    return color;
}

static uint32_t decode(const lm_material_set *set, const lm_texture_record *texture, uint32_t value)
{
    switch (texture->format) {
    case LM_TEXTURE_I4: return gray(value * 17, value * 17);
    case LM_TEXTURE_I8: return gray(value, value);
    case LM_TEXTURE_IA4: return gray((value >> 1) * 73 / 2, (value & 1) * 255);
    case LM_TEXTURE_IA8: return gray((value >> 4) * 17, (value & 15) * 17);
    case LM_TEXTURE_IA16: return gray(value >> 8, value & 255);
    case LM_TEXTURE_RGBA16: return from_rgba16(value);
    case LM_TEXTURE_RGBA32: return value;
    default:
        if (value >= texture->colors) return 0;
        return from_rgba16(read_bits(set->texels + texture->palette, value, 16));
    }
}

void lm_texture_decode(const lm_material_set *set, const lm_texture_record *texture,
                       uint32_t colors[LM_MAX_TEXELS])
{
    uint32_t bits = lm_texture_bits(texture);
    const uint8_t *row = set->texels + texture->texels;
    for (uint32_t y = 0; y < texture->height; y++, row += lm_texture_stride(texture))
        for (uint32_t x = 0; x < texture->width; x++)
            *colors++ = decode(set, texture, read_bits(row, x, bits));
}
