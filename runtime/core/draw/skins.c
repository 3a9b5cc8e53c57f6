/* Each of the scene's rigs has room for one pose, and there are spare ones for spawned copies, for
 * views of other times and for the player's earlier selves. */
#include "skins.h"

#include "../base/arena.h"
#include "../world/animation.h"
#include "../world/clock.h"
#include "usage.h"
#include "vertex.h"

#define SELVES 4
#define MOST_SPARE_POSES 24
#define FAR 1e12f
#define SAME_AXES 1e-4f /* of their length, which moves no vertex by a step */

lm_pose_pool lm_poses;

static struct {
    uint32_t spare_left;
    const lm_cue *recalled;
    lm_matrix *placements; /* by skin: of the rig's space, in the object's */
    /* The last skin's pose, and what decided it. The skins of one character come in a row. */
    lm_placed_pose last;
    lm_matrix last_rig_to_world;
    const lm_rig_record *last_rig; /* NULL if the next skin must find its own stance */
    lm_index last_parent;
    float last_time_offset;
    lm_batch_record batch;
    /* The load that was last deformed. */
    lm_vertex_pair *deformed;
    const lm_vertex_pair *source;
    const lm_pose *pose;
    uint32_t pair_count;
} state;

const char *lm_skins_open(void)
{
    LM_ADOPT(lm_poses);
    LM_ADOPT(state);
    if (lm_rigs.count == 0) return NULL;
    uint32_t for_portals = lm_scene.portal_count ? lm_rigs.count + SELVES : 0, largest = 0;
    uint32_t spare = lm_fewest(lm_scene.settings->spare_objects + for_portals, MOST_SPARE_POSES);
    for (const lm_rig_record *rig = lm_rigs.rigs; rig < lm_rigs.rigs + lm_rigs.count; rig++) {
        lm_poses.bone_capacity += rig->bones.count;
        largest = lm_most(largest, rig->bones.count);
    }
    lm_poses.capacity = lm_rigs.count + spare;
    lm_poses.bone_capacity += spare * largest;
    bool taken = LM_TAKE(lm_poses.items, lm_poses.capacity) &&
                 LM_TAKE(lm_poses.bones, lm_poses.bone_capacity) &&
                 LM_TAKE(state.deformed, LM_CACHE_VERTICES / 2) &&
                 LM_TAKE(state.placements, lm_rigs.skin_count);
    if (!taken) return LM_OUT_OF_MEMORY;
    for (uint32_t i = 0; i < lm_rigs.skin_count; i++)
        state.placements[i] =
            lm_animation_placement(&lm_rigs.skins[i].placement, (lm_range){0, 0}, 0);
    return NULL;
}

void lm_skins_reset(void)
{
    lm_poses.count = lm_poses.bone_count = 0;
    state.spare_left = lm_poses.capacity - lm_rigs.count;
    state.source = NULL;
    state.last.pose = NULL;
    state.last_rig = NULL;
}

void lm_skins_rewind(void)
{
    for (lm_pose *pose = lm_poses.items; pose < lm_poses.items + lm_poses.count; pose++)
        if (pose->skeleton.stance.count == 1) lm_skeleton_rewind(&pose->skeleton);
}

typedef struct {
    lm_vec3 low, high;
} extent;

static inline void extend(extent *e, lm_vec3 p, float r)
{
    *e = (extent){
        {lm_min(e->low.x, p.x - r), lm_min(e->low.y, p.y - r), lm_min(e->low.z, p.z - r)},
        {lm_max(e->high.x, p.x + r), lm_max(e->high.y, p.y + r), lm_max(e->high.z, p.z + r)}};
}

/* A blend can reach beyond its motions' boxes, so it is posed at once, in the rig's space, and then
 * moved to the middle of its own box. Returns half of that box. */
static lm_vec3 measure_blend(lm_skeleton *skeleton)
{
    const lm_rig_record *rig = skeleton->stance.rig;
    const lm_bone_record *bones = lm_rigs.bones + rig->bones.first;
    skeleton->center = lm_v3(0, 0, 0);
    skeleton->per_metre = 1;
    lm_skeleton_advance(skeleton, rig->bones.count);
    extent e = {{FAR, FAR, FAR}, {-FAR, -FAR, -FAR}};
    for (uint32_t i = 0; i < rig->bones.count; i++)
        if (bones[i].radius > 0)
            extend(&e, lm_matrix_point(&skeleton->bones[i], bones[i].center), bones[i].radius);
    skeleton->center = lm_mul(lm_add(e.low, e.high), 0.5f);
    skeleton->per_metre = 1 / rig->step;
    for (lm_matrix *m = skeleton->bones; m < skeleton->bones + rig->bones.count; m++)
        m->origin = lm_mul(lm_sub(m->origin, skeleton->center), skeleton->per_metre);
    return lm_sub(e.high, skeleton->center);
}

static void begin_pose(lm_pose *pose, const lm_stance *stance)
{
    lm_skeleton *skeleton = &pose->skeleton;
    skeleton->stance = *stance;
    skeleton->bones = lm_poses.bones + lm_poses.bone_count;
    skeleton->per_metre = 1 / stance->rig->step;
    lm_poses.bone_count += stance->rig->bones.count;
    lm_skeleton_rewind(skeleton);
    if (stance->count == 1)
        lm_layer_box(stance->layers, &skeleton->center, &pose->half);
    else
        pose->half = measure_blend(skeleton);
    pose->half = lm_mul(pose->half, skeleton->per_metre);
}

static const lm_pose *pose_for(const lm_stance *stance)
{
    const lm_pose *other = NULL;
    for (const lm_pose *p = lm_poses.items + lm_poses.count; p-- > lm_poses.items;) {
        if (lm_stances_match(&p->skeleton.stance, stance)) return p;
        if (p->skeleton.stance.rig == stance->rig) other = p;
    }
    if (other && state.spare_left == 0) {
        lm_usage_hit(LM_BUDGET_POSES);
        return other;
    }
    state.spare_left -= other != NULL;
    lm_pose *pose = &lm_poses.items[lm_poses.count++];
    begin_pose(pose, stance);
    return pose;
}

void lm_skins_recall(const lm_cue *cue)
{
    state.recalled = cue;
    state.last_rig = NULL;
}

static const lm_pose *pose_of(lm_index skin, const lm_rig_record *rig, float time_offset)
{
    lm_index parent = lm_world.slots[skin].parent;
    if (rig == state.last_rig && parent == state.last_parent &&
        time_offset == state.last_time_offset)
        return state.last.pose;
    state.last_rig = rig;
    state.last_parent = parent;
    state.last_time_offset = time_offset;
    float frame =
        time_offset == 0 ? lm_clock.frame : lm_clock_frame_at(lm_clock.time + (double)time_offset);
    lm_stance stance = state.recalled ? lm_rigs_stance_from(rig, state.recalled, 1, frame)
                                      : lm_rigs_stance_of_skin(skin, frame);
    return pose_for(&stance);
}

static inline float sum_of(lm_vec3 v) { return fabsf(v.x) + fabsf(v.y) + fabsf(v.z); }

/* Whether two matrices put a rig in one place, but for rounding. */
static bool coincide(const lm_matrix *a, const lm_matrix *b, float step)
{
    float unit = sum_of(a->x);
    float axes =
        sum_of(lm_sub(a->x, b->x)) + sum_of(lm_sub(a->y, b->y)) + sum_of(lm_sub(a->z, b->z));
    return axes <= SAME_AXES * unit && sum_of(lm_sub(a->origin, b->origin)) <= step * unit;
}

const lm_placed_pose *lm_skins_pose(lm_index skin, float time_offset, const lm_matrix *world)
{
    const lm_skin_record *record = lm_skin_of(skin);
    const lm_pose *pose = pose_of(skin, &lm_rigs.rigs[record->rig], time_offset);
    lm_matrix rig_to_world = lm_matrix_mul(world, &state.placements[record - lm_rigs.skins]);
    float step = pose->skeleton.stance.rig->step;
    lm_placed_pose *last = &state.last;
    if (pose == last->pose && coincide(&rig_to_world, &state.last_rig_to_world, step)) return last;
    last->pose = pose;
    last->serial++;
    last->placed = state.last_rig_to_world = rig_to_world;
    last->placed.origin = lm_matrix_point(&rig_to_world, pose->skeleton.center);
    lm_matrix_scale(&last->placed, lm_v3(step, step, step));
    last->bounds =
        (lm_sphere){last->placed.origin, lm_length(pose->half) * lm_matrix_stretch(&last->placed)};
    return last;
}

const lm_batch_record *lm_skins_batch(const lm_pose *pose, const lm_batch_record *batch)
{
    state.batch.material = batch->material;
    const lm_rig_record *rig = pose->skeleton.stance.rig;
    const uint8_t *numbers = lm_rigs.pair_bones + batch->pairs.first;
    float per_metre = pose->skeleton.per_metre;
    extent e = {{FAR, FAR, FAR}, {-FAR, -FAR, -FAR}};
    for (uint32_t i = 0; i < batch->pairs.count; i++) {
        if (i > 0 && numbers[i] == numbers[i - 1]) continue;
        const lm_bone_record *bone = &lm_rigs.bones[rig->bones.first + numbers[i]];
        extend(&e, lm_matrix_point(lm_pose_bone(pose, numbers[i]), lm_mul(bone->center, per_metre)),
               bone->radius * per_metre + 1);
    }
    state.batch.center = lm_mul(lm_add(e.low, e.high), 0.5f);
    state.batch.half = lm_sub(e.high, state.batch.center);
    return &state.batch;
}

const lm_vertex_pair *lm_skins_deform(const lm_draw *draw)
{
    const lm_pose *pose = draw->instance->pose;
    if (draw->pairs == state.source && pose == state.pose && draw->pair_count == state.pair_count)
        return state.deformed;
    state.source = draw->pairs;
    state.pose = pose;
    state.pair_count = draw->pair_count;
    memcpy(state.deformed, draw->pairs, draw->pair_count * sizeof *draw->pairs);
    const uint8_t *numbers = lm_draw_bones(draw);
    lm_matrix turn = LM_IDENTITY;
    for (uint32_t i = 0; i < 2u * draw->pair_count; i++) {
        const lm_matrix *bone = lm_pose_bone(pose, numbers[i / 2]);
        if (i == 0 || numbers[i / 2] != numbers[(i - 1) / 2]) /* as the RSP turns normals */
            turn = (lm_matrix){
                .x = lm_normalize(bone->x), .y = lm_normalize(bone->y), .z = lm_normalize(bone->z)};
        lm_vertex_place(state.deformed, i,
                        lm_matrix_point(bone, lm_vertex_position(draw->pairs, i)),
                        lm_matrix_vector(&turn, lm_vertex_normal(draw->pairs, i)));
    }
    return state.deformed;
}
