/* A screen that shows nothing, but reads all that a plan points to, so that sanitizers see any
 * fault in it. With the desktop's system.c and save_file.c, it is a back end in standard C. */
#include <assert.h>
#include <string.h>

#include "core/backend.h"
#include "core/draw/vertex.h"

static volatile float sink;

static void read_triangle(const lm_corner corners[3])
{
    for (int i = 0; i < 3; i++) assert(corners[i].depth >= 0 && corners[i].depth <= 1);
}

static void read_draw(const lm_draw *draw)
{
    assert(draw->index_count >= 3 && draw->index_count <= lm_cache_room(draw->pair_count));
    sink = (float)lm_scene.materials.records[draw->material].flags;
    for (int i = 0; i < draw->instance->light_count; i++) sink = draw->instance->lights[i].radius;
    for (lm_strip_walk walk = lm_strip_start(draw->indices, draw->index_count);
         lm_strip_next(&walk);) {
        for (int i = 0; i < 3; i++) {
            assert(walk.corners[i] < 2 * draw->pair_count);
            sink = lm_vertex_read(draw->pairs, walk.corners[i]).texel[1];
        }
    }
}

lm_frame_cost lm_backend_measure(const lm_plan *plan, void (*overlay)(void), const char *caption)
{
    for (const lm_command *c = plan->commands; c < plan->commands + plan->command_count; c++) {
        if (c->type == LM_COMMAND_SHAPE) {
            lm_shape_triangulate(&c->shape, read_triangle);
            lm_shape_triangulate_clearing(&c->shape, read_triangle);
        }
        if (c->type != LM_COMMAND_MESHES) continue;
        for (const lm_draw *draw = c->meshes.first; draw; draw = draw->next)
            LM_EACH_LOAD (load, draw) read_draw(&load);
    }
    if (overlay) overlay();
    if (caption) lm_backend_print(caption);
    return (lm_frame_cost){0, 0, 0};
}

uint32_t lm_backend_draw(const lm_plan *plan, void (*overlay)(void), const char *caption)
{
    return lm_backend_measure(plan, overlay, caption).cpu_us;
}

void lm_backend_read_row(int y, uint8_t rgb[LM_SCREEN_WIDTH][3])
{
    (void)y;
    memset(rgb, 0, LM_SCREEN_WIDTH * sizeof *rgb);
}

const char *lm_backend_open(bool windowless)
{
    return windowless ? NULL : "This screen needs a script.";
}
void lm_backend_close(void) {}
const char *lm_backend_open_level(void) { return NULL; }
void lm_backend_close_level(void) {}
bool lm_backend_open_audio(void) { return false; }
void lm_backend_feed_audio(void) {}
void lm_backend_lock_audio(bool locked) { (void)locked; }
void lm_backend_close_audio(void) {}
bool lm_backend_poll(lm_pad *pad) { return *pad = (lm_pad){0, 0, 0, 0}, false; }
uint64_t lm_backend_microseconds(void) { return 0; }
void lm_backend_rest(void) {}
const char *lm_desktop_save_folder(void) { return NULL; }
void lm_backend_alert(const char *message) { lm_backend_print(message); }
