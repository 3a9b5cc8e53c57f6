#include "tiles.h"

#define PIXEL_WIDTH ((float)LM_TILE_COLUMNS / LM_SCREEN_WIDTH) /* in tiles */
#define PIXEL_HEIGHT ((float)LM_TILE_ROWS / LM_SCREEN_HEIGHT)
#define FAR_OFF 1e9f
#define NEARLY_ALL 0.75f /* of its box; a polygon that covers so much is taken for the box */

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

void lm_tiles_bounds(const lm_tiles *tiles, lm_point *low, lm_point *high)
{
    int32_t top = 0, bottom = LM_TILE_ROWS, left = 0, width = 1;
    while (top < bottom - 1 && !tiles->rows[top]) top++;
    while (top < bottom - 1 && !tiles->rows[bottom - 1]) bottom--;
    uint32_t columns = 0;
    for (int32_t row = top; row < bottom; row++) columns |= tiles->rows[row];
    for (int32_t step = LM_TILE_COLUMNS / 2; step; step /= 2)
        if (!(columns << (LM_TILE_COLUMNS - step))) columns >>= step, left += step;
    for (int32_t step = LM_TILE_COLUMNS / 2; step; step /= 2)
        if (columns >> step) columns >>= step, width += step;
    *low = (lm_point){((float)left - PIXEL_WIDTH) * (2.0f / LM_TILE_COLUMNS) - 1,
                      1 - ((float)bottom + PIXEL_HEIGHT) * (2.0f / LM_TILE_ROWS)};
    *high = (lm_point){((float)(left + width) + PIXEL_WIDTH) * (2.0f / LM_TILE_COLUMNS) - 1,
                       1 - ((float)top - PIXEL_HEIGHT) * (2.0f / LM_TILE_ROWS)};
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

bool lm_tiles_of_polygon(const lm_point *corners, uint32_t count, const lm_tiles *within,
                         lm_tiles *result)
{
    lm_point low = corners[0], high = low;
    float twice_area = 0;
    for (const lm_point *p = corners + 1; p < corners + count; p++) {
        twice_area += (p[-1].x - corners->x) * (p->y - corners->y) -
                      (p[-1].y - corners->y) * (p->x - corners->x);
        low = (lm_point){lm_min(low.x, p->x), lm_min(low.y, p->y)};
        high = (lm_point){lm_max(high.x, p->x), lm_max(high.y, p->y)};
    }
    lm_tile_box box = lm_tile_box_of(low.x, high.x, low.y, high.y);
    if (!lm_tiles_meet(within, box)) return false;
    float box_area = (high.x - low.x) * (high.y - low.y);
    bool is_on_screen = low.x > -2 && low.y > -2 && high.x < 2 && high.y < 2;
    if (is_on_screen && fabsf(twice_area) >= 2 * NEARLY_ALL * box_area)
        return lm_tiles_of_box(box, within, result);

    float lefts[LM_TILE_ROWS], rights[LM_TILE_ROWS];
    for (uint32_t row = 0; row < LM_TILE_ROWS; row++) lefts[row] = FAR_OFF, rights[row] = -FAR_OFF;
    lm_point a = {across(corners[count - 1].x), down(corners[count - 1].y)};
    for (const lm_point *p = corners; p < corners + count; p++) {
        lm_point b = {across(p->x), down(p->y)};
        span_edge(a.y < b.y ? a : b, a.y < b.y ? b : a, lefts, rights);
        a = b;
    }
    uint32_t any = 0;
    for (uint32_t row = 0; row < LM_TILE_ROWS; row++) {
        uint32_t open = row >= box.top && row < box.bottom ? within->rows[row] & box.columns : 0;
        any |= result->rows[row] = open ? open & columns_between(lefts[row], rights[row]) : 0;
    }
    return any;
}
