/* The page's canvas, which is the console's size. The browser scales it. */
#include <time.h>

#include "../core/backend.h"
#include "../gl/api.h"
#include "../gl/render.h"
#include "page.h"

#define IMPORT(result, name, ...) LM_IMPORT("gl", #name) result lm_webgl_##name(__VA_ARGS__);
LM_GL_FUNCTIONS(IMPORT)

#define ENTRY(result, name, ...) .name = lm_webgl_##name,
lm_gl_functions lm_gl = {LM_GL_FUNCTIONS(ENTRY)};

const char *lm_backend_open(bool windowless)
{
    (void)windowless;
    lm_page_open_graphics();
    return NULL;
}

void lm_backend_close(void) {}
const char *lm_backend_open_level(void) { return lm_gl_open(); }
void lm_backend_close_level(void) { lm_gl_close(); }

uint32_t lm_backend_draw(const lm_plan *plan, void (*overlay)(void), const char *caption)
{
    uint64_t start = lm_backend_microseconds();
    lm_gl_render(plan, 0, 0, 1);
    if (overlay) overlay();
    lm_page_set_caption(caption);
    return (uint32_t)(lm_backend_microseconds() - start);
}

/* WebGL cannot count pixels. */
lm_frame_cost lm_backend_measure(const lm_plan *plan, void (*overlay)(void), const char *caption)
{
    return (lm_frame_cost){.cpu_us = lm_backend_draw(plan, overlay, caption)};
}

void lm_backend_read_row(int y, uint8_t rgb[LM_SCREEN_WIDTH][3]) { lm_gl_read_row(y, rgb); }

uint64_t lm_backend_microseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000000 + (uint64_t)now.tv_nsec / 1000;
}

void lm_backend_alert(const char *message) { lm_page_alert(message); }
