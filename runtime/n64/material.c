#include "material.h"

#include <libdragon.h>

#define SHADE 4 /* as an input of the combiner, in any slot */

static const tex_format_t FORMATS[LM_TEXTURE_FORMATS] = {
    FMT_I4, FMT_I8, FMT_IA4, FMT_IA8, FMT_IA16, FMT_CI4, FMT_CI8, FMT_RGBA16, FMT_RGBA32};

/* Where inputs A to D lie in the RDP's combiner word, for each cycle. */
static const uint8_t COLOR_BITS[2][4] = {{52, 28, 47, 15}, {37, 24, 32, 6}};
static const uint8_t ALPHA_BITS[2][4] = {{44, 12, 41, 9}, {21, 3, 18, 0}};

/* In its second cycle the RDP calls each texture by the other's number. */
static uint32_t swap_textures(uint32_t input, int slot)
{
    if (input == 1 || input == 2) return input ^ 3;
    return slot == 2 && (input == 8 || input == 9) ? input ^ 1 : input;
}

static uint64_t pack(uint32_t formula, const uint8_t bits[4], bool swapped)
{
    uint64_t word = 0;
    for (int slot = 0; slot < 4; slot++) {
        uint32_t input = lm_material_input(formula, slot);
        word |= (uint64_t)(swapped ? swap_textures(input, slot) : input) << bits[slot];
    }
    return word;
}

/* A combiner of one cycle holds the same formulas twice. */
static rdpq_combiner_t combiner(const lm_material_record *material)
{
    bool two = material->flags & LM_MATERIAL_TWO_CYCLES;
    return pack(material->color[0], COLOR_BITS[0], false) |
           pack(material->alpha[0], ALPHA_BITS[0], false) |
           pack(material->color[two], COLOR_BITS[1], two) |
           pack(material->alpha[two], ALPHA_BITS[1], two) | (two ? RDPQ_COMBINER_2PASS : 0);
}

static bool reads_shade(uint32_t formula)
{
    for (int slot = 0; slot < 4; slot++)
        if (lm_material_input(formula, slot) == SHADE) return true;
    return false;
}

/* Texels that nothing filters, shades or blends have no gradient for dithering to smooth. */
static bool shows_bare_texels(const lm_material_record *material)
{
    uint32_t mixing = LM_MATERIAL_TWO_CYCLES | LM_MATERIAL_BLEND | LM_MATERIAL_FOG;
    return material->flags & LM_MATERIAL_NEAREST && !(material->flags & mixing) &&
           !reads_shade(material->color[0]);
}

static void set_mode(const lm_material_record *material, bool has_palette, bool smooth)
{
    uint32_t flags = material->flags;
    bool clip = flags & LM_MATERIAL_CLIP, blend = flags & LM_MATERIAL_BLEND;
    rdpq_mode_begin();
    rdpq_set_mode_standard();
    rdpq_mode_combiner(combiner(material));
    rdpq_mode_persp(true);
    rdpq_mode_zbuf(true, !blend);
    if (!shows_bare_texels(material)) rdpq_mode_dithering(DITHER_SQUARE_NONE);
    /* With anti-aliasing, the RDP would clip by coverage and ignore the threshold. */
    if (clip)
        rdpq_mode_alphacompare(material->alpha_threshold);
    else if (smooth)
        rdpq_mode_antialias(blend ? AA_STANDARD : AA_REDUCED); /* which reads no pixels */
    if (blend) rdpq_mode_blender(RDPQ_BLENDER_MULTIPLY);
    if (has_palette) rdpq_mode_tlut(TLUT_RGBA16);
    if (!(flags & LM_MATERIAL_NEAREST)) rdpq_mode_filter(FILTER_BILINEAR);
    if (flags & LM_MATERIAL_FOG) rdpq_mode_fog(RDPQ_FOG_STANDARD);
    rdpq_mode_end();
    if (flags & LM_MATERIAL_DECAL) rdpq_change_other_modes_raw(SOM_ZMODE_MASK, SOM_ZMODE_DECAL);
}

/* The padding goes too, so that the RDP can take the texture as one block. */
surface_t lm_texture_surface(const lm_material_set *set, const lm_texture_record *texture)
{
    uint32_t stride = lm_texture_stride(texture);
    return surface_make((void *)(set->texels + texture->texels), FORMATS[texture->format],
                        stride * 8 / lm_texture_bits(texture), texture->height, stride);
}

static void upload(const lm_material_set *set, const lm_texture_record *texture, int address,
                   int palette)
{
    surface_t surface = lm_texture_surface(set, texture);
    data_cache_hit_writeback(surface.buffer, surface.stride * surface.height);
    rdpq_tex_upload(TILE2, &surface, &(rdpq_texparms_t){.tmem_addr = address});
    if (!lm_texture_has_palette(texture)) return;
    void *colors = (void *)(set->texels + texture->palette);
    data_cache_hit_writeback(colors, 2 * texture->colors);
    rdpq_tex_upload_tlut(colors, 16 * palette, texture->colors);
}

/* The power of two at which a side repeats, or 0 if it does not. */
static uint8_t mask(uint32_t side, uint32_t clamp)
{
    return clamp == 0 || clamp > side ? __builtin_ctz(side) : 0;
}

static void set_tile(rdpq_tile_t id, const lm_tile_record *tile, const lm_texture_record *texture,
                     int address, int palette)
{
    const uint32_t *clamp = tile->clamp;
    rdpq_tileparms_t parameters = {
        .palette = palette,
        .s = {.clamp = clamp[0],
              .mirror = tile->mirror[0],
              .mask = mask(texture->width, clamp[0]),
              .shift = tile->shift[0]},
        .t = {.clamp = clamp[1],
              .mirror = tile->mirror[1],
              .mask = mask(texture->height, clamp[1]),
              .shift = tile->shift[1]},
    };
    rdpq_set_tile(id, FORMATS[texture->format], address, lm_texture_memory_stride(texture),
                  &parameters);
    uint16_t left = tile->offset[0] * 4, top = tile->offset[1] * 4;
    rdpq_set_tile_size_fx(id, left, top, left + 4 * (clamp[0] ? clamp[0] : texture->width),
                          top + 4 * (clamp[1] ? clamp[1] : texture->height));
}

void lm_material_apply(const lm_material_set *set, uint32_t index, bool smooth)
{
    const lm_material_record *material = &set->records[index];
    const lm_tile_record *tiles = material->tiles;
    const lm_texture_record *first =
        tiles[0].texture == LM_NONE ? NULL : &set->textures[tiles[0].texture];
    set_mode(material, first && lm_texture_has_palette(first), smooth);
    rdpq_set_prim_color(color_from_packed32(material->primitive));
    rdpq_set_prim_lod_frac(material->fraction);
    rdpq_set_env_color(color_from_packed32(material->environment));
    if (!first) return;
    upload(set, first, 0, 0);
    set_tile(TILE0, &tiles[0], first, 0, 0);
    if (tiles[1].texture == LM_NONE) return;
    const lm_texture_record *second = &set->textures[tiles[1].texture];
    bool own = second != first;
    int address = own ? lm_texture_memory_stride(first) * first->height : 0;
    if (own) upload(set, second, address, 1);
    set_tile(TILE1, &tiles[1], second, address, own);
}
