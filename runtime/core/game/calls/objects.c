/* The calls that find, read, change, spawn and destroy objects. */
#include <string.h>

#include "../../physics/objects.h"
#include "../player.h"
#include "../spawn.h"
#include "calls.h"

static const char *name_of(lm_index index) { return lm_scene.text + lm_record_of(index)->name; }

lm_object lm_object_find(const char *name)
{
    lm_index copy = LM_NO_INDEX;
    for (lm_index i = 0; name && i < lm_world.slot_count; i++) {
        if (!(lm_world.slots[i].flags & LM_ALIVE) || strcmp(name_of(i), name) != 0) continue;
        if (lm_world.slots[i].record == i) return lm_handle_of(i);
        if (copy == LM_NO_INDEX) copy = i;
    }
    return lm_handle_of(copy);
}

lm_object lm_object_find_tagged(const char *tag, lm_object previous)
{
    /* `previous` may be stale, so that a loop can destroy what it finds. */
    for (uint32_t i = previous & 0xFFFF; i < lm_world.slot_count; i++)
        if (lm_object_has_tag(lm_handle_of((lm_index)i), tag)) return lm_handle_of((lm_index)i);
    return LM_NO_OBJECT;
}

bool lm_object_exists(lm_object object) { return lm_index_of(object) != LM_NO_INDEX; }

bool lm_object_has_tag(lm_object object, const char *tag)
{
    lm_index index = lm_index_of(object);
    return index != LM_NO_INDEX && tag && lm_world_has_tag(index, tag);
}

const char *lm_object_get_name(lm_object object)
{
    lm_index index = lm_index_of(object);
    return index == LM_NO_INDEX ? "" : name_of(index);
}

lm_object lm_object_get_parent(lm_object object)
{
    lm_index index = lm_index_of(object);
    return index == LM_NO_INDEX ? LM_NO_OBJECT : lm_handle_of(lm_world.slots[index].parent);
}

lm_transform lm_object_get_transform(lm_object object)
{
    lm_index index = lm_index_of(object);
    return lm_matrix_decompose(index == LM_NO_INDEX ? &LM_IDENTITY : &lm_world.matrices[index]);
}

void lm_object_set_transform(lm_object object, lm_transform transform)
{
    lm_index index = lm_index_of(object);
    if (index == LM_NO_INDEX) return;
    lm_slot *slot = &lm_world.slots[index];
    lm_world_take_over(index, LM_KEYED_TRANSFORM);
    transform.rotation = lm_quat_normalize(transform.rotation);
    lm_world.matrices[index] = lm_world.locals[index] = lm_matrix_compose(&transform);
    if (slot->parent != LM_NO_INDEX) {
        lm_matrix into = lm_matrix_invert(&lm_world.matrices[slot->parent]);
        lm_world.locals[index] = lm_matrix_mul(&into, &lm_world.matrices[index]);
    }
    lm_world.teleports[index]++;
    lm_physics_place(index);
    if (index == lm_player_index()) lm_player_placed();
}

bool lm_object_get_visible(lm_object object)
{
    lm_index index = lm_index_of(object);
    return index != LM_NO_INDEX && lm_is_shown(index);
}

void lm_object_set_visible(lm_object object, bool visible)
{
    lm_index index = lm_index_of(object);
    if (index != LM_NO_INDEX) lm_world_set_visible(index, visible);
}

lm_object lm_object_spawn(lm_object original)
{
    lm_index index = lm_index_of(original);
    return index == LM_NO_INDEX ? LM_NO_OBJECT : lm_handle_of(lm_spawn_copy(index));
}

void lm_object_destroy(lm_object object)
{
    lm_index index = lm_index_of(object);
    if (index != LM_NO_INDEX) lm_spawn_destroy(index);
}
