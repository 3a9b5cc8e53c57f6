#include "stack.h"

#include "follow.h"

static bool copies_matrix(const lm_constraint *constraint)
{
    return constraint->type != LM_RELATIVE_OFFSET && constraint->channels == LM_ALL_CHANNELS;
}

static uint8_t shortcut_for(const lm_constraint *constraint)
{
    if (constraint->target == LM_NO_INDEX) return LM_SHORTCUT_NONE;
    if (copies_matrix(constraint)) return LM_SHORTCUT_MATRIX;
    if (constraint->channels != LM_POSITION) return LM_SHORTCUT_NONE;
    if (constraint->type == LM_COPY_OBJECT) return LM_SHORTCUT_ORIGIN;
    return lm_world.slots[constraint->target].flags & LM_TURNS ? LM_SHORTCUT_POINT
                                                               : LM_SHORTCUT_SHIFT;
}

void lm_stack_choose_shortcuts(lm_index owner)
{
    lm_index c = lm_world.slots[owner].constraint;
    for (; c != LM_NO_INDEX; c = lm_world.constraints[c].next) {
        lm_constraint *constraint = &lm_world.constraints[c];
        lm_vec3 reach = lm_world.offsets[c].position;
        constraint->shortcut = shortcut_for(constraint);
        if (constraint->shortcut == LM_SHORTCUT_SHIFT)
            reach = lm_matrix_vector(&lm_world.matrices[constraint->target], reach);
        lm_world.reaches[c] = reach;
    }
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
