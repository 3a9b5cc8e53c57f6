#include "hud.h"

#include "../base/arena.h"
#include "file.h"
#include "sections.h"

#define MAX_LINE_HEIGHT 64
#define FURTHEST 255 /* pixels that a glyph may lie from its pen, or move it */

lm_hud_sections lm_hud;

/* The back ends draw these with no palette. */
static bool is_direct(uint32_t texture)
{
    return !lm_texture_has_palette(&lm_scene.materials.textures[texture]);
}

static bool is_near(int32_t pixels) { return pixels >= -FURTHEST && pixels <= FURTHEST; }

static bool glyph_ok(const lm_glyph_record *r)
{
    if ((r > lm_hud.glyphs && r[-1].code >= r->code) || r->advance > FURTHEST) return false;
    if (r->texture == LM_NONE) return true;
    const lm_texture_record *texture = &lm_scene.materials.textures[r->texture];
    return is_direct(r->texture) && is_near(r->left) && is_near(r->top) &&
           lm_file_spans(r->s, r->width, texture->width) &&
           lm_file_spans(r->t, r->height, texture->height);
}

static bool picture_ok(const lm_picture_record *r)
{
    for (uint32_t i = 0; i < r->tiles.count; i++)
        if (!is_direct(r->tiles.first + i)) return false;
    return r->width <= LM_SCREEN_WIDTH && r->height <= LM_SCREEN_HEIGHT &&
           r->tiles.count <= LM_MAX_PICTURE_TILES;
}

const char *lm_hud_read(void)
{
    LM_ADOPT(lm_hud);
    uint32_t fonts;
    LM_SECTION(FONT, lm_hud.font, &fonts);
    LM_SECTION(GLYP, lm_hud.glyphs, &lm_hud.glyph_count);
    LM_SECTION(PICT, lm_hud.pictures, &lm_hud.picture_count);
    if (fonts == 0)
        lm_hud.font = NULL;
    else if (lm_hud.font->line_height - 1 >= MAX_LINE_HEIGHT || lm_hud.font->baseline > FURTHEST)
        return lm_section_damaged(LM_SECTION_FONT);
    for (uint32_t i = 0; i < lm_hud.glyph_count; i++)
        if (!glyph_ok(&lm_hud.glyphs[i])) return lm_section_damaged(LM_SECTION_GLYP);
    for (uint32_t i = 0; i < lm_hud.picture_count; i++)
        if (!picture_ok(&lm_hud.pictures[i])) return lm_section_damaged(LM_SECTION_PICT);
    return NULL;
}
