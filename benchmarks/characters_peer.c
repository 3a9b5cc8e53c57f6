/* Plays a clip on model.t3dm as Tiny3D's examples do, and prints the time for each step.
 * characters.py defines the camera and the clip above this text. */
#include <libdragon.h>
#include <t3d/t3d.h>
#include <t3d/t3danim.h>
#include <t3d/t3dmodel.h>
#include <t3d/t3dskeleton.h>

int main(void)
{
    debug_init_isviewer();
    dfs_init(DFS_DEFAULT_LOCATION);
    display_init(RESOLUTION_320x240, DEPTH_16_BPP, 3, GAMMA_NONE, FILTERS_RESAMPLE_ANTIALIAS);
    surface_t depth = surface_alloc(FMT_RGBA16, 320, 240), *screen = display_get();
    rdpq_init();
    t3d_init((T3DInitParams){0});

    T3DModel *model = t3d_model_load("rom:/model.t3dm");
    T3DSkeleton skeleton = t3d_skeleton_create(model);
    T3DAnim clip = t3d_anim_create(model, CLIP);
    t3d_anim_attach(&clip, &skeleton);
    T3DMat4FP *placed = malloc_uncached(sizeof *placed);
    t3d_mat4fp_identity(placed);
    rspq_block_begin();
    t3d_matrix_push(placed);
    t3d_model_draw_skinned(model, &skeleton);
    t3d_matrix_pop(1);
    rspq_block_t *block = rspq_block_end();

    T3DViewport viewport = t3d_viewport_create();
    const T3DVec3 view[] = {VIEW};
    for (int step = 0; step <= STEPS; step++) { /* the first warms the caches */
        rdpq_attach(screen, &depth);
        rdpq_clear(RGBA32(0, 0, 0, 255));
        rdpq_clear_z(0xFFFC);
        rspq_wait();

        uint64_t start = get_ticks_us();
        t3d_viewport_set_projection(&viewport, FIELD_OF_VIEW, CLIP_START, CLIP_END);
        t3d_viewport_look_at(&viewport, view, view + 1, &(T3DVec3){{0, 1, 0}});
        t3d_anim_update(&clip, step ? 1 / 60.0f : 0);
        t3d_skeleton_update(&skeleton);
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
