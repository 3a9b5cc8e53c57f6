#include "hud.h"

#include <stdlib.h>

#include "../base/arena.h"
#include "../base/budget.h"
#include "text.h"

#define GLYPH_SPRITES 1024
#define OTHER_SPRITES 32 /* panels, highlights, the fade and the crosshair */
#define MAX_LINES 32
#define SAFE_WIDTH (LM_SCREEN_WIDTH - 2 * LM_SAFE_MARGIN)
#define SAFE_HEIGHT (LM_SCREEN_HEIGHT - 2 * LM_SAFE_MARGIN)

#define WHITE 0xFFFFFFFFu
#define PANEL 0x0C0C18C8u
#define HIGHLIGHT 0xFFD24AFFu
#define ON_HIGHLIGHT 0x14141EFFu

void (*lm_hud_listener)(const char *line, size_t length);

static struct {
    lm_sprite *sprites;
    uint32_t count, capacity;
} list;

/* How far along the room to spare each position lies, in halves, across and then down. */
static const uint8_t ANCHORS[][2] = {
    [LM_SUBTITLE] = {1, 2},  [LM_CENTER] = {1, 1},      [LM_TOP_LEFT] = {0, 0},
    [LM_TOP_RIGHT] = {2, 0}, [LM_BOTTOM_LEFT] = {0, 2}, [LM_BOTTOM_RIGHT] = {2, 2},
    [LM_HEADING] = {1, 0},
};

const char *lm_hud_open(void)
{
    LM_ADOPT(list);
    list.capacity = OTHER_SPRITES + (lm_hud.font ? GLYPH_SPRITES : 0) +
                    (lm_hud.picture_count ? LM_MAX_PICTURE_TILES : 0);
    /* One more takes whatever is not to be drawn. */
    return LM_TAKE(list.sprites, list.capacity + 1) ? NULL : LM_OUT_OF_MEMORY;
}

const lm_sprite *lm_hud_sprites(uint32_t *count)
{
    *count = list.count;
    return list.sprites;
}

void lm_hud_clear(void) { list.count = 0; }

static lm_sprite *add(lm_sprite sprite)
{
    bool on_screen = sprite.x >= 0 && sprite.y >= 0 && sprite.width > 0 && sprite.height > 0 &&
                     sprite.x + sprite.width <= LM_SCREEN_WIDTH &&
                     sprite.y + sprite.height <= LM_SCREEN_HEIGHT;
    if (list.count == list.capacity) lm_budget_hit(LM_BUDGET_TEXT);
    lm_sprite *added =
        &list.sprites[on_screen && list.count < list.capacity ? list.count++ : list.capacity];
    *added = sprite;
    return added;
}

lm_sprite *lm_hud_fill(lm_rect box, uint32_t color)
{
    return add((lm_sprite){box.left, box.top, box.right - box.left, box.bottom - box.top, LM_NONE,
                           color, 0, 0});
}

void lm_hud_crosshair(void)
{
    enum { X = LM_SCREEN_WIDTH / 2, Y = LM_SCREEN_HEIGHT / 2 };
    lm_hud_fill((lm_rect){X - 5, Y - 2, X + 5, Y + 2}, PANEL);
    lm_hud_fill((lm_rect){X - 2, Y - 5, X + 2, Y + 5}, PANEL);
    lm_hud_fill((lm_rect){X - 4, Y - 1, X + 4, Y + 1}, WHITE);
    lm_hud_fill((lm_rect){X - 1, Y - 4, X + 1, Y + 4}, WHITE);
}

/* A box at a position in the safe area. One that is larger is centred on the screen. */
static lm_rect place(int width, int height, lm_position position)
{
    const uint8_t *anchor =
        ANCHORS[width > SAFE_WIDTH || height > SAFE_HEIGHT ? LM_CENTER : position];
    int left = LM_SAFE_MARGIN + (SAFE_WIDTH - width) * anchor[0] / 2;
    int top = LM_SAFE_MARGIN + (SAFE_HEIGHT - height) * anchor[1] / 2;
    return (lm_rect){left, top, left + width, top + height};
}

void lm_hud_picture(const lm_picture_record *picture, lm_position position)
{
    lm_rect box = place(picture->width, picture->height, position);
    int x = box.left, y = box.top;
    for (uint32_t i = picture->tiles.first; i < picture->tiles.first + picture->tiles.count; i++) {
        const lm_texture_record *tile = &lm_scene.materials.textures[i];
        add((lm_sprite){x, y, tile->width, tile->height, i, WHITE, 0, 0});
        x += tile->width;
        if (x < box.right) continue;
        x = box.left;
        y += tile->height;
    }
}

static void add_glyphs(const lm_line *line, bool right_to_left, int x, int top, uint32_t color)
{
    const lm_glyph_record *glyphs[LM_LINE_GLYPHS];
    int baseline = top + lm_hud.font->baseline;
    for (uint32_t i = 0, count = lm_text_glyphs(line, right_to_left, glyphs); i < count; i++) {
        const lm_glyph_record *g = glyphs[i];
        if (g->texture != LM_NONE)
            add((lm_sprite){x + g->left, baseline - g->top, g->width, g->height, g->texture, color,
                            g->s, g->t});
        x += g->advance;
    }
}

/* The highlight comes first, and then each texture's glyphs together, so that it is loaded once.
 * Adding 1 puts LM_NONE before the others. */
static int by_texture(const void *first, const void *second)
{
    const lm_sprite *a = first, *b = second;
    if (a->texture != b->texture) return a->texture + 1 < b->texture + 1 ? -1 : 1;
    return a->y != b->y ? a->y - b->y : a->x - b->x;
}

/* Returns how many of the text's lines there is room for, and the width of the widest. */
static int wrap(const char *text, lm_position position, lm_line lines[MAX_LINES], int *widest)
{
    int width = (ANCHORS[position][0] == 1 ? SAFE_WIDTH : SAFE_WIDTH / 2) - 2 * LM_TEXT_PADDING;
    int most = (SAFE_HEIGHT - 2 * LM_TEXT_PADDING) / (int)lm_hud.font->line_height, count = 0;
    for (*widest = 0; text && count < most && count < MAX_LINES; text = lines[count++].next) {
        lines[count] = lm_text_line(text, width);
        if (lines[count].width > *widest) *widest = lines[count].width;
    }
    if (text) lm_budget_hit(LM_BUDGET_TEXT);
    return count;
}

void lm_hud_text(const char *text, lm_position position, int highlight)
{
    lm_line lines[MAX_LINES];
    int width, height = lm_hud.font->line_height, count = wrap(text, position, lines, &width);
    lm_rect box =
        place(width + 2 * LM_TEXT_PADDING, count * height + 2 * LM_TEXT_PADDING, position);
    lm_hud_fill(box, PANEL);
    uint32_t first = list.count;
    bool right_to_left = false;
    for (int i = 0, paragraph = 0; i < count; paragraph += lines[i++].ends_paragraph) {
        const lm_line *line = &lines[i];
        if (lm_hud_listener) lm_hud_listener(line->start, (size_t)(line->end - line->start));
        if (i == 0 || line[-1].ends_paragraph)
            right_to_left = lm_text_is_right_to_left(line->start);
        int x = box.left + LM_TEXT_PADDING + (width - line->width) * ANCHORS[position][0] / 2;
        int top = box.top + LM_TEXT_PADDING + i * height;
        if (paragraph == highlight)
            lm_hud_fill((lm_rect){box.left + 1, top, box.right - 1, top + height}, HIGHLIGHT);
        add_glyphs(line, right_to_left, x, top, paragraph == highlight ? ON_HIGHLIGHT : WHITE);
    }
    qsort(list.sprites + first, list.count - first, sizeof *list.sprites, by_texture);
}
