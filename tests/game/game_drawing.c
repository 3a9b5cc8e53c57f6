/* Draws a green triangle and a yellow rectangle, and then leaves every setting in a mess. */
#include <libdragon.h>
#include <t3d/t3d.h>

#include "liminal.h"

#define U(metres) ((int16_t)((metres)*LM_DRAW_UNITS))

static T3DVertPacked *corners;
static T3DMat4FP *placement;

static void start(void)
{
    corners = malloc_uncached(2 * sizeof *corners);
    corners[0] = (T3DVertPacked){.posA = {U(-2), 0, U(-1)}, .posB = {U(2), 0, U(-1)}};
    corners[1] = (T3DVertPacked){.posA = {0, 0, U(1.5)}};
    corners[0].rgbaA = corners[0].rgbaB = corners[1].rgbaA = 0x00FF00FF;
    placement = malloc_uncached(sizeof *placement);
    t3d_mat4fp_from_srt_euler(placement, (float[3]){1, 1, 1}, (float[3]){0, 0, 0},
                              (float[3]){U(10), U(20), U(3)});
}

static void make_a_mess(void)
{
    T3DViewport *viewport = t3d_viewport_get();
    t3d_viewport_set_area(viewport, 10, 10, 50, 50);
    t3d_viewport_attach(viewport);
    t3d_state_set_depth_offset(-9000);
    t3d_state_set_drawflags(T3D_FLAG_CULL_FRONT);
    t3d_state_set_vertex_fx(T3D_VERTEX_FX_CELSHADE_COLOR, 0, 0);
    t3d_state_set_alpha_to_tile(true);
    t3d_state_set_lighting_mode(T3D_LIGHTING_MODE_ADD);
    t3d_light_set_exposure(0.3f);
    t3d_light_set_point(0, (uint8_t[4]){255, 0, 255, 255}, &(T3DVec3){{1, 2, 3}}, 500, true);
    t3d_light_set_count(4);
    t3d_fog_set_range(1, 20);
    t3d_fog_set_enabled(true);
    rdpq_set_fog_color(RGBA32(255, 0, 255, 255));
    rdpq_set_mode_fill(RGBA32(255, 0, 255, 255));
}

static void draw(void)
{
    t3d_matrix_push(placement);
    t3d_vert_load(corners, 0, 4);
    t3d_matrix_pop(1);
    t3d_tri_draw(0, 1, 2);
    t3d_tri_sync();

    rdpq_set_mode_fill(RGBA32(255, 255, 0, 255));
    rdpq_fill_rectangle(16, 16, 80, 32);
    make_a_mess();
}

int main(void) { return lm_game_run(&(lm_game){.start = start, .draw = draw}); }
