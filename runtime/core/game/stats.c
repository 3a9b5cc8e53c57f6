#include "stats.h"

#include <stdio.h>

#include "../backend.h"

static bool shown;

void lm_stats_press(uint32_t buttons)
{
#ifdef LM_NO_FIGURES
    (void)buttons;
#else
    if (buttons & LM_BUTTON_L) shown = !shown;
#endif
}

const char *lm_stats_caption(const lm_plan *plan, uint32_t busy_us)
{
    static char caption[96];
    if (!shown) return NULL;
    unsigned long tenths = (busy_us + 50) / 100, kilobytes = lm_backend_memory() / 1024;
    int length =
        snprintf(caption, sizeof caption, "%lu.%lu ms  %lu views  %lu tris", tenths / 10,
                 tenths % 10, (unsigned long)plan->views, (unsigned long)lm_plan_triangles(plan));
    if (kilobytes)
        snprintf(caption + length, sizeof caption - (size_t)length, "  %lu KB", kilobytes);
    return caption;
}
