#include "glimpse.h"

/* Two pixels: one by which the edge of an opening may be off as it is drawn, and one for what is
 * seen through it. */
#define PLAY_X (4.0f / LM_SCREEN_WIDTH)
#define PLAY_Y (4.0f / LM_SCREEN_HEIGHT)
#define NEARLY_ALL 0.75f

void lm_glimpse_of_window(const lm_window *window, lm_glimpse *result)
{
    lm_rect pixels = lm_window_bounds(window);
    *result = (lm_glimpse){.box = {{pixels.left * (2.0f / LM_SCREEN_WIDTH) - 1,
                                    1 - pixels.bottom * (2.0f / LM_SCREEN_HEIGHT)},
                                   {pixels.right * (2.0f / LM_SCREEN_WIDTH) - 1,
                                    1 - pixels.top * (2.0f / LM_SCREEN_HEIGHT)}},
                           .is_whole = true};
    lm_tiles_of_box(lm_tile_box_of_window(window), NULL, &result->tiles);
}

/* Whether a convex polygon may be taken for the box round it. */
static bool fills(const lm_point *corners, uint32_t count, const lm_screen_box *box)
{
    lm_point low = box->low, high = box->high;
    if (!(low.x > -2 && low.y > -2 && high.x < 2 && high.y < 2)) return false;
    float twice_area = 0;
    for (const lm_point *p = corners + 2; p < corners + count; p++)
        twice_area += (p[-1].x - corners->x) * (p->y - corners->y) -
                      (p[-1].y - corners->y) * (p->x - corners->x);
    return fabsf(twice_area) >= 2 * NEARLY_ALL * (high.x - low.x) * (high.y - low.y);
}

bool lm_glimpse_through(const lm_glimpse *glimpse, const lm_point *corners, uint32_t count,
                        lm_glimpse *result)
{
    lm_screen_box own = {corners[0], corners[0]};
    for (const lm_point *p = corners + 1; p < corners + count; p++)
        own = lm_screen_box_round(own, (lm_screen_box){*p, *p});
    const lm_screen_box *box = &glimpse->box;
    result->box =
        (lm_screen_box){{lm_max(box->low.x, own.low.x), lm_max(box->low.y, own.low.y)},
                        {lm_min(box->high.x, own.high.x), lm_min(box->high.y, own.high.y)}};
    if (result->box.low.x - result->box.high.x > PLAY_X ||
        result->box.low.y - result->box.high.y > PLAY_Y)
        return false;
    lm_tile_box tiles = lm_tile_box_of(own.low.x, own.high.x, own.low.y, own.high.y);
    if (!lm_tiles_of_box(tiles, &glimpse->tiles, &result->tiles)) return false;
    bool is_slanted =
        !glimpse->is_sliver && tiles.bottom - tiles.top > 1 && !fills(corners, count, &own);
    result->edges[0] = glimpse->edges[0];
    result->edges[1] = glimpse->edges[1];
    result->is_sliver = glimpse->is_sliver;
    result->is_ragged = glimpse->is_ragged || is_slanted;
    result->is_whole = false;
    return !is_slanted || lm_tiles_trim(&result->tiles, corners, count);
}

void lm_glimpse_narrow(lm_glimpse *glimpse, const lm_vec3 corners[4])
{
    lm_vec3 first = lm_cross(corners[0], corners[1]), second = lm_cross(corners[2], corners[3]);
    float inward = lm_dot(first, corners[2]) + lm_dot(second, corners[0]) < 0 ? -1 : 1;
    glimpse->edges[0] = lm_mul(first, inward);
    glimpse->edges[1] = lm_mul(second, inward);
    glimpse->is_sliver = true;
    glimpse->is_ragged = false;
}

bool lm_glimpses_match(const lm_glimpse *a, const lm_glimpse *b)
{
    if (!a->is_sliver || !b->is_sliver) return a->is_sliver == b->is_sliver;
    for (const lm_vec3 *p = a->edges, *q = b->edges; p < a->edges + 2; p++, q++)
        if (p->x != q->x || p->y != q->y || p->z != q->z) return false;
    return true;
}

void lm_glimpse_add(lm_glimpse *glimpse, const lm_glimpse *other)
{
    for (uint32_t row = 0; row < LM_TILE_ROWS; row++)
        glimpse->tiles.rows[row] |= other->tiles.rows[row];
    glimpse->box = lm_screen_box_round(glimpse->box, other->box);
    glimpse->is_sliver &= lm_glimpses_match(glimpse, other);
    glimpse->is_ragged = !glimpse->is_sliver;
}

void lm_aspect_set(lm_aspect *aspect, const lm_matrix *m, bool orthographic)
{
    aspect->x = (lm_plane){{m->x.x, m->y.x, m->z.x}, m->origin.x};
    aspect->y = (lm_plane){{m->x.y, m->y.y, m->z.y}, m->origin.y};
    aspect->w = orthographic ? (lm_plane){.constant = 1}
                             : (lm_plane){{m->x.z, m->y.z, m->z.z}, m->origin.z};
}

static inline lm_plane blend(const lm_plane *p, float a, const lm_plane *q, float b)
{
    return (lm_plane){lm_step_by(lm_mul(p->normal, a), q->normal, b),
                      p->constant * a + q->constant * b};
}

static void sides_across(const lm_plane *axis, const lm_plane *w, float low, float high,
                         lm_plane sides[2])
{
    sides[0] = blend(axis, 1, w, -low);
    sides[1] = blend(axis, -1, w, high);
}

/* A sliver's edges come first, since they leave out the most. Then only its ends matter. */
void lm_glimpse_sides(const lm_glimpse *glimpse, const lm_aspect *aspect, lm_plane sides[4])
{
    lm_point low = glimpse->box.low, high = glimpse->box.high;
    bool is_sliver = glimpse->is_sliver, is_wide = high.x - low.x > high.y - low.y;
    for (const lm_vec3 *e = glimpse->edges; is_sliver && e < glimpse->edges + 2; e++) {
        lm_plane line = blend(&aspect->x, e->x, &aspect->y, e->y);
        *sides++ = blend(&line, 1, &aspect->w, e->z + fabsf(e->x) * PLAY_X + fabsf(e->y) * PLAY_Y);
    }
    if (!is_sliver || is_wide)
        sides_across(&aspect->x, &aspect->w, low.x - PLAY_X, high.x + PLAY_X, sides);
    if (!is_sliver || !is_wide)
        sides_across(&aspect->y, &aspect->w, low.y - PLAY_Y, high.y + PLAY_Y,
                     sides + 2 * !is_sliver);
}
