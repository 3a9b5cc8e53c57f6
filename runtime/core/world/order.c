/* A depth-first walk over what each object depends on. It keeps its own stack, since a chain may be
 * thousands of objects long. */
#include "order.h"

#include <string.h>

#include "../base/arena.h"
#include "animation.h"
#include "constraints/constraints.h"

enum { UNSEEN, OPEN, DONE };

typedef struct {
    lm_index object;
    lm_index constraint; /* the next whose target is to be visited */
} visit;

static struct {
    visit *stack;
    uint8_t *marks; /* by slot */
} search;

const char *lm_order_open(void)
{
    LM_ADOPT(search);
    bool taken = LM_TAKE(search.stack, lm_world.slot_capacity) &&
                 LM_TAKE(search.marks, lm_world.slot_capacity);
    return taken ? NULL : LM_OUT_OF_MEMORY;
}

/* Derives an object's flags, once those of all that it depends on are known. */
static void classify(lm_index index)
{
    lm_slot *slot = &lm_world.slots[index];
    uint16_t flags = slot->flags & ~LM_DERIVED_FLAGS;
    bool keyed_visibility =
        flags & LM_KEYED_VISIBILITY && lm_animation_has(lm_record_of(index), LM_TRACK_VISIBLE);
    /* Bones move a socket. They shape a skin only as it is drawn, and leave its matrix alone. */
    bool is_socket = flags & LM_RIGGED && lm_record_of(index)->mesh == LM_NONE;
    if (keyed_visibility || is_socket || flags & (LM_KEYED_TRANSFORM | LM_FREE))
        flags |= LM_LIVE | LM_TIMED;
    if (flags & LM_DRIVEN) flags |= LM_LIVE;
    lm_world.free_roots[index] = flags & LM_FREE ? index : LM_NO_INDEX;
    if (flags & LM_FREE) {
        slot->flags = flags | LM_PHYSICAL;
        return;
    }

    if (slot->parent != LM_NO_INDEX) {
        flags |= lm_world.slots[slot->parent].flags & LM_DERIVED_FLAGS;
        lm_world.free_roots[index] = lm_world.free_roots[slot->parent];
    }
    LM_EACH_CONSTRAINT (c, index) {
        const lm_constraint *constraint = &lm_constraints.items[c];
        if (constraint->uses_camera)
            flags |= LM_LIVE | LM_PER_VIEW;
        else if (constraint->target != LM_NO_INDEX)
            flags |= lm_world.slots[constraint->target].flags & LM_DERIVED_FLAGS;
    }
    slot->flags = flags;
}

/* The next unfinished object that `top` depends on, or LM_NO_INDEX. */
static lm_index next_dependency(visit *top)
{
    lm_index parent = lm_world.slots[top->object].parent;
    if (parent != LM_NO_INDEX && search.marks[parent] != DONE) return parent;
    while (top->constraint != LM_NO_INDEX) {
        const lm_constraint *constraint = &lm_constraints.items[top->constraint];
        top->constraint = constraint->next;
        if (constraint->target != LM_NO_INDEX && search.marks[constraint->target] != DONE)
            return constraint->target;
    }
    return LM_NO_INDEX;
}

/* Calls `finish`, if given, on `start` and all below it, deepest first. False on a cycle. */
static bool walk(lm_index start, void (*finish)(lm_index))
{
    uint32_t depth = 0;
    for (lm_index next = start; next != LM_NO_INDEX || depth > 0;) {
        if (next == LM_NO_INDEX) {
            lm_index object = search.stack[--depth].object;
            search.marks[object] = DONE;
            if (finish) finish(object);
        } else if (search.marks[next] == OPEN) {
            return false;
        } else {
            search.marks[next] = OPEN;
            search.stack[depth++] = (visit){next, lm_world.slots[next].constraint};
        }
        next = depth > 0 ? next_dependency(&search.stack[depth - 1]) : LM_NO_INDEX;
    }
    return true;
}

static void append(lm_index index)
{
    classify(index);
    lm_world.order[lm_world.order_count++] = index;
    if (lm_record_of(index)->light != LM_NONE) lm_world.lights[lm_world.light_count++] = index;
}

static void append_if_live(lm_index index)
{
    append(index);
    if (!(lm_world.slots[index].flags & LM_LIVE)) lm_world.order_count--;
}

bool lm_order_update(bool all)
{
    memset(search.marks, UNSEEN, lm_world.slot_count);
    lm_world.order_count = lm_world.light_count = 0;
    lm_world.reorder = false;
    lm_world.revision++;
    for (lm_index i = 0; i < lm_world.slot_count; i++) {
        bool due = lm_world.slots[i].flags & LM_ALIVE && search.marks[i] == UNSEEN;
        if (due && !walk(i, all ? append : append_if_live)) return false;
    }
    return true;
}

bool lm_order_depends(lm_index dependant, lm_index index)
{
    memset(search.marks, UNSEEN, lm_world.slot_count);
    walk(dependant, NULL);
    return search.marks[index] != UNSEEN;
}
