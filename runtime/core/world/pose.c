#include "pose.h"

#include "../base/arena.h"
#include "../game/history.h"
#include "animation.h"
#include "clock.h"
#include "constraints/stack.h"
#include "order.h"

typedef struct {
    lm_matrix matrix;
    uint16_t flags;
} saved_pose;

static saved_pose *saved; /* by position in the order */
static uint16_t borrowed; /* the flags of the objects that have been saved */
static float shown_offset;

const char *lm_pose_open(void)
{
    return LM_TAKE(saved, lm_world.slot_capacity) ? NULL : LM_OUT_OF_MEMORY;
}

static void place(lm_index index, float frame)
{
    const lm_slot *slot = &lm_world.slots[index];
    lm_matrix *matrix = &lm_world.matrices[index];
    *matrix = slot->flags & LM_KEYED ? lm_animation_local(lm_record_of(index), frame)
                                     : lm_world.locals[index];
    if (slot->parent != LM_NO_INDEX)
        *matrix = lm_matrix_mul(&lm_world.matrices[slot->parent], matrix);
}

static void blink(lm_index index, float frame)
{
    lm_slot *slot = &lm_world.slots[index];
    const lm_object_record *record = lm_record_of(index);
    bool instance = record->flags & LM_OBJECT_INSTANCE && slot->parent != LM_NO_INDEX;
    bool shown = lm_animation_visible(record, frame) && (!instance || lm_is_shown(slot->parent));
    slot->flags = shown ? slot->flags & ~LM_HIDDEN : slot->flags | LM_HIDDEN;
}

/* Poses the whole order from scratch, as it must be after any change to it. */
static void pose_afresh(float frame)
{
    for (uint32_t i = 0; i < lm_world.order_count; i++) {
        lm_index index = lm_world.order[i];
        const lm_slot *slot = &lm_world.slots[index];
        if (slot->flags & LM_BLINKS) blink(index, frame);
        if (slot->flags & LM_FREE) continue;
        place(index, frame);
        lm_stack_settle(index);
    }
}

/* Poses the objects that have any flag in `mask`. */
static void pose(uint16_t mask, float frame, const lm_matrix *camera)
{
    const lm_world_state world = lm_world;
    if (!(world.order_flags & mask)) return;
    for (const lm_index *at = world.order; at < world.order + world.order_count; at++) {
        lm_index index = *at;
        const lm_slot *slot = &world.slots[index];
        uint32_t flags = slot->flags;
        if (!(flags & mask)) continue;
        if (flags & (LM_BLINKS | LM_FREE | LM_RESETS)) {
            if (flags & LM_BLINKS) blink(index, frame);
            if (flags & LM_FREE) continue;
            if (flags & LM_RESETS) place(index, frame);
        }
        lm_stack_apply(&world, &world.matrices[index], slot->constraint, camera);
    }
}

void lm_pose_update(uint16_t mask)
{
    float frame = lm_clock_frame(lm_clock_time());
    if (lm_world.reorder) {
        lm_order_update(false);
        pose_afresh(frame);
    } else {
        pose(mask, frame, NULL);
    }
}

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

void lm_pose_settle(void)
{
    pose_afresh(0);
    measure_all(LM_ALIVE);
}

/* Saves the objects with `flag`, unless they have been saved already. */
static void borrow(uint16_t flag)
{
    if (borrowed & flag) return;
    for (uint32_t i = 0; i < lm_world.order_count; i++) {
        lm_index index = lm_world.order[i];
        uint16_t flags = lm_world.slots[index].flags;
        if (flags & flag && !(flags & borrowed))
            saved[i] = (saved_pose){lm_world.matrices[index], flags};
    }
    borrowed |= flag;
}

static void give_back(uint16_t mask)
{
    for (uint32_t i = 0; mask && i < lm_world.order_count; i++) {
        lm_index index = lm_world.order[i];
        if (!(lm_world.slots[index].flags & mask)) continue;
        lm_world.matrices[index] = saved[i].matrix;
        lm_world.slots[index].flags = saved[i].flags;
    }
}

void lm_pose_save(void)
{
    if (lm_world.reorder) lm_pose_update(LM_LIVE);
    borrowed = 0;
    shown_offset = 0;
    measure_all(LM_LIVE);
}

void lm_pose_show(float offset, const lm_matrix *camera)
{
    double time = lm_clock_time() + (double)offset;
    float frame = lm_clock_frame(time);
    if (offset != shown_offset) {
        borrow(LM_TIMED);
        give_back(LM_TIMED);
        if (offset != 0) {
            lm_history_show(time);
            pose(LM_TIMED, frame, NULL);
        }
        measure_all(LM_TIMED);
        shown_offset = offset;
    }
    if (camera) {
        borrow(LM_PER_VIEW);
        pose(LM_PER_VIEW, frame, camera);
        measure_all(LM_PER_VIEW);
    }
}

void lm_pose_restore(void) { give_back(borrowed); }
