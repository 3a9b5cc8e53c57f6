#include "render.h"

#include "../core/draw/materials.h"
#include "../core/draw/vertex.h"
#include "clip.h"
#include "color.h"
#include "hud.h"
#include "material.h"
#include "shading.h"

static GLuint buffer;
static uint32_t shape_color;

const char *lm_gl_open(void)
{
    lm_gl.GenBuffers(1, &buffer);
    return lm_gl_materials_open(&lm_scene.materials);
}

void lm_gl_close(void)
{
    if (!buffer) return;
    lm_gl_materials_close();
    lm_gl.DeleteBuffers(1, &buffer);
    buffer = 0;
}

static void add_shape_triangle(const lm_corner corners[3])
{
    lm_gl_vertex v[3];
    for (int i = 0; i < 3; i++)
        v[i] = (lm_gl_vertex){
            .position = {corners[i].x * 2 / LM_SCREEN_WIDTH - 1,
                         1 - corners[i].y * 2 / LM_SCREEN_HEIGHT, corners[i].depth * 2 - 1, 1},
            .color = {lm_gl_channel(shape_color, 0), lm_gl_channel(shape_color, 1),
                      lm_gl_channel(shape_color, 2), 1},
        };
    lm_gl_clip_triangle(&v[0], &v[1], &v[2]);
}

static void draw_shape(const lm_shape *shape)
{
    GLboolean paints = shape->mode != LM_SHAPE_DEPTH;
    lm_gl_material_none();
    lm_gl_clip_lift(0);
    lm_gl.Disable(GL_CULL_FACE);
    lm_gl.DepthFunc(shape->mode == LM_SHAPE_SOLID ? GL_LESS : GL_ALWAYS);
    lm_gl.ColorMask(paints, paints, paints, paints);
    shape_color = shape->color;
    lm_shape_triangulate(shape, add_shape_triangle);
    lm_shape_triangulate_clearing(shape, add_shape_triangle);
    lm_gl_stream_flush();
    lm_gl.ColorMask(true, true, true, true);
    lm_gl.DepthFunc(GL_LESS);
}

static void set_state(const lm_draw *draw)
{
    lm_gl_material_apply(draw->material, lm_materials_record(draw->material),
                         lm_scene.settings->background);
    bool back = lm_draw_culls(draw, false);
    (back || lm_draw_culls(draw, true) ? lm_gl.Enable : lm_gl.Disable)(GL_CULL_FACE);
    lm_gl.CullFace(back ? GL_BACK : GL_FRONT);
}

static bool share_state(const lm_draw *a, const lm_draw *b)
{
    return a && b && a->material == b->material && a->instance->mirrored == b->instance->mirrored;
}

static void add_load(const lm_lens *lens, const lm_draw *load)
{
    lm_gl_vertex cache[LM_CACHE_VERTICES];
    lm_gl_shade(lens, load, cache);
    for (lm_strip_walk walk = lm_strip_start(load->indices, load->index_count);
         lm_strip_next(&walk);) {
        uint8_t corners[3];
        lm_strip_triangle(&walk, corners);
        lm_gl_clip_triangle(&cache[corners[0]], &cache[corners[1]], &cache[corners[2]]);
    }
}

static void draw_meshes(const lm_lens *lens, const lm_draw *first)
{
    for (const lm_draw *last = NULL, *draw = first; draw; last = draw, draw = draw->next) {
        if (!share_state(last, draw)) set_state(draw);
        lm_gl_clip_lift(lm_lens_lift(lens, draw));
        LM_EACH_LOAD (load, draw) add_load(lens, &load);
        if (!share_state(draw, draw->next)) lm_gl_stream_flush();
    }
}

static void set_scissor(lm_rect box, int left, int bottom, int zoom)
{
    lm_gl.Scissor(left + box.left * zoom, bottom + (LM_SCREEN_HEIGHT - box.bottom) * zoom,
                  (box.right - box.left) * zoom, (box.bottom - box.top) * zoom);
}

void lm_gl_render(const lm_plan *plan, int left, int bottom, int zoom)
{
    uint32_t background = lm_scene.settings->background;
    lm_gl.Viewport(left, bottom, LM_SCREEN_WIDTH * zoom, LM_SCREEN_HEIGHT * zoom);
    lm_gl.Enable(GL_SCISSOR_TEST);
    lm_gl.Enable(GL_DEPTH_TEST);
    lm_gl.DepthFunc(GL_LESS);
    set_scissor(LM_WHOLE_SCREEN, left, bottom, zoom);
    lm_gl_material_none();
    lm_gl.ClearColor(lm_gl_channel(background, 0), lm_gl_channel(background, 1),
                     lm_gl_channel(background, 2), 1);
    lm_gl.Clear(GL_DEPTH_BUFFER_BIT | (plan->clears ? GL_COLOR_BUFFER_BIT : 0));
    lm_gl_stream_begin(buffer);
    for (const lm_command *c = plan->commands; c < plan->commands + plan->command_count; c++) {
        switch (c->type) {
        case LM_COMMAND_SCISSOR: set_scissor(c->scissor, left, bottom, zoom); break;
        case LM_COMMAND_SHAPE: draw_shape(&c->shape); break;
        case LM_COMMAND_MESHES:
            lm_materials_begin_view(c->meshes.time_offset);
            draw_meshes(&c->meshes.lens, c->meshes.first);
            break;
        }
    }
    set_scissor(LM_WHOLE_SCREEN, left, bottom, zoom);
    lm_gl_hud_draw();
    lm_gl_stream_end();
    lm_gl_material_none();
    lm_gl.UseProgram(0);
    lm_gl.Disable(GL_SCISSOR_TEST);
}

void lm_gl_read_row(int y, uint8_t rgb[LM_SCREEN_WIDTH][3])
{
    uint8_t rgba[LM_SCREEN_WIDTH][4]; /* the only form that ES 2 is sure to give */
    lm_gl.ReadPixels(0, LM_SCREEN_HEIGHT - 1 - y, LM_SCREEN_WIDTH, 1, GL_RGBA, GL_UNSIGNED_BYTE,
                     rgba);
    for (int x = 0; x < LM_SCREEN_WIDTH; x++) memcpy(rgb[x], rgba[x], sizeof *rgb);
}
