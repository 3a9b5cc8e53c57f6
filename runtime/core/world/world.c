/* A handle is a slot's number and its generation. The scene's own objects have the level's number
 * as theirs, so that their handles are constants, and are stale in every other level. Spawned
 * objects count through the generations above those, and each level carries on where the last one
 * stopped. A slot that has been through them all is retired, so no handle comes back in a level. */
#include "world.h"

#include <string.h>

#include "../base/arena.h"
#include "../base/assertion.h"
#include "../scene/rigs.h"
#include "animation.h"

#define SPAWN_GENERATIONS (0x10000u - LM_MAX_LEVELS)

lm_world_state lm_world;

/* These two outlast a level. Both count generations from LM_MAX_LEVELS. */
static uint32_t first_spawn; /* the open level's first */
static uint32_t spawns_used; /* by its busiest slot */

static uint16_t first_flags(const lm_object_record *record)
{
    uint16_t flags = LM_ALIVE;
    for (uint32_t channel = LM_TRACK_POSITION; channel <= LM_TRACK_SHEAR; channel++)
        if (lm_animation_has(record, channel)) flags |= LM_KEYED_TRANSFORM;
    if (lm_animation_has(record, LM_TRACK_VISIBLE)) flags |= LM_KEYED_VISIBILITY;
    if (record->flags & LM_OBJECT_INSTANCE) flags |= LM_KEYED_VISIBILITY;
    if (!lm_animation_visible(record, 0)) flags |= LM_HIDDEN;
    enum lm_rig_role role = lm_rig_role_of((uint32_t)(record - lm_scene.objects)).role;
    if (role == LM_ROLE_SKIN || role == LM_ROLE_SOCKET) flags |= LM_RIGGED;
    return flags;
}

const char *lm_world_open(uint32_t level)
{
    LM_ASSERT(level < LM_MAX_LEVELS, "Number the levels from 0 to LM_MAX_LEVELS - 1");
    LM_ADOPT(lm_world);
    first_spawn = (first_spawn + spawns_used) % SPAWN_GENERATIONS;
    spawns_used = 0;

    lm_world_state *w = &lm_world;
    w->level = level;
    uint32_t n = w->slot_capacity = lm_scene.object_count + lm_scene.settings->spare_objects;
    if (!LM_TAKE(w->slots, n) || !LM_TAKE(w->matrices, n) || !LM_TAKE(w->locals, n) ||
        !LM_TAKE(w->bounds, n) || !LM_TAKE(w->free_roots, n) || !LM_TAKE(w->generations, n) ||
        !LM_TAKE(w->teleports, n) || !LM_TAKE(w->order, n) || !LM_TAKE(w->lights, n))
        return LM_OUT_OF_MEMORY;
    w->slot_count = lm_scene.object_count;
    for (lm_index i = 0; i < w->slot_count; i++) {
        const lm_object_record *record = &lm_scene.objects[i];
        w->slots[i] = (lm_slot){first_flags(record), (lm_index)record->parent, LM_NO_INDEX, i};
        w->locals[i] = lm_animation_local(record, 0);
        w->generations[i] = (uint16_t)level;
    }
    return NULL;
}

/* How many spawned objects have had the slot in this level. */
static uint32_t spawns_in(lm_index index)
{
    uint32_t generation = lm_world.generations[index];
    if (generation < LM_MAX_LEVELS) return 0;
    return (generation - LM_MAX_LEVELS + SPAWN_GENERATIONS - first_spawn) % SPAWN_GENERATIONS + 1;
}

/* A camera keeps its slot, so that a cut to one that was destroyed looks from where it last was. */
bool lm_world_is_vacant(lm_index index)
{
    return !(lm_world.slots[index].flags & LM_ALIVE) && spawns_in(index) < SPAWN_GENERATIONS &&
           (index >= lm_scene.object_count || lm_scene.objects[index].camera == LM_NONE);
}

void lm_world_occupy(lm_index index, lm_slot slot)
{
    uint32_t earlier = spawns_in(index);
    lm_world.generations[index] =
        (uint16_t)(LM_MAX_LEVELS + (first_spawn + earlier) % SPAWN_GENERATIONS);
    if (earlier >= spawns_used) spawns_used = earlier + 1;
    lm_world.slots[index] = slot;
    if (index >= lm_world.slot_count) lm_world.slot_count = index + 1u;
    lm_world.reorder = true;
}

void lm_world_vacate(lm_index index)
{
    lm_world.slots[index].flags = 0;
    lm_world.slots[index].parent = LM_NO_INDEX;
    lm_world.reorder = true;
}

void lm_world_take_over(lm_index index, uint16_t flag)
{
    lm_slot *slot = &lm_world.slots[index];
    uint16_t flags = (slot->flags | LM_DRIVEN) & ~flag;
    lm_world.reorder |= flags != slot->flags;
    lm_world.edited = true;
    slot->flags = flags;
}

void lm_world_set_visible(lm_index index, bool visible)
{
    lm_slot *slot = &lm_world.slots[index];
    lm_world_take_over(index, LM_KEYED_VISIBILITY);
    slot->flags = visible ? slot->flags & ~LM_HIDDEN : slot->flags | LM_HIDDEN;
}

bool lm_world_is_within(lm_index index, lm_index root)
{
    while (index != LM_NO_INDEX && index != root) index = lm_world.slots[index].parent;
    return index != LM_NO_INDEX;
}

lm_index lm_world_member(lm_index root, uint32_t record)
{
    if (lm_world.slots[root].record == record) return root;
    if (lm_handle_of(root) == lm_handle_of_record(root))
        return lm_index_of(lm_handle_of_record(record));
    for (lm_index i = 0; i < lm_world.slot_count; i++)
        if (lm_world.slots[i].record == record && lm_world_is_within(i, root)) return i;
    return LM_NO_INDEX;
}

bool lm_world_has_tag(lm_index index, const char *tag)
{
    lm_range tags = lm_record_of(index)->tags;
    for (uint32_t i = 0; i < tags.count; i++)
        if (strcmp(lm_scene.text + lm_scene.tags[tags.first + i], tag) == 0) return true;
    return false;
}
