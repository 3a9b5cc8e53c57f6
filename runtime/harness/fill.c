/* Each triangle is clipped, and charged for its area. A coarse depth buffer says how much of it
 * passes the depth test. exporters/measure/costs.py has the same prices. */
#include "fill.h"

#include <string.h>

#include "../core/draw/hud.h"
#include "../core/draw/seams.h"
#include "../core/draw/skins.h"
#include "../core/draw/vertex.h"

#define SPACING 5   /* pixels from one sample of depth to the next */
#define NUDGE 0.01f /* pixels: keeps a sample off the diagonal that two triangles share */
#define COLUMNS (LM_SCREEN_WIDTH / SPACING)
#define ROWS (LM_SCREEN_HEIGHT / SPACING)
#define SCREEN_PIXELS (LM_SCREEN_WIDTH * LM_SCREEN_HEIGHT)

/* Microseconds, as measured on a console for a whole screen: by whether the colour underneath is
 * read, and then by whether a pixel takes two cycles. Depth has a memory bank of its own. */
static const float UNTESTED[2][2] = {{1310, 2540}, {2880, 2820}};
static const float FAILING[2][2] = {{1710, 2840}, {2900, 3100}};
static const float PASSING[2][2] = {{4140, 4060}, {5440, 5330}};
#define CLEAR 400.0f
#define CYCLE (1 / 62.5f)
#define PRIMITIVE (14 * CYCLE)
#define SCANLINE (12 * CYCLE)
#define TEXTURE_BYTE (CYCLE / 8)

typedef struct {
    float passing, failing; /* for a whole screen */
    bool tests_depth, writes_depth;
} mode;

typedef struct {
    float x, y, z, w; /* x and y in pixels, and z as depth, each times w */
} clip_point;

static uint16_t depths[ROWS][COLUMNS];
static lm_rect scissor;
static mode in_use;
static float total;

static bool passes(int row, int column, const lm_ramp *depth, bool writes)
{
    lm_point middle = {((float)column + 0.5f) * SPACING, ((float)row + 0.5f) * SPACING};
    uint16_t own = (uint16_t)(lm_clamp(lm_ramp_at(depth, middle), 0, 1) * UINT16_MAX);
    if (in_use.tests_depth && own >= depths[row][column]) return false;
    if (writes) depths[row][column] = own;
    return true;
}

/* How many samples come before a place on the screen, in a line of `count`. */
static int samples_before(float place, int count)
{
    return (int)lm_clamp(place / SPACING + 0.5f, 0, (float)count);
}

/* A polygon that falls between the samples does as the nearest one would. */
static float share_passing(const lm_window *polygon, lm_rect box, const lm_ramp *depth)
{
    int tried = 0, passed = 0;
    for (int row = samples_before(box.top, ROWS); row < samples_before(box.bottom, ROWS); row++) {
        float y = ((float)row + 0.5f) * SPACING + NUDGE, left = LM_SCREEN_WIDTH, right = 0;
        const lm_point *end = polygon->points + polygon->count;
        for (const lm_point *a = end - 1, *b = polygon->points; b < end; a = b++) {
            if ((a->y <= y) == (b->y <= y)) continue;
            float x = a->x + (b->x - a->x) * (y - a->y) / (b->y - a->y);
            left = lm_min(left, x), right = lm_max(right, x);
        }
        for (int i = samples_before(left, COLUMNS); i < samples_before(right, COLUMNS);
             i++, tried++)
            passed += passes(row, i, depth, in_use.writes_depth);
    }
    if (tried) return (float)passed / (float)tried;
    lm_point middle = lm_window_middle(polygon);
    return passes((int)lm_clamp(middle.y / SPACING, 0, ROWS - 1),
                  (int)lm_clamp(middle.x / SPACING, 0, COLUMNS - 1),
                  &(lm_ramp){0, 0, lm_ramp_at(depth, middle)}, false);
}

/* Twice its area, which is positive if it runs clockwise. */
static float winding_of(const lm_corner c[3])
{
    return (c[1].x - c[0].x) * (c[2].y - c[0].y) - (c[1].y - c[0].y) * (c[2].x - c[0].x);
}

static void charge_triangle(const lm_corner c[3])
{
    float twice = winding_of(c);
    if (!(fabsf(twice) > 1e-4f)) return;
    lm_point room[LM_WINDOW_POINTS];
    for (int i = 0; i < 3; i++) room[i] = (lm_point){c[i].x, c[i].y};
    lm_window polygon = {room, 3};
    const lm_ramp sides[] = {{1, 0, -(float)scissor.left},
                             {-1, 0, scissor.right},
                             {0, 1, -(float)scissor.top},
                             {0, -1, scissor.bottom}};
    for (int i = 0; i < 4; i++)
        if (!lm_window_clip(&polygon, &sides[i])) return;

    float to_second = c[1].depth - c[0].depth, to_third = c[2].depth - c[0].depth;
    lm_ramp depth = {(to_second * (c[2].y - c[0].y) - to_third * (c[1].y - c[0].y)) / twice,
                     (to_third * (c[1].x - c[0].x) - to_second * (c[2].x - c[0].x)) / twice, 0};
    depth.base = c[0].depth - lm_ramp_at(&depth, (lm_point){c[0].x, c[0].y});
    lm_rect box = lm_window_bounds(&polygon);
    float share = share_passing(&polygon, box, &depth);
    float price = share * in_use.passing + (1 - share) * in_use.failing;
    total += fabsf(lm_window_area(&polygon)) / SCREEN_PIXELS * price + PRIMITIVE +
             SCANLINE * (float)(box.bottom - box.top);
}

static lm_corner on_screen(clip_point p) { return (lm_corner){p.x / p.w, p.y / p.w, p.z / p.w}; }

static void charge_face(const clip_point *const face[3], const lm_draw *draw)
{
    lm_corner kept[4];
    int count = 0;
    for (int i = 0, before = 2; i < 3; before = i++) {
        clip_point a = *face[before], b = *face[i];
        if ((a.z >= 0) != (b.z >= 0)) {
            float t = a.z / (a.z - b.z), w = a.w + (b.w - a.w) * t;
            if (!(w > 1e-9f)) return;
            kept[count++] =
                on_screen((clip_point){a.x + (b.x - a.x) * t, a.y + (b.y - a.y) * t, 0, w});
        }
        if (b.z >= 0 && !(b.w > 1e-9f)) return;
        if (b.z >= 0) kept[count++] = on_screen(b);
    }
    for (int i = 2; i < count; i++) {
        lm_corner triangle[3] = {kept[0], kept[i - 1], kept[i]};
        if (!lm_draw_culls(draw, winding_of(triangle) < 0)) charge_triangle(triangle);
    }
}

static void charge_load(const lm_lens *lens, const lm_draw *load)
{
    float columns[4][4];
    lm_plan_project(lens, &load->instance->to_view, columns);
    clip_point cache[LM_CACHE_VERTICES];
    const lm_vertex_pair *pairs = lm_draw_vertices(load);
    for (uint32_t i = 0; i < 2u * load->pair_count; i++) {
        lm_vec3 p = lm_vertex_position(pairs, i);
        float v[4];
        for (int k = 0; k < 4; k++)
            v[k] = columns[0][k] * p.x + columns[1][k] * p.y + columns[2][k] * p.z + columns[3][k];
        cache[i] = (clip_point){(v[3] + v[0]) * (LM_SCREEN_WIDTH / 2),
                                (v[3] - v[1]) * (LM_SCREEN_HEIGHT / 2), v[2] + v[3], v[3]};
    }
    for (lm_strip_walk walk = lm_strip_start(load->indices, load->index_count);
         lm_strip_next(&walk);) {
        uint8_t at[3];
        lm_strip_triangle(&walk, at);
        charge_face((const clip_point *[]){&cache[at[0]], &cache[at[1]], &cache[at[2]]}, load);
    }
}

static void charge_texture(uint32_t index)
{
    if (index == LM_NONE) return;
    const lm_texture_record *texture = &lm_scene.materials.textures[index];
    uint32_t palette = lm_texture_has_palette(texture) ? 8 * texture->colors : 0; /* one a cycle */
    total += (float)(lm_texture_stride(texture) * texture->height + palette) * TEXTURE_BYTE;
}

/* As in n64/material.c. Fog shares the blender with blending or anti-aliasing, in a second cycle.
 */
static void use_material(uint32_t index)
{
    const lm_material_record *material = &lm_scene.materials.records[index];
    uint32_t flags = material->flags;
    bool blends = flags & LM_MATERIAL_BLEND;
    bool smooths = !(flags & LM_MATERIAL_CLIP) && !lm_seams_may_hide(index);
    bool two = flags & LM_MATERIAL_TWO_CYCLES || (flags & LM_MATERIAL_FOG && (blends || smooths));
    in_use = (mode){PASSING[blends][two], FAILING[blends][two], true, !blends};
    charge_texture(material->tiles[0].texture);
    if (material->tiles[1].texture != material->tiles[0].texture)
        charge_texture(material->tiles[1].texture);
}

static void charge_meshes(const lm_lens *lens, const lm_draw *first)
{
    uint32_t material = LM_NONE;
    for (const lm_draw *draw = first; draw; draw = draw->next) {
        if (draw->material != material) use_material(material = draw->material);
        LM_EACH_LOAD (load, draw) charge_load(lens, &load);
    }
}

static void charge_hud(void)
{
    uint32_t count, texture = LM_NONE;
    const lm_sprite *sprite = lm_hud_sprites(&count);
    for (const lm_sprite *end = sprite + count; sprite < end; sprite++) {
        if (sprite->texture != texture) charge_texture(texture = sprite->texture);
        total += (float)(sprite->width * sprite->height) / SCREEN_PIXELS * UNTESTED[true][false] +
                 PRIMITIVE + SCANLINE * sprite->height;
    }
}

uint32_t lm_fill_estimate(const lm_plan *plan)
{
    memset(depths, 0xFF, sizeof depths);
    scissor = LM_WHOLE_SCREEN;
    total = plan->clears ? 2 * CLEAR : CLEAR;
    for (const lm_command *c = plan->commands; c < plan->commands + plan->command_count; c++) {
        switch (c->type) {
        case LM_COMMAND_SCISSOR: scissor = c->scissor; break;
        case LM_COMMAND_SHAPE:
            /* Each makes at most the three trips to memory that a tested pixel does. */
            in_use = (mode){PASSING[0][0], FAILING[0][0], c->shape.mode == LM_SHAPE_SOLID, true};
            lm_shape_triangulate(&c->shape, charge_triangle);
            in_use.passing = CLEAR;
            lm_shape_triangulate_clearing(&c->shape, charge_triangle);
            break;
        case LM_COMMAND_MESHES: charge_meshes(&c->meshes.lens, c->meshes.first); break;
        }
    }
    charge_hud();
    return (uint32_t)lm_clamp(total, 0, 1e9f);
}
