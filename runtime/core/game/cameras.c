#include "cameras.h"

#include "../base/arena.h"
#include "../world/animation.h"
#include "../world/clock.h"
#include "player.h"

#define SMALLEST 1e-4f

static lm_object chosen; /* by game code */

const char *lm_cameras_open(void)
{
    LM_ADOPT(chosen);
    return NULL;
}

void lm_cameras_choose(lm_object camera) { chosen = camera; }

/* The record of the camera that the scene and its markers ask for. */
static lm_index directed(float frame)
{
    uint32_t camera = lm_scene.settings->camera;
    for (uint32_t i = 0; i < lm_scene.cut_count; i++) {
        if (lm_scene.cuts[i].frame > frame + LM_FRAME_SLACK) break;
        camera = lm_scene.cuts[i].camera;
    }
    return (lm_index)camera;
}

lm_index lm_cameras_viewer(void)
{
    if (lm_index_of(chosen) != LM_NO_INDEX) return lm_index_of(chosen);
    return lm_player_index() != LM_NO_INDEX ? lm_player_index() : directed(lm_clock.frame);
}

lm_camera lm_cameras_current(void)
{
    float frame = lm_clock.frame;
    bool by_game = lm_index_of(chosen) != LM_NO_INDEX;
    bool is_players = !by_game && lm_player_index() != LM_NO_INDEX;
    const lm_object_record *lens =
        by_game ? lm_record_of(lm_index_of(chosen)) : &lm_scene.objects[directed(frame)];

    lm_index viewer = lm_cameras_viewer();
    lm_camera camera = {0};
    camera.object = lm_world.slots[viewer].flags & LM_ALIVE ? viewer : LM_NO_INDEX;
    if (is_players) {
        camera.eye = camera.followed = lm_player_camera(&camera.time_offset);
    } else {
        camera.followed = lm_world.matrices[viewer];
        /* Blender keeps a camera's line of sight, and squares the other two axes up to it. */
        const lm_matrix *m = &camera.followed;
        lm_matrix sight = {m->y, m->z, m->x, m->origin};
        if (lm_matrix_determinant(m) < 0) sight.z = lm_mul(sight.z, -1.0f);
        sight = lm_matrix_rotation(&sight);
        camera.eye = (lm_matrix){sight.z, sight.x, sight.y, m->origin};
    }
    camera.orthographic = lm_scene.cameras[lens->camera].orthographic;
    lm_frustum *f = &camera.frustum;
    *f = lm_animation_frustum(lens, frame);
    f->right = lm_max(f->right, f->left + SMALLEST * (1 + fabsf(f->left)));
    f->top = lm_max(f->top, f->bottom + SMALLEST * (1 + fabsf(f->bottom)));
    f->clip_start = lm_max(f->clip_start, SMALLEST);
    f->clip_end = lm_max(f->clip_end, f->clip_start * 1.001f);
    return camera;
}
