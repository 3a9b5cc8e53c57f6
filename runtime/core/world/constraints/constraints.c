#include "constraints.h"

#include "../../base/arena.h"
#include "../../scene/file.h"
#include "../order.h"
#include "follow.h"

/* The link that leads to the constraint at `position` in a stack, or else the one that ends it. */
static lm_index *link_to(lm_index owner, uint32_t position)
{
    lm_index *link = &lm_world.slots[owner].constraint;
    while (position-- > 0 && *link != LM_NO_INDEX) link = &lm_world.constraints[*link].next;
    return link;
}

static void release(lm_index *link)
{
    lm_index index = *link;
    *link = lm_world.constraints[index].next;
    lm_world.constraints[index].next = lm_world.spare_constraint;
    lm_world.spare_constraint = index;
}

/* An object whose stack changes starts again from its own transform, even if it then lies still. */
static void changed(lm_index owner)
{
    lm_world.slots[owner].flags |= LM_DRIVEN;
    lm_world.reorder = true;
}

lm_index lm_constraints_append(lm_index owner, lm_constraint constraint, const lm_transform *offset)
{
    lm_index index = lm_world.spare_constraint;
    if (index == LM_NO_INDEX) return index;
    lm_world.spare_constraint = lm_world.constraints[index].next;
    constraint.next = LM_NO_INDEX;
    lm_world.constraints[index] = constraint;
    lm_world.offsets[index] = *offset;
    *link_to(owner, UINT32_MAX) = index;
    return index;
}

const char *lm_constraints_open(void)
{
    uint32_t capacity = lm_scene.constraint_count + lm_scene.settings->spare_constraints;
    if (!LM_TAKE(lm_world.constraints, capacity) || !LM_TAKE(lm_world.offsets, capacity) ||
        !LM_TAKE(lm_world.reaches, capacity) || !LM_TAKE(lm_world.turns, capacity))
        return LM_OUT_OF_MEMORY;
    lm_world.spare_constraint = LM_NO_INDEX;
    for (uint32_t i = capacity; i-- > 0;) {
        lm_world.constraints[i].next = lm_world.spare_constraint;
        lm_world.spare_constraint = (lm_index)i;
    }
    for (lm_index owner = 0; owner < lm_scene.object_count; owner++) {
        lm_range stack = lm_scene.objects[owner].constraints;
        for (uint32_t i = 0; i < stack.count; i++) {
            const lm_constraint_record *record = &lm_scene.constraints[stack.first + i];
            lm_index target =
                record->type == LM_COPY_CAMERA ? LM_NO_INDEX : (lm_index)record->target;
            lm_constraint constraint = {
                .type = record->type, .channels = record->channels, .target = target};
            if (lm_constraints_append(owner, constraint, &record->offset) == LM_NO_INDEX)
                return lm_file_damaged("a constraint stack");
        }
    }
    return NULL;
}

void lm_constraints_destroy(lm_index index)
{
    lm_index *first = &lm_world.slots[index].constraint;
    while (*first != LM_NO_INDEX) release(first);
    for (lm_index owner = 0; owner < lm_world.slot_count; owner++) {
        lm_index c = lm_world.slots[owner].constraint;
        for (; c != LM_NO_INDEX; c = lm_world.constraints[c].next) {
            if (lm_world.constraints[c].target != index) continue;
            lm_world.constraints[c].target = LM_NO_INDEX;
            changed(owner);
        }
    }
}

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

int lm_constraint_add(lm_object object, lm_constraint_type type, lm_object target, int channels)
{
    lm_index owner = lm_index_of(object);
    if (owner == LM_NO_INDEX || (unsigned)type > LM_COPY_CAMERA) return -1;
    lm_constraint constraint = {
        .type = type, .channels = channels & LM_ALL_CHANNELS, .target = LM_NO_INDEX};
    lm_transform offset = {{0, 0, 0}, {1, 0, 0, 0}, {1, 1, 1}};
    if (type != LM_COPY_CAMERA) {
        constraint.target = choose_target(owner, target);
        if (constraint.target == LM_NO_INDEX) return -1;
        offset = capture(owner, constraint.target);
    }
    if (lm_constraints_append(owner, constraint, &offset) == LM_NO_INDEX) return -1;
    changed(owner);
    return lm_constraint_count(object) - 1;
}

/* NULL if there is no such constraint. */
static lm_index *find(lm_index owner, int position)
{
    if (owner == LM_NO_INDEX || position < 0) return NULL;
    lm_index *link = link_to(owner, (uint32_t)position);
    return *link == LM_NO_INDEX ? NULL : link;
}

bool lm_constraint_retarget(lm_object object, int position, lm_object target)
{
    lm_index owner = lm_index_of(object), *link = find(owner, position);
    if (!link || lm_world.constraints[*link].type == LM_COPY_CAMERA) return false;
    lm_index chosen = choose_target(owner, target);
    if (chosen == LM_NO_INDEX) return false;
    lm_world.constraints[*link].target = chosen;
    lm_world.offsets[*link] = capture(owner, chosen);
    changed(owner);
    return true;
}

bool lm_constraint_remove(lm_object object, int position)
{
    lm_index owner = lm_index_of(object), *link = find(owner, position);
    if (!link) return false;
    release(link);
    changed(owner);
    return true;
}

int lm_constraint_count(lm_object object)
{
    lm_index owner = lm_index_of(object);
    if (owner == LM_NO_INDEX) return 0;
    int count = 0;
    lm_index c = lm_world.slots[owner].constraint;
    for (; c != LM_NO_INDEX; c = lm_world.constraints[c].next) count++;
    return count;
}
