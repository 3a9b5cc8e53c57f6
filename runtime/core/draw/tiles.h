/* Parts of the screen of any shape, coarsely: a bit for each tile of 10 by 15 pixels. Whatever
 * comes within a pixel of a tile counts as being on it. */
#ifndef LM_TILES_H
#define LM_TILES_H

#include "window.h"

#define LM_TILE_COLUMNS 32
#define LM_TILE_ROWS 16

typedef struct {
    uint32_t rows[LM_TILE_ROWS]; /* from the top, with the left column in the lowest bit */
} lm_tiles;

/* A rectangle of tiles. It is empty if it has no columns. */
typedef struct {
    uint32_t columns, top, bottom; /* the last is exclusive */
} lm_tile_box;

/* A rectangle on a screen that spans -1 to 1, with y upward. */
typedef struct {
    lm_point low, high;
} lm_screen_box;

static inline lm_screen_box lm_screen_box_round(lm_screen_box a, lm_screen_box b)
{
    return (lm_screen_box){{lm_min(a.low.x, b.low.x), lm_min(a.low.y, b.low.y)},
                           {lm_max(a.high.x, b.high.x), lm_max(a.high.y, b.high.y)}};
}

/* The tiles of a rectangle on that screen. */
lm_tile_box lm_tile_box_of(float left, float right, float bottom, float top);
lm_tile_box lm_tile_box_of_window(const lm_window *window);
/* Sets `result` to those of `within` that are in a rectangle, and is false if none is. `within` may
 * be NULL, for the whole screen. */
bool lm_tiles_of_box(lm_tile_box box, const lm_tiles *within, lm_tiles *result);
/* Keeps those that a convex polygon on the screen is on. False if none. */
bool lm_tiles_trim(lm_tiles *tiles, const lm_point *corners, uint32_t count);

static inline bool lm_tiles_meet(const lm_tiles *tiles, lm_tile_box box)
{
    for (uint32_t row = box.top; row < box.bottom; row++)
        if (tiles->rows[row] & box.columns) return true;
    return false;
}

#endif
