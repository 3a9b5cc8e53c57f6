/* What is drawn flat over the frame, as a list of sprites. The list lasts until it is cleared, so
 * text that does not change costs nothing to plan. A back end draws it last, in order. */
#ifndef LM_HUD_H
#define LM_HUD_H

#include "../scene/hud.h"
#include "window.h"

#define LM_NO_HIGHLIGHT (-1)
#define LM_HEADING ((lm_position)(LM_BOTTOM_RIGHT + 1)) /* a position at the top, in the middle */

/* A texture's texels times a colour, pixel for pixel, blended over what is there. */
typedef struct {
    int16_t x, y, width, height;
    uint32_t texture; /* LM_NONE for the colour alone */
    uint32_t color;   /* 0xRRGGBBAA */
    uint8_t s, t;
} lm_sprite;

/* If it is set, it hears of each line of text as it is added. */
extern void (*lm_hud_listener)(const char *line, size_t length);

const char *lm_hud_open(void);
/* Each lies wholly on the screen. */
const lm_sprite *lm_hud_sprites(uint32_t *count);

void lm_hud_clear(void);
/* Returns the sprite, whose colour may be changed until the list is cleared. */
lm_sprite *lm_hud_fill(lm_rect box, uint32_t color);
void lm_hud_crosshair(void);
void lm_hud_picture(const lm_picture_record *picture, lm_position position);
/* Adds wrapped text on a dark panel. The paragraph `highlight` is picked out, as in a menu. */
void lm_hud_text(const char *text, lm_position position, int highlight);

#endif
