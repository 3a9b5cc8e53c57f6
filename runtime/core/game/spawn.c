#include "spawn.h"

#include "../base/arena.h"
#include "../physics/physics.h"
#include "../world/constraints/constraints.h"
#include "../world/portal.h"

#define LAST_GENERATION 0xFFFF /* a slot that reaches it is retired, so no handle comes back */

static lm_index *family; /* the object in hand and its descendants, parents first */
static lm_index *copies; /* by position in the family */
static uint32_t family_count;

const char *lm_spawn_open(void)
{
    bool taken = LM_TAKE(family, lm_world.slot_capacity) && LM_TAKE(copies, lm_world.slot_capacity);
    return taken ? NULL : LM_OUT_OF_MEMORY;
}

static void gather_family(lm_index root)
{
    family[0] = root;
    family_count = 1;
    for (uint32_t at = 0; at < family_count; at++)
        for (lm_index i = 0; i < lm_world.slot_count; i++)
            if (lm_world.slots[i].parent == family[at]) family[family_count++] = i;
}

/* A camera keeps its slot, so that a cut to one that was destroyed looks from where it last was. */
static bool is_free(lm_index index)
{
    return !(lm_world.slots[index].flags & LM_ALIVE) &&
           lm_world.generations[index] != LAST_GENERATION &&
           (index >= lm_scene.object_count || lm_scene.objects[index].camera == LM_NONE);
}

/* Picks a slot for each member of the family, if there are enough slots and constraints. */
static bool make_room(void)
{
    uint32_t found = 0;
    for (lm_index i = 0; i < lm_world.slot_capacity && found < family_count; i++)
        if (is_free(i)) copies[found++] = i;
    lm_index spare = lm_world.spare_constraint;
    for (uint32_t i = 0; i < family_count; i++) {
        for (int needed = lm_constraint_count(lm_handle_of(family[i])); needed > 0; needed--) {
            if (spare == LM_NO_INDEX) return false;
            spare = lm_world.constraints[spare].next;
        }
    }
    return found == family_count;
}

/* A reference within the family leads to the copy, and one outside it stays as it is. */
static lm_index counterpart(lm_index index)
{
    for (uint32_t i = 0; i < family_count; i++)
        if (family[i] == index) return copies[i];
    return index;
}

static void duplicate(lm_index copy, lm_index original)
{
    lm_slot slot = lm_world.slots[original];
    lm_world.slots[copy] =
        (lm_slot){slot.flags | LM_DRIVEN, counterpart(slot.parent), LM_NO_INDEX, slot.record};
    lm_world.matrices[copy] = lm_world.matrices[original];
    lm_world.locals[copy] = lm_world.locals[original];
    if (copy >= lm_world.slot_count) lm_world.slot_count = copy + 1u;
    for (lm_index c = slot.constraint; c != LM_NO_INDEX; c = lm_world.constraints[c].next) {
        lm_constraint constraint = lm_world.constraints[c];
        constraint.target = counterpart(constraint.target);
        lm_constraints_append(copy, constraint, &lm_world.offsets[c]);
    }
}

lm_object lm_object_spawn(lm_object original)
{
    lm_index root = lm_index_of(original);
    if (root == LM_NO_INDEX) return LM_NO_OBJECT;
    gather_family(root);
    if (!make_room()) return LM_NO_OBJECT;
    bool placed = true;
    for (uint32_t i = 0; i < family_count; i++) {
        duplicate(copies[i], family[i]);
        placed &= lm_physics_spawn(copies[i], family[i]);
    }
    lm_world.reorder = true;
    lm_object copy = lm_handle_of(copies[0]);
    if (!placed) lm_object_destroy(copy);
    return placed ? copy : LM_NO_OBJECT;
}

void lm_object_destroy(lm_object object)
{
    lm_index root = lm_index_of(object);
    if (root == LM_NO_INDEX) return;
    gather_family(root);
    for (uint32_t i = 0; i < family_count; i++) {
        lm_index index = family[i];
        lm_physics_destroy(index);
        lm_portal_destroy(index);
        lm_constraints_destroy(index);
        lm_world.slots[index].flags = 0;
        lm_world.slots[index].parent = LM_NO_INDEX;
        lm_world.generations[index]++;
    }
    lm_world.reorder = true;
}
