#include "spawn.h"

#include "../base/arena.h"
#include "../physics/objects.h"
#include "../sound/emitters.h"
#include "../world/constraints/constraints.h"
#include "../world/playback.h"
#include "../world/portal.h"
#include "rules/tasks.h"

/* The object in hand and its descendants, parents first. */
static struct {
    lm_index *members;
    lm_index *copies; /* by member */
    uint32_t count;
} family;

const char *lm_spawn_open(void)
{
    LM_ADOPT(family);
    uint32_t most = lm_world.slot_capacity;
    return LM_TAKE(family.members, most) && LM_TAKE(family.copies, most) ? NULL : LM_OUT_OF_MEMORY;
}

static void gather_family(lm_index root)
{
    family.members[0] = root;
    family.count = 1;
    for (uint32_t at = 0; at < family.count; at++)
        for (lm_index i = 0; i < lm_world.slot_count; i++)
            if (lm_world.slots[i].parent == family.members[at]) family.members[family.count++] = i;
}

/* Picks a slot for each member of the family, if there are enough slots, constraints and tasks. */
static bool make_room(void)
{
    uint32_t found = 0, constraints = 0;
    for (lm_index i = 0; i < lm_world.slot_capacity && found < family.count; i++)
        if (lm_world_is_vacant(i)) family.copies[found++] = i;
    for (uint32_t i = 0; i < family.count; i++)
        constraints += lm_constraints_count(family.members[i]);
    return found == family.count && lm_constraints_have_room(constraints) &&
           lm_tasks_have_room(family.members, family.count);
}

/* A reference within the family leads to the copy, and one outside it stays as it is. */
static lm_index counterpart(lm_index index)
{
    for (uint32_t i = 0; i < family.count; i++)
        if (family.members[i] == index) return family.copies[i];
    return index;
}

static void duplicate(lm_index copy, lm_index original)
{
    lm_slot slot = lm_world.slots[original];
    lm_world_occupy(copy, (lm_slot){slot.flags | LM_DRIVEN, counterpart(slot.parent), LM_NO_INDEX,
                                    slot.record});
    lm_world.matrices[copy] = lm_world.matrices[original];
    lm_world.locals[copy] = lm_world.locals[original];
    lm_playback_spawn(copy, original);
    LM_EACH_CONSTRAINT (c, original) {
        lm_constraint constraint = lm_constraints.items[c];
        constraint.target = counterpart(constraint.target);
        lm_constraints_append(copy, constraint, &lm_constraints.offsets[c]);
    }
}

lm_index lm_spawn_copy(lm_index original)
{
    gather_family(original);
    if (!make_room()) return LM_NO_INDEX;
    bool placed = true;
    for (uint32_t i = 0; i < family.count; i++) {
        duplicate(family.copies[i], family.members[i]);
        placed &= lm_physics_spawn(family.copies[i], family.members[i]);
    }
    lm_tasks_spawn(family.copies, family.count);
    for (uint32_t i = 0; i < family.count; i++) lm_emitters_autoplay(family.copies[i]);
    if (placed) return family.copies[0];
    lm_spawn_destroy(family.copies[0]);
    return LM_NO_INDEX;
}

void lm_spawn_destroy(lm_index root)
{
    gather_family(root);
    for (uint32_t i = 0; i < family.count; i++) {
        lm_index index = family.members[i];
        lm_physics_destroy(index);
        lm_portal_destroy(index);
        lm_constraints_destroy(index);
        lm_tasks_destroy(index);
        lm_world_vacate(index);
    }
}
