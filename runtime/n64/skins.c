/* A bone is the model-view matrix, so it is converted once for all its meshes and views. That is
 * left until it is first needed, so that the RSP can start on the bones before it. */
#include "skins.h"

#include "../core/base/arena.h"
#include "../core/draw/skins.h"
#include "matrices.h"

/* Beyond these, the eye's place in a bone's space could overflow. */
#define FARTHEST_EYE 1e8f
#define LEAST_VOLUME 1e-6f

static struct {
    T3DMat4FP *bones; /* beside lm_poses.bones, and then one for vertices that are posed already */
    uint32_t *frames, frame; /* in which each bone was last converted */
    const T3DMat4FP *loaded;
} level;

/* The eye of the instance in hand, which is found when a cone first needs it. */
static struct {
    enum { EYE_UNSOUGHT, EYE_FOUND, EYE_NOWHERE } state;
    lm_vec3 in_pose, in_bone;
    const lm_matrix *bone;
} eye;

static inline uint32_t fixed(float x) { return (int32_t)(x * (65536 / LM_SKIN_SHRINK)); }

/* Four numbers in 16.16: their whole parts, and then their fractions. */
static inline void put_column(volatile uint32_t *words, lm_vec3 v, uint32_t whole_w)
{
    uint32_t x = fixed(v.x), y = fixed(v.y), z = fixed(v.z);
    words[0] = (x & 0xFFFF0000) | y >> 16;
    words[1] = (z & 0xFFFF0000) | whole_w;
    words[2] = x << 16 | (y & 0xFFFF);
    words[3] = z << 16;
}

/* It writes past the cache, which would first read what it is about to replace. */
static void convert(T3DMat4FP *to, const lm_matrix *from)
{
    volatile uint32_t *words = UncachedAddr(to);
    put_column(words, from->x, 0);
    put_column(words + 4, from->y, 0);
    put_column(words + 8, from->z, 0);
    put_column(words + 12, from->origin, 1);
}

const char *lm_n64_skins_open(void)
{
    LM_ADOPT(level);
    uint32_t count = lm_poses.bone_capacity;
    if (!LM_TAKE(level.bones, count + 1) || !LM_TAKE(level.frames, count)) return LM_OUT_OF_MEMORY;
    data_cache_hit_writeback_invalidate(level.bones, (count + 1) * sizeof *level.bones);
    convert(&level.bones[count], &LM_IDENTITY);
    return NULL;
}

void lm_n64_skins_begin_frame(void) { level.frame++; }

void lm_n64_skins_begin_instance(const lm_lens *lens)
{
    level.loaded = NULL;
    eye.bone = NULL;
    eye.state = lens->orthographic ? EYE_NOWHERE : EYE_UNSOUGHT;
}

static bool find_eye(const lm_instance *instance)
{
    if (eye.state == EYE_UNSOUGHT) {
        eye.in_pose = lm_matrix_invert(&instance->to_view).origin;
        float distance = lm_dot(lm_abs(eye.in_pose), lm_v3(1, 1, 1)); /* 0 if it is flattened */
        eye.state = distance > 0 && distance < FARTHEST_EYE ? EYE_FOUND : EYE_NOWHERE;
    }
    return eye.state == EYE_FOUND;
}

bool lm_n64_skins_faces_away(const lm_draw *load)
{
    const uint8_t *bones = lm_draw_bones(load);
    if (!bones || load->batch >= lm_rigs.cone_count ||
        !(lm_scene.materials.records[load->material].flags & LM_MATERIAL_CULL_BACK))
        return false;
    const lm_cone_record *cone = &lm_rigs.cones[load->batch];
    if (lm_dot(cone->axis, cone->axis) == 0 || !find_eye(load->instance)) return false;
    const lm_matrix *bone = lm_pose_bone(load->instance->pose, bones[0]);
    if (bone != eye.bone) {
        if (!(lm_matrix_determinant(bone) > LEAST_VOLUME)) return false;
        lm_matrix into = lm_matrix_invert(bone);
        eye.in_bone = lm_matrix_point(&into, eye.in_pose);
        eye.bone = bone;
    }
    lm_vec3 way = lm_sub(eye.in_bone, cone->apex);
    return lm_dot(way, cone->axis) > lm_length(way);
}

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
    uint32_t base = pose->skeleton.bones - lm_poses.bones, count = load->pair_count;
    for (uint32_t first = 0, end; first < count; first = end) {
        end = bones[first] == bones[count - 1] ? count : first + 1;
        while (end < count && bones[end] == bones[first]) end++;
        uint32_t bone = base + bones[first];
        if (level.frames[bone] != level.frame) {
            rspq_flush(); /* so that the RSP has work meanwhile */
            convert(&level.bones[bone], lm_pose_bone(pose, bones[first]));
            level.frames[bone] = level.frame;
        }
        load_under(&level.bones[bone], pairs, first, end);
    }
}
