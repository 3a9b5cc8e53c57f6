/* The console's display, and the order of a frame on it. */
#include <libdragon.h>
#include <t3d/t3d.h>

#include "../core/backend.h"
#include "../core/draw/materials.h"
#include "../core/draw/skins.h"
#include "hud.h"
#include "meshes.h"
#include "shapes.h"
#include "viewport.h"

#define MARGIN 16 /* pixels that a television may hide */
#define GLYPH 8
#define BLOCK_DRAWS 32 /* in each block of a rehearsal */

static surface_t *depth, *measured;
static rspq_syncpoint_t last_frame;
static bool display_on;

static void start_display(void)
{
    if (!display_on)
        display_init(RESOLUTION_320x240, DEPTH_16_BPP, 3, GAMMA_NONE, FILTERS_RESAMPLE_ANTIALIAS);
    display_on = true;
}

const char *lm_backend_open(bool windowless)
{
    start_display();
    depth = display_get_zbuf(); /* in the last bank of memory, away from the frame buffers */
    rdpq_init();
    t3d_init((T3DInitParams){0});
    last_frame = rspq_syncpoint_new();
    return depth->buffer ? NULL : "The game's code leaves no memory for the screen.";
}

const char *lm_backend_open_level(void)
{
    lm_n64_hud_open();
    return lm_meshes_open();
}

void lm_backend_close_level(void) { lm_meshes_close(); }

void lm_backend_close(void)
{
    for (;;) wait_ms(1000);
}

static void begin(surface_t *screen, const lm_plan *plan)
{
    color_t background = color_from_packed32(lm_scene.settings->background);
    rdpq_attach(screen, depth);
    if (plan->clears) rdpq_clear(background);
    rdpq_clear_z(0xFFFC);
    rdpq_set_fog_color(background);
}

/* Calls `pause`, if it is not NULL, after each shape and each draw. */
static void carry_out(const lm_plan *plan, void (*pause)(void))
{
    lm_meshes_begin_frame(plan);
    for (const lm_command *c = plan->commands; c < plan->commands + plan->command_count; c++) {
        switch (c->type) {
        case LM_COMMAND_SCISSOR: lm_viewport_scissor(c->scissor); break;
        case LM_COMMAND_SHAPE:
            lm_shapes_draw(&c->shape, depth);
            if (pause) pause();
            break;
        case LM_COMMAND_MESHES:
            lm_materials_begin_view(c->meshes.time_offset);
            lm_meshes_begin_view(&c->meshes.lens);
            for (const lm_draw *draw = c->meshes.first; draw; draw = draw->next) {
                lm_meshes_draw(draw);
                if (pause) pause();
            }
            break;
        }
    }
}

/* With the CPU and libdragon's built-in letters, in lines that break between words. */
static void write_text(surface_t *screen, const char *text)
{
    enum { COLUMNS = (LM_SCREEN_WIDTH - 2 * MARGIN) / GLYPH };
    graphics_set_color(graphics_make_color(255, 255, 255, 255), graphics_make_color(0, 0, 0, 255));
    for (int y = MARGIN; *text; y += GLYPH) {
        int length = strcspn(text, "\n");
        if (length > COLUMNS)
            for (length = COLUMNS; length > 1 && text[length] != ' ';) length--;
        for (int i = 0; i < length; i++)
            graphics_draw_character(screen, MARGIN + i * GLYPH, y, text[i]);
        text += length + strspn(text + length, " \n");
    }
}

uint32_t lm_backend_draw(const lm_plan *plan, void (*overlay)(void), const char *caption)
{
    surface_t *screen = display_get();
    uint64_t start = get_ticks_us();
    rspq_syncpoint_wait(last_frame);
    begin(screen, plan);
    carry_out(plan, NULL);
    if (overlay) lm_viewport_hand_over(plan, overlay);
    lm_n64_hud_draw();
    last_frame = rspq_syncpoint_new();
    if (caption) {
        rdpq_detach_wait();
        write_text(screen, caption);
        display_show(screen);
    } else {
        rdpq_detach_show();
    }
    return get_ticks_us() - start;
}

static struct {
    uint32_t draws;
    uint64_t paused; /* ticks */
} rehearsal;

static void renew_block(void)
{
    if (++rehearsal.draws % BLOCK_DRAWS) return;
    uint64_t start = get_ticks();
    rspq_block_free(rspq_block_end());
    rspq_block_begin();
    rehearsal.paused += get_ticks() - start;
}

/* A CPU that gets ahead waits for the RSP. So its own time is that of going through the frame once
 * more, into blocks that are never run. They are small, since the scene may leave little memory. */
static uint32_t rehearse(const lm_plan *plan)
{
    lm_skins_rewind();
    uint64_t start = get_ticks_us();
    rehearsal.draws = rehearsal.paused = 0;
    rspq_block_begin();
    carry_out(plan, renew_block);
    lm_n64_hud_draw();
    rspq_block_t *last = rspq_block_end();
    uint32_t time = get_ticks_us() - start - TICKS_TO_US(rehearsal.paused);
    rspq_block_free(last);
    return time;
}

lm_frame_cost lm_backend_measure(const lm_plan *plan, void (*overlay)(void), const char *caption)
{
    if (!measured) measured = display_get();
    begin(measured, plan);
    rspq_wait();
    uint64_t start = get_ticks_us();
    carry_out(plan, NULL);
    if (overlay) lm_viewport_hand_over(plan, overlay);
    lm_n64_hud_draw();
    rdpq_detach_wait();
    lm_frame_cost cost = {.rsp_us = get_ticks_us() - start};
    cost.cpu_us = rehearse(plan);
    if (caption) write_text(measured, caption);
    return cost;
}

void lm_backend_read_row(int y, uint8_t rgb[LM_SCREEN_WIDTH][3])
{
    const uint16_t *row = (const uint16_t *)((const char *)measured->buffer + y * measured->stride);
    for (int x = 0; x < LM_SCREEN_WIDTH; x++) {
        for (int channel = 0; channel < 3; channel++) {
            uint32_t five = row[x] >> (11 - 5 * channel) & 31;
            rgb[x][channel] = five << 3 | five >> 2;
        }
    }
}

void lm_backend_alert(const char *message)
{
    start_display();
    surface_t *screen = display_get();
    graphics_fill_screen(screen, graphics_make_color(0, 0, 0, 255));
    write_text(screen, message);
    display_show(screen);
}
