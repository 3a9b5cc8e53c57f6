/* The sections of the scene file that hold text's letters and pictures. */
#ifndef LM_SCENE_HUD_H
#define LM_SCENE_HUD_H

#include "scene.h"

typedef struct {
    const lm_font_record *font; /* NULL if the scene has no text */
    const lm_glyph_record *glyphs;
    const lm_picture_record *pictures;
    uint32_t glyph_count, picture_count;
} lm_hud_sections;

extern lm_hud_sections lm_hud;

/* Call it after lm_scene_open. Returns NULL, or a sentence that says what is wrong with the file.
 */
const char *lm_hud_read(void);

#endif
