#include "window.h"

#include <string.h>

#define SLIVER 0.01f /* square pixels that count as nothing */

lm_window lm_window_copy(const lm_window *window, lm_point *room)
{
    memcpy(room, window->points, window->count * sizeof *room);
    return (lm_window){room, window->count};
}

bool lm_window_clip(lm_window *window, const lm_ramp *keep)
{
    float heights[LM_WINDOW_POINTS];
    uint32_t count = window->count, kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        heights[i] = lm_ramp_at(keep, window->points[i]);
        kept += heights[i] >= 0;
    }
    if (kept == count) return count > 0;

    lm_point old[LM_WINDOW_POINTS], *points = window->points;
    lm_window_copy(window, old);
    uint32_t made = 0;
    for (uint32_t i = 0, before = count - 1; kept > 0 && i < count; before = i++) {
        if ((heights[before] >= 0) != (heights[i] >= 0) && made < LM_WINDOW_POINTS) {
            lm_point a = old[before], b = old[i];
            float t = lm_clamp(heights[before] / (heights[before] - heights[i]), 0, 1);
            points[made++] = (lm_point){a.x + (b.x - a.x) * t, a.y + (b.y - a.y) * t};
        }
        if (heights[i] >= 0 && made < LM_WINDOW_POINTS) points[made++] = old[i];
    }
    window->count = made < 3 ? 0 : made;
    return window->count > 0;
}

bool lm_window_intersect(lm_window *window, const lm_window *other)
{
    for (uint32_t i = 0, before = other->count - 1; i < other->count; before = i++) {
        lm_point a = other->points[before], b = other->points[i];
        /* An edge this short has no direction to speak of. */
        if (fabsf(b.x - a.x) + fabsf(b.y - a.y) < SLIVER) continue;
        lm_ramp inside = {a.y - b.y, b.x - a.x, a.x * b.y - a.y * b.x};
        if (!lm_window_clip(window, &inside)) return false;
    }
    return lm_window_area(window) > SLIVER;
}

void lm_window_grow(lm_window *window, float pixels)
{
    lm_point middle = lm_window_middle(window);
    for (lm_point *p = window->points; p < window->points + window->count; p++) {
        p->x += p->x < middle.x ? -pixels : pixels;
        p->y += p->y < middle.y ? -pixels : pixels;
    }
}

float lm_window_area(const lm_window *window)
{
    const lm_point *p = window->points;
    float twice = 0;
    for (uint32_t i = 2; i < window->count; i++)
        twice +=
            (p[i - 1].x - p[0].x) * (p[i].y - p[0].y) - (p[i - 1].y - p[0].y) * (p[i].x - p[0].x);
    return twice / 2;
}

lm_point lm_window_middle(const lm_window *window)
{
    lm_point sum = {0, 0};
    for (uint32_t i = 0; i < window->count; i++)
        sum = (lm_point){sum.x + window->points[i].x, sum.y + window->points[i].y};
    return (lm_point){sum.x / (float)window->count, sum.y / (float)window->count};
}

lm_rect lm_window_bounds(const lm_window *window)
{
    lm_point low = {LM_SCREEN_WIDTH, LM_SCREEN_HEIGHT}, high = {0, 0};
    for (uint32_t i = 0; i < window->count; i++) {
        lm_point p = window->points[i];
        low = (lm_point){lm_min(low.x, p.x), lm_min(low.y, p.y)};
        high = (lm_point){lm_max(high.x, p.x), lm_max(high.y, p.y)};
    }
    return (lm_rect){(int16_t)lm_clamp(low.x, 0, LM_SCREEN_WIDTH),
                     (int16_t)lm_clamp(low.y, 0, LM_SCREEN_HEIGHT),
                     (int16_t)lm_clamp(high.x + 0.999f, 0, LM_SCREEN_WIDTH),
                     (int16_t)lm_clamp(high.y + 0.999f, 0, LM_SCREEN_HEIGHT)};
}
