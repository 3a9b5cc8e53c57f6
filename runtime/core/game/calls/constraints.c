/* The calls that edit constraint stacks. */
#include "../../world/constraints/constraints.h"
#include "../../world/constraints/follow.h"
#include "../../world/order.h"
#include "calls.h"

static lm_transform capture(lm_index owner, lm_index target)
{
    return lm_follow_capture(&lm_world.matrices[owner], &lm_world.matrices[target]);
}

/* The slot that `target` stands for, or LM_NO_INDEX if `owner` cannot follow it. */
static lm_index choose_target(lm_index owner, lm_object target)
{
    lm_index index = target == LM_NO_OBJECT ? lm_world.slots[owner].parent : lm_index_of(target);
    return index == LM_NO_INDEX || lm_order_depends(index, owner) ? LM_NO_INDEX : index;
}

/* LM_NO_INDEX if there is no such constraint. */
static lm_index find(lm_index owner, int position)
{
    if (owner == LM_NO_INDEX || position < 0) return LM_NO_INDEX;
    return lm_constraints_at(owner, (uint32_t)position);
}

/* Points a constraint at `target`, and gives the offset that keeps its owner where it is. False if
 * the owner cannot follow that. */
static bool aim(lm_constraint *constraint, lm_transform *offset, lm_index owner, lm_object target)
{
    bool uses_camera = constraint->type == LM_COPY_CAMERA ||
                       (constraint->type == LM_LOOK_AT && target == LM_NO_OBJECT);
    lm_index chosen = uses_camera ? LM_NO_INDEX : choose_target(owner, target);
    if (!uses_camera && chosen == LM_NO_INDEX) return false;
    constraint->uses_camera = uses_camera;
    constraint->target = chosen;
    if (!uses_camera) *offset = capture(owner, chosen);
    return true;
}

int lm_constraint_add(lm_object object, lm_constraint_type type, lm_object target, int channels)
{
    lm_index owner = lm_index_of(object);
    if (owner == LM_NO_INDEX || (unsigned)type > LM_LOOK_AT) return -1;
    lm_constraint constraint = {
        .type = type,
        .channels = type == LM_LOOK_AT ? LM_ROTATION : channels & LM_ALL_CHANNELS,
        .upright = (channels & LM_UPRIGHT) != 0,
        .track_axis = LM_AXIS_NEGATIVE_Y,
        .up_axis = LM_AXIS_Z,
    };
    lm_transform offset = {{0, 0, 0}, {1, 0, 0, 0}, {1, 1, 1}};
    if (!aim(&constraint, &offset, owner, target) ||
        !lm_constraints_append(owner, constraint, &offset))
        return -1;
    lm_constraints_changed(owner);
    return (int)lm_constraints_count(owner) - 1;
}

bool lm_constraint_retarget(lm_object object, int position, lm_object target)
{
    lm_index owner = lm_index_of(object), c = find(owner, position);
    if (c == LM_NO_INDEX || lm_constraints.items[c].type == LM_COPY_CAMERA) return false;
    if (!aim(&lm_constraints.items[c], &lm_constraints.offsets[c], owner, target)) return false;
    lm_constraints_changed(owner);
    return true;
}

bool lm_constraint_remove(lm_object object, int position)
{
    lm_index owner = lm_index_of(object);
    if (find(owner, position) == LM_NO_INDEX) return false;
    lm_constraints_remove(owner, (uint32_t)position);
    lm_constraints_changed(owner);
    return true;
}

int lm_constraint_count(lm_object object)
{
    lm_index owner = lm_index_of(object);
    return owner == LM_NO_INDEX ? 0 : (int)lm_constraints_count(owner);
}

void lm_constraint_release(lm_object object)
{
    if (lm_constraint_count(object) == 0) return;
    while (lm_constraint_remove(object, 0)) continue;
    /* A body was never where its stack said. */
    if (!(lm_world.slots[lm_index_of(object)].flags & LM_FREE))
        lm_object_set_transform(object, lm_object_get_transform(object));
}
