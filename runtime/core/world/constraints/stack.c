#include "stack.h"

#include "../animation.h"
#include "follow.h"

#define EVEN 1e-6f /* a matrix that is this near to one that keeps shapes counts as one */
#define FLATTEST                                                                                   \
    0.01f /* of the volume of a cube on its longest axis, for a matrix to be inverted */

static bool copies_matrix(const lm_constraint *constraint)
{
    return constraint->type != LM_RELATIVE_OFFSET && constraint->channels == LM_ALL_CHANNELS;
}

static bool may_warp(lm_index index)
{
    return index == LM_NO_INDEX || lm_world.slots[index].flags & (LM_WARPS | LM_DRIVEN | LM_FREE);
}

/* 1 if the matrix keeps shapes, less if it stretches or shears, and negative if it mirrors. */
static float fullness(const lm_matrix *m)
{
    float stretch = lm_matrix_stretch(m);
    return stretch > 1e-4f && stretch < 1e4f
               ? lm_matrix_determinant(m) / (stretch * stretch * stretch)
               : 0;
}

/* Whether the object may change its size or shape before its stack applies. */
static bool starts_warped(lm_index index)
{
    const lm_object_record *record = lm_record_of(index);
    lm_index parent = lm_world.slots[index].parent;
    if (may_warp(index) || lm_animation_has(record, LM_TRACK_SCALE) ||
        lm_animation_has(record, LM_TRACK_SHEAR))
        return true;
    if (parent == LM_NO_INDEX) return false;
    return may_warp(parent) || (lm_animation_has(record, LM_TRACK_ROTATION) &&
                                fabsf(fullness(&lm_world.matrices[parent])) < 1 - EVEN);
}

/* `warps` is said of the owner, as the constraints before this one leave it. */
static uint8_t shortcut_for(const lm_constraint *constraint, bool warps)
{
    lm_index target = constraint->target;
    if (target == LM_NO_INDEX) return LM_SHORTCUT_NONE;
    if (copies_matrix(constraint)) return LM_SHORTCUT_MATRIX;
    if (constraint->channels & LM_ROTATION) {
        if (warps || may_warp(target) || fullness(&lm_world.matrices[target]) < FLATTEST)
            return LM_SHORTCUT_NONE;
        return constraint->channels & LM_POSITION ? LM_SHORTCUT_RIGID : LM_SHORTCUT_AXES;
    }
    if (constraint->channels != LM_POSITION) return LM_SHORTCUT_NONE;
    if (constraint->type == LM_COPY_OBJECT) return LM_SHORTCUT_ORIGIN;
    return lm_world.slots[target].flags & LM_TURNS ? LM_SHORTCUT_POINT : LM_SHORTCUT_SHIFT;
}

/* Keeps what a shortcut needs, once its constraint has been carried out in full. */
static void remember(lm_index c, const lm_matrix *owner)
{
    const lm_constraint *constraint = &lm_world.constraints[c];
    const lm_matrix *target = &lm_world.matrices[constraint->target];
    lm_vec3 reach =
        constraint->type == LM_RELATIVE_OFFSET ? lm_world.offsets[c].position : lm_v3(0, 0, 0);
    lm_world.reaches[c] =
        constraint->shortcut == LM_SHORTCUT_SHIFT ? lm_matrix_vector(target, reach) : reach;
    if (constraint->shortcut < LM_SHORTCUT_AXES) return;
    lm_matrix into = lm_matrix_invert(target);
    lm_world.turns[c] =
        (lm_axes){lm_matrix_vector(&into, owner->x), lm_matrix_vector(&into, owner->y),
                  lm_matrix_vector(&into, owner->z)};
}

void lm_stack_settle(lm_index index)
{
    lm_slot *slot = &lm_world.slots[index];
    lm_matrix *owner = &lm_world.matrices[index];
    slot->flags &= ~LM_WARPS;
    bool warps = starts_warped(index);
    for (lm_index c = slot->constraint; c != LM_NO_INDEX; c = lm_world.constraints[c].next) {
        lm_constraint *constraint = &lm_world.constraints[c];
        uint8_t shortcut = constraint->shortcut = shortcut_for(constraint, warps);
        lm_stack_apply_one(owner, c, NULL);
        if (shortcut != LM_SHORTCUT_NONE) remember(c, owner);

        if (shortcut == LM_SHORTCUT_MATRIX) warps = may_warp(constraint->target);
        if (shortcut == LM_SHORTCUT_NONE && constraint->channels & ~LM_POSITION) warps = true;
        /* These two leave nothing of the last pose behind. */
        if (shortcut == LM_SHORTCUT_MATRIX || shortcut == LM_SHORTCUT_RIGID)
            slot->flags &= ~LM_RESETS;
    }
    if (warps) slot->flags |= LM_WARPS;
}

void lm_stack_apply_one(lm_matrix *owner, lm_index index, const lm_matrix *camera)
{
    const lm_constraint *constraint = &lm_world.constraints[index];
    const lm_matrix *target = constraint->type == LM_COPY_CAMERA ? camera : NULL;
    if (constraint->target != LM_NO_INDEX) target = &lm_world.matrices[constraint->target];
    if (!target) return;
    if (copies_matrix(constraint)) {
        *owner = *target;
        return;
    }
    const lm_transform *offset =
        constraint->type == LM_RELATIVE_OFFSET ? &lm_world.offsets[index] : NULL;
    int channels = constraint->channels;
    if (channels & LM_POSITION)
        owner->origin = offset ? lm_matrix_point(target, offset->position) : target->origin;
    if (channels & (LM_SCALE | LM_ROTATION)) lm_follow_axes(owner, target, channels, offset);
}
