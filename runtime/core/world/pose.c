#include "pose.h"

#include "../base/arena.h"
#include "../scene/file.h"
#include "clock.h"
#include "constraints/solver.h"
#include "order.h"
#include "timeline.h"

typedef struct {
    lm_matrix matrix;
    uint16_t flags;
} saved_pose;

/* The present, while a view has the world posed otherwise. */
static struct {
    saved_pose *poses; /* by position in the order */
    uint16_t flags;    /* the objects with any of these have been saved */
    float offset;      /* of the time that is shown instead */
} saved;

/* Fits an object's bounding sphere to where it is now. */
static void measure(lm_index index)
{
    uint32_t mesh_index = lm_record_of(index)->mesh;
    if (mesh_index == LM_NONE) {
        lm_world.bounds[index].radius = -1;
        return;
    }
    const lm_mesh_record *mesh = &lm_scene.meshes[mesh_index];
    lm_matrix m = lm_world.matrices[index];
    lm_vec3 center = lm_matrix_point(&m, mesh->origin);
    lm_matrix_scale(&m, mesh->step);
    lm_world.bounds[index] = (lm_sphere){center, mesh->radius * lm_matrix_stretch(&m)};
}

static void measure_all(uint16_t mask)
{
    for (uint32_t i = 0; i < lm_world.order_count; i++)
        if (lm_world.slots[lm_world.order[i]].flags & mask) measure(lm_world.order[i]);
}

const char *lm_pose_open(void)
{
    LM_ADOPT(saved);
    if (!LM_TAKE(saved.poses, lm_world.slot_capacity)) return LM_OUT_OF_MEMORY;
    if (!lm_order_update(true)) return lm_file_damaged("objects that depend on each other");
    lm_constraint_solver_compile(0);
    measure_all(LM_ALIVE);
    lm_world.reorder = true;
    return NULL;
}

void lm_pose_update(uint16_t mask)
{
    if (lm_world.reorder) {
        lm_order_update(false);
        lm_constraint_solver_compile(lm_clock.frame);
    } else {
        lm_constraint_solver_run(mask, lm_clock.frame, NULL);
    }
}

void lm_pose_before_physics(void)
{
    lm_pose_update(LM_LIVE);
    lm_world.edited = false;
}

void lm_pose_after_physics(void) { lm_pose_update(lm_world.edited ? LM_LIVE : LM_PHYSICAL); }

/* Saves the objects with `flag`, unless they have been saved already. */
static void save(uint16_t flag)
{
    if (saved.flags & flag) return;
    for (uint32_t i = 0; i < lm_world.order_count; i++) {
        lm_index index = lm_world.order[i];
        uint16_t flags = lm_world.slots[index].flags;
        if (flags & flag && !(flags & saved.flags))
            saved.poses[i] = (saved_pose){lm_world.matrices[index], flags};
    }
    saved.flags |= flag;
}

static void restore(uint16_t mask)
{
    for (uint32_t i = 0; mask && i < lm_world.order_count; i++) {
        lm_index index = lm_world.order[i];
        if (!(lm_world.slots[index].flags & mask)) continue;
        lm_world.matrices[index] = saved.poses[i].matrix;
        lm_world.slots[index].flags = saved.poses[i].flags;
    }
}

void lm_pose_save(void)
{
    if (lm_world.reorder) lm_pose_update(LM_LIVE);
    saved.flags = 0;
    saved.offset = 0;
    measure_all(LM_LIVE);
}

void lm_pose_show(float offset, const lm_matrix *camera)
{
    double time = lm_clock.time + (double)offset;
    float frame = offset == 0 ? lm_clock.frame : lm_clock_frame_at(time);
    if (offset != saved.offset) {
        save(LM_TIMED);
        restore(LM_TIMED);
        if (offset != 0) {
            lm_timeline_show(time);
            lm_constraint_solver_run(LM_TIMED, frame, NULL);
        }
        measure_all(LM_TIMED);
        saved.offset = offset;
    }
    if (camera) {
        save(LM_PER_VIEW);
        lm_constraint_solver_run(LM_PER_VIEW, frame, camera);
        measure_all(LM_PER_VIEW);
    }
}

void lm_pose_restore(void) { restore(saved.flags); }
