#include "tiles.h"

#define PIXEL_WIDTH ((float)LM_TILE_COLUMNS / LM_SCREEN_WIDTH) /* in tiles */
#define PIXEL_HEIGHT ((float)LM_TILE_ROWS / LM_SCREEN_HEIGHT)
#define FAR_OFF 1e9f

static inline float across(float x) { return (x + 1) * (LM_TILE_COLUMNS / 2); }
static inline float down(float y) { return (1 - y) * (LM_TILE_ROWS / 2); }

static inline uint32_t first_row(float y)
{
    return (uint32_t)(int32_t)lm_clamp(y - PIXEL_HEIGHT, 0, LM_TILE_ROWS);
}

static inline uint32_t row_after(float y)
{
    return (uint32_t)(int32_t)lm_clamp(y + (1 + PIXEL_HEIGHT), 0, LM_TILE_ROWS);
}

static inline uint32_t columns_between(float left, float right)
{
    int32_t first = (int32_t)lm_clamp(left - PIXEL_WIDTH, 0, LM_TILE_COLUMNS);
    int32_t end = (int32_t)lm_clamp(right + (1 + PIXEL_WIDTH), 0, LM_TILE_COLUMNS);
    return first < end ? UINT32_MAX >> (LM_TILE_COLUMNS - (end - first)) << first : 0;
}

lm_tile_box lm_tile_box_of(float left, float right, float bottom, float top)
{
    return (lm_tile_box){columns_between(across(left), across(right)), first_row(down(top)),
                         row_after(down(bottom))};
}

lm_tile_box lm_tile_box_of_window(const lm_window *window)
{
    lm_rect box = lm_window_bounds(window);
    return (lm_tile_box){columns_between(box.left * PIXEL_WIDTH, box.right * PIXEL_WIDTH),
                         first_row(box.top * PIXEL_HEIGHT), row_after(box.bottom * PIXEL_HEIGHT)};
}

bool lm_tiles_of_box(lm_tile_box box, const lm_tiles *within, lm_tiles *result)
{
    uint32_t any = 0;
    for (uint32_t row = 0; row < LM_TILE_ROWS; row++) {
        uint32_t columns = row >= box.top && row < box.bottom ? box.columns : 0;
        any |= result->rows[row] = within ? columns & within->rows[row] : columns;
    }
    return any;
}

/* Widens each row's span to hold the part of an edge, from `a` down to `b`, that is in the row. */
static void span_edge(lm_point a, lm_point b, float lefts[], float rights[])
{
    uint32_t end = row_after(b.y);
    bool is_level = b.y - a.y < 1e-3f;
    float slope = is_level ? 0 : (b.x - a.x) / (b.y - a.y);
    for (uint32_t row = first_row(a.y); row < end; row++) {
        float above = (float)(int32_t)row - PIXEL_HEIGHT, below = above + (1 + 2 * PIXEL_HEIGHT);
        float from = above > a.y ? a.x + (above - a.y) * slope : a.x;
        float to = below < b.y ? b.x + (below - b.y) * slope : b.x;
        lefts[row] = lm_min(lefts[row], lm_min(from, to));
        rights[row] = lm_max(rights[row], lm_max(from, to));
    }
}

bool lm_tiles_trim(lm_tiles *tiles, const lm_point *corners, uint32_t count)
{
    float lefts[LM_TILE_ROWS], rights[LM_TILE_ROWS];
    for (uint32_t row = 0; row < LM_TILE_ROWS; row++) lefts[row] = FAR_OFF, rights[row] = -FAR_OFF;
    lm_point a = {across(corners[count - 1].x), down(corners[count - 1].y)};
    for (const lm_point *p = corners; p < corners + count; p++) {
        lm_point b = {across(p->x), down(p->y)};
        span_edge(a.y < b.y ? a : b, a.y < b.y ? b : a, lefts, rights);
        a = b;
    }
    uint32_t any = 0;
    for (uint32_t row = 0; row < LM_TILE_ROWS; row++)
        if (tiles->rows[row]) any |= tiles->rows[row] &= columns_between(lefts[row], rights[row]);
    return any;
}
