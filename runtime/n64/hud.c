#include "hud.h"

#include <libdragon.h>

#include "../core/draw/hud.h"
#include "material.h"

void lm_n64_hud_open(void)
{
    data_cache_hit_writeback(lm_scene.materials.texels, lm_scene.materials.texel_size);
}

/* A picture with one bit of alpha is cut out, since blending lets 1/32 of what is behind through.
 */
static bool is_cut_out(uint32_t index)
{
    return index != LM_NONE && lm_scene.materials.textures[index].format == LM_TEXTURE_RGBA16;
}

static void use_texture(uint32_t index, uint32_t last)
{
    if (is_cut_out(index) != is_cut_out(last)) {
        rdpq_mode_blender(is_cut_out(index) ? 0 : RDPQ_BLENDER_MULTIPLY);
        rdpq_mode_alphacompare(is_cut_out(index) ? 128 : 0);
    }
    if (index == LM_NONE || last == LM_NONE)
        rdpq_mode_combiner(index == LM_NONE ? RDPQ_COMBINER_FLAT : RDPQ_COMBINER_TEX_FLAT);
    if (index == LM_NONE) return;
    surface_t surface =
        lm_texture_surface(&lm_scene.materials, &lm_scene.materials.textures[index]);
    rdpq_tex_upload(TILE0, &surface, NULL);
}

void lm_n64_hud_draw(void)
{
    uint32_t count, texture = LM_NONE, color = 0;
    const lm_sprite *sprite = lm_hud_sprites(&count);
    if (count == 0) return;
    rdpq_set_scissor(0, 0, LM_SCREEN_WIDTH, LM_SCREEN_HEIGHT);
    rdpq_mode_begin();
    rdpq_set_mode_standard();
    rdpq_mode_combiner(RDPQ_COMBINER_FLAT);
    rdpq_mode_blender(RDPQ_BLENDER_MULTIPLY);
    rdpq_mode_end();
    for (const lm_sprite *first = sprite; sprite < first + count; sprite++) {
        if (sprite->texture != texture) use_texture(sprite->texture, texture);
        if (sprite == first || sprite->color != color)
            rdpq_set_prim_color(color_from_packed32(sprite->color));
        texture = sprite->texture;
        color = sprite->color;
        int right = sprite->x + sprite->width, bottom = sprite->y + sprite->height;
        if (texture == LM_NONE)
            rdpq_fill_rectangle(sprite->x, sprite->y, right, bottom);
        else
            rdpq_texture_rectangle_raw(TILE0, sprite->x, sprite->y, right, bottom, sprite->s,
                                       sprite->t, 1, 1);
    }
}
