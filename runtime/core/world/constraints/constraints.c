#include "constraints.h"

#include "../../base/arena.h"
#include "../../scene/file.h"
#include "follow.h"
#include "look_at.h"

lm_constraint_pool lm_constraints;
static lm_constraint_pool *const pool = &lm_constraints;

static lm_constraint from_record(const lm_constraint_record *record)
{
    bool uses_camera = record->type == LM_COPY_CAMERA || record->look & LM_LOOK_FACES_CAMERA;
    return (lm_constraint){
        .type = record->type,
        .channels = record->channels,
        .uses_camera = uses_camera,
        .upright = (record->look & LM_LOOK_UPRIGHT) != 0,
        .track_axis = record->track_axis,
        .up_axis = record->up_axis,
        .target = uses_camera ? LM_NO_INDEX : (lm_index)record->target,
    };
}

const char *lm_constraints_open(void)
{
    LM_ADOPT(lm_constraints);
    pool->capacity = lm_scene.constraint_count + lm_scene.settings->spare_constraints;
    if (!LM_TAKE(pool->items, pool->capacity) || !LM_TAKE(pool->offsets, pool->capacity))
        return LM_OUT_OF_MEMORY;
    pool->spare = LM_NO_INDEX;
    for (uint32_t i = pool->capacity; i-- > 0;) {
        pool->items[i].next = pool->spare;
        pool->spare = (lm_index)i;
    }
    for (lm_index owner = 0; owner < lm_scene.object_count; owner++) {
        lm_range stack = lm_scene.objects[owner].constraints;
        for (uint32_t i = 0; i < stack.count; i++) {
            const lm_constraint_record *record = &lm_scene.constraints[stack.first + i];
            if (!lm_constraints_append(owner, from_record(record), &record->offset))
                return lm_file_damaged("a constraint stack");
        }
    }
    return NULL;
}

/* The link that leads to the constraint at `position` in a stack, or else the one that ends it. */
static lm_index *link_to(lm_index owner, uint32_t position)
{
    lm_index *link = &lm_world.slots[owner].constraint;
    while (position-- > 0 && *link != LM_NO_INDEX) link = &pool->items[*link].next;
    return link;
}

uint32_t lm_constraints_count(lm_index owner)
{
    uint32_t count = 0;
    LM_EACH_CONSTRAINT (c, owner) count++;
    return count;
}

bool lm_constraints_have_room(uint32_t count)
{
    for (lm_index c = pool->spare; count > 0 && c != LM_NO_INDEX; c = pool->items[c].next) count--;
    return count == 0;
}

lm_index lm_constraints_at(lm_index owner, uint32_t position) { return *link_to(owner, position); }

bool lm_constraints_append(lm_index owner, lm_constraint constraint, const lm_transform *offset)
{
    lm_index c = pool->spare;
    if (c == LM_NO_INDEX) return false;
    pool->spare = pool->items[c].next;
    constraint.next = LM_NO_INDEX;
    pool->items[c] = constraint;
    pool->offsets[c] = *offset;
    *link_to(owner, UINT32_MAX) = c;
    return true;
}

void lm_constraints_remove(lm_index owner, uint32_t position)
{
    lm_index *link = link_to(owner, position), c = *link;
    *link = pool->items[c].next;
    pool->items[c].next = pool->spare;
    pool->spare = c;
}

void lm_constraints_changed(lm_index owner)
{
    lm_world.slots[owner].flags |= LM_DRIVEN;
    lm_world.reorder = true;
}

void lm_constraints_destroy(lm_index index)
{
    while (lm_world.slots[index].constraint != LM_NO_INDEX) lm_constraints_remove(index, 0);
    for (lm_index owner = 0; owner < lm_world.slot_count; owner++) {
        LM_EACH_CONSTRAINT (c, owner) {
            if (pool->items[c].target != index) continue;
            pool->items[c].target = LM_NO_INDEX;
            lm_constraints_changed(owner);
        }
    }
}

void lm_constraints_apply(lm_index c, lm_matrix *owner, const lm_matrix *camera)
{
    const lm_constraint *constraint = &pool->items[c];
    const lm_matrix *target = constraint->uses_camera ? camera : NULL;
    if (constraint->target != LM_NO_INDEX) target = &lm_world.matrices[constraint->target];
    if (!target) return;
    if (constraint->type == LM_LOOK_AT) {
        lm_look_at(owner, target->origin, constraint);
        return;
    }
    if (lm_constraint_copies_matrix(constraint)) {
        *owner = *target;
        return;
    }
    const lm_transform *offset = constraint->type == LM_RELATIVE_OFFSET ? &pool->offsets[c] : NULL;
    int channels = constraint->channels;
    if (channels & LM_POSITION)
        owner->origin = offset ? lm_matrix_point(target, offset->position) : target->origin;
    if (channels & (LM_SCALE | LM_ROTATION)) lm_follow_axes(owner, target, channels, offset);
}
