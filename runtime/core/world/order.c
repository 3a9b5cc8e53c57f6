/* A depth-first walk over what each object depends on. It keeps its own stack, since a chain may be
 * thousands of objects long. */
#include "order.h"

#include <string.h>

#include "../base/arena.h"
#include "animation.h"

#define INHERITED (LM_LIVE | LM_TIMED | LM_PHYSICAL | LM_PER_VIEW)

enum { UNSEEN, OPEN, DONE };

typedef struct {
    lm_index object;
    lm_index constraint; /* the next whose target is to be visited */
} visit;

static visit *stack;
static uint8_t *marks;

const char *lm_order_open(void)
{
    bool taken = LM_TAKE(stack, lm_world.slot_capacity) && LM_TAKE(marks, lm_world.slot_capacity);
    return taken ? NULL : LM_OUT_OF_MEMORY;
}

/* Derives an object's flags, once those of all that it depends on are known. */
static void classify(lm_index index)
{
    lm_slot *slot = &lm_world.slots[index];
    uint16_t flags = slot->flags & ~(INHERITED | LM_RESETS | LM_TURNS);
    bool blinks = flags & LM_BLINKS && lm_animation_has(lm_record_of(index), LM_TRACK_VISIBLE);
    if (blinks || flags & (LM_KEYED | LM_FREE)) flags |= LM_LIVE | LM_TIMED;
    if (flags & LM_DRIVEN) flags |= LM_LIVE;
    if (flags & (LM_DRIVEN | LM_KEYED | LM_FREE)) flags |= LM_TURNS;
    lm_world.carriers[index] = flags & LM_FREE ? index : LM_NO_INDEX;
    if (flags & LM_FREE) {
        slot->flags = flags | LM_PHYSICAL;
        return;
    }

    if (flags & LM_KEYED) flags |= LM_RESETS;
    if (slot->parent != LM_NO_INDEX) {
        uint16_t inherited = lm_world.slots[slot->parent].flags & INHERITED;
        flags |= inherited | (lm_world.slots[slot->parent].flags & LM_TURNS);
        if (inherited & LM_LIVE) flags |= LM_RESETS;
        lm_world.carriers[index] = lm_world.carriers[slot->parent];
    }
    for (lm_index c = slot->constraint; c != LM_NO_INDEX; c = lm_world.constraints[c].next) {
        const lm_constraint *constraint = &lm_world.constraints[c];
        /* A position is written whole, but new axes are made from the old ones. */
        if (constraint->channels & (LM_SCALE | LM_ROTATION)) flags |= LM_TURNS | LM_RESETS;
        if (constraint->type == LM_COPY_CAMERA)
            flags |= LM_LIVE | LM_PER_VIEW;
        else if (constraint->target != LM_NO_INDEX)
            flags |= lm_world.slots[constraint->target].flags & INHERITED;
    }
    slot->flags = flags;
}

/* The next unfinished object that `top` depends on, or LM_NO_INDEX. */
static lm_index next_dependency(visit *top)
{
    lm_index parent = lm_world.slots[top->object].parent;
    if (parent != LM_NO_INDEX && marks[parent] != DONE) return parent;
    while (top->constraint != LM_NO_INDEX) {
        const lm_constraint *constraint = &lm_world.constraints[top->constraint];
        top->constraint = constraint->next;
        if (constraint->target != LM_NO_INDEX && marks[constraint->target] != DONE)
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
            lm_index object = stack[--depth].object;
            marks[object] = DONE;
            if (finish) finish(object);
        } else if (marks[next] == OPEN) {
            return false;
        } else {
            marks[next] = OPEN;
            stack[depth++] = (visit){next, lm_world.slots[next].constraint};
        }
        next = depth > 0 ? next_dependency(&stack[depth - 1]) : LM_NO_INDEX;
    }
    return true;
}

static void append(lm_index index)
{
    classify(index);
    lm_world.order[lm_world.order_count++] = index;
    lm_world.order_flags |= lm_world.slots[index].flags;
    if (lm_record_of(index)->light != LM_NONE && lm_world.light_count < LM_MAX_LIGHTS)
        lm_world.lights[lm_world.light_count++] = index;
}

static void append_if_live(lm_index index)
{
    append(index);
    if (!(lm_world.slots[index].flags & LM_LIVE)) lm_world.order_count--;
}

bool lm_order_update(bool all)
{
    memset(marks, UNSEEN, lm_world.slot_count);
    lm_world.order_count = lm_world.light_count = lm_world.order_flags = 0;
    lm_world.reorder = false;
    lm_world.revision++;
    for (lm_index i = 0; i < lm_world.slot_count; i++) {
        bool due = lm_world.slots[i].flags & LM_ALIVE && marks[i] == UNSEEN;
        if (due && !walk(i, all ? append : append_if_live)) return false;
    }
    return true;
}

bool lm_order_depends(lm_index dependant, lm_index index)
{
    memset(marks, UNSEEN, lm_world.slot_count);
    walk(dependant, NULL);
    return marks[index] != UNSEEN;
}
