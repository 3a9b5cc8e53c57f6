/* A bone is the model-view matrix, so a pose is converted once, for all its meshes and views. */
#include "skins.h"

#include "../core/base/arena.h"
#include "../core/draw/skins.h"
#include "matrices.h"

static struct {
    T3DMat4FP *bones; /* beside lm_poses.bones, and then one for vertices that are posed already */
    uint32_t *frames, frame; /* in which each pose was last converted */
    const T3DMat4FP *loaded;
} level;

/* Two numbers in 16.16, as a word of their whole parts and a word of their fractions. */
static inline void put(uint32_t *words, float a, float b)
{
    uint32_t first = (int32_t)(a * (65536 / LM_SKIN_SHRINK));
    uint32_t second = (int32_t)(b * (65536 / LM_SKIN_SHRINK));
    words[0] = (first & 0xFFFF0000) | second >> 16;
    words[2] = first << 16 | (second & 0xFFFF);
}

static inline void put_column(uint32_t *words, lm_vec3 v, float w)
{
    put(words, v.x, v.y);
    put(words + 1, v.z, w);
}

static void convert(T3DMat4FP *to, const lm_matrix *from, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        uint32_t words[16];
        put_column(words, from[i].x, 0);
        put_column(words + 4, from[i].y, 0);
        put_column(words + 8, from[i].z, 0);
        put_column(words + 12, from[i].origin, LM_SKIN_SHRINK);
        memcpy(&to[i], words, sizeof words);
    }
    data_cache_hit_writeback(to, count * sizeof *to);
}

const char *lm_n64_skins_open(void)
{
    LM_ADOPT(level);
    if (!LM_TAKE(level.bones, lm_poses.bone_capacity + 1) ||
        !LM_TAKE(level.frames, lm_poses.capacity))
        return LM_OUT_OF_MEMORY;
    convert(&level.bones[lm_poses.bone_capacity], &LM_IDENTITY, 1);
    return NULL;
}

void lm_n64_skins_begin_frame(void) { level.frame++; }
void lm_n64_skins_begin_instance(void) { level.loaded = NULL; }

static void load_under(const T3DMat4FP *bone, const lm_vertex_pair *pairs, uint32_t first,
                       uint32_t end)
{
    if (bone != level.loaded) t3d_matrix_set(bone, false);
    level.loaded = bone;
    t3d_vert_load((const T3DVertPacked *)(pairs + first), 2 * first, 2 * (end - first));
}

void lm_n64_skins_load(const lm_draw *load, const lm_vertex_pair *pairs)
{
    const uint8_t *bones = lm_draw_bones(load);
    if (!bones) {
        load_under(&level.bones[lm_poses.bone_capacity], pairs, 0, load->pair_count);
        return;
    }
    const lm_pose *pose = load->instance->pose;
    T3DMat4FP *matrices = level.bones + (pose->bones - lm_poses.bones);
    uint32_t *converted = &level.frames[pose - lm_poses.items];
    if (*converted != level.frame) convert(matrices, pose->bones, pose->stance.rig->bones.count);
    *converted = level.frame;
    for (uint32_t first = 0, end = 1; first < load->pair_count; end++) {
        if (end < load->pair_count && bones[end] == bones[first]) continue;
        load_under(&matrices[bones[first]], pairs, first, end);
        first = end;
    }
}
