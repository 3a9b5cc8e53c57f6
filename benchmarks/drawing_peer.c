/* Draws model.t3dm as Tiny3D's documentation recommends, from a recorded block, and prints the
 * time for each view. drawing.py defines the cameras above this text. */
#include <libdragon.h>
#include <t3d/t3d.h>
#include <t3d/t3dmodel.h>

int main(void)
{
    debug_init_isviewer();
    dfs_init(DFS_DEFAULT_LOCATION);
    display_init(RESOLUTION_320x240, DEPTH_16_BPP, 3, GAMMA_NONE, FILTERS_RESAMPLE_ANTIALIAS);
    surface_t depth = surface_alloc(FMT_RGBA16, 320, 240), *screen = display_get();
    rdpq_init();
    t3d_init((T3DInitParams){0});
    T3DModel *model = t3d_model_load("rom:/model.t3dm");
    rspq_block_begin();
    t3d_model_draw(model);
    rspq_block_t *block = rspq_block_end();

    T3DViewport viewport = t3d_viewport_create();
    t3d_viewport_set_projection(&viewport, FIELD_OF_VIEW, CLIP_START, CLIP_END);
    const T3DVec3 views[] = {VIEWS};
    const int count = sizeof views / sizeof *views / 2;
    for (int frame = 0; frame < 2 * count; frame++) { /* the first round warms the caches */
        const T3DVec3 *eye = &views[frame % count * 2];
        t3d_viewport_look_at(&viewport, eye, eye + 1, &(T3DVec3){{0, 1, 0}});
        rdpq_attach(screen, &depth);
        rdpq_clear(RGBA32(0, 0, 0, 255));
        rdpq_clear_z(0xFFFC);
        rspq_wait();
        uint64_t start = get_ticks_us();
        t3d_frame_start();
        t3d_viewport_attach(&viewport);
        t3d_light_set_ambient((uint8_t[]){80, 80, 80, 255});
        t3d_light_set_directional(0, (uint8_t[]){200, 200, 200, 255},
                                  &(T3DVec3){{0.3f, 0.8f, 0.5f}});
        t3d_light_set_count(1);
        /* A model that was converted without materials sets no flags of its own. */
        t3d_state_set_drawflags(T3D_FLAG_DEPTH | T3D_FLAG_SHADED | T3D_FLAG_CULL_BACK);
        rspq_block_run(block);
        rdpq_detach_wait();
        fprintf(stderr, "%lu\n", (unsigned long)(get_ticks_us() - start));
    }
    fprintf(stderr, "@end\n");
    for (;;) wait_ms(1000);
}
