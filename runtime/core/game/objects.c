/* Finding objects, and reading and changing them. */
#include <string.h>

#include "../physics/physics.h"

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
    if (index == LM_NO_INDEX || !tag) return false;
    lm_range tags = lm_record_of(index)->tags;
    for (uint32_t i = 0; i < tags.count; i++)
        if (strcmp(lm_scene.text + lm_scene.tags[tags.first + i], tag) == 0) return true;
    return false;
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

/* Hands an object over to game code, from the keyframes that `flag` stands for. */
static void take_over(lm_slot *slot, uint16_t flag)
{
    uint16_t flags = (slot->flags | LM_DRIVEN) & ~flag;
    lm_world.reorder |= flags != slot->flags;
    lm_world.edits++;
    slot->flags = flags;
}

void lm_object_set_transform(lm_object object, lm_transform transform)
{
    lm_index index = lm_index_of(object);
    if (index == LM_NO_INDEX) return;
    lm_slot *slot = &lm_world.slots[index];
    take_over(slot, LM_KEYED);
    transform.rotation = lm_quat_normalize(transform.rotation);
    lm_world.matrices[index] = lm_world.locals[index] = lm_matrix_compose(&transform);
    if (slot->parent != LM_NO_INDEX) {
        lm_matrix into = lm_matrix_invert(&lm_world.matrices[slot->parent]);
        lm_world.locals[index] = lm_matrix_mul(&into, &lm_world.matrices[index]);
    }
    lm_world.jumps[index]++;
    lm_physics_place(index);
}

bool lm_object_get_visible(lm_object object)
{
    lm_index index = lm_index_of(object);
    return index != LM_NO_INDEX && lm_is_shown(index);
}

void lm_object_set_visible(lm_object object, bool visible)
{
    lm_index index = lm_index_of(object);
    if (index == LM_NO_INDEX) return;
    lm_slot *slot = &lm_world.slots[index];
    take_over(slot, LM_BLINKS);
    slot->flags = visible ? slot->flags & ~LM_HIDDEN : slot->flags | LM_HIDDEN;
}

static const lm_property_record *find_property(lm_object object, const char *name)
{
    lm_index index = lm_index_of(object);
    if (index == LM_NO_INDEX || !name) return NULL;
    lm_range range = lm_record_of(index)->properties;
    const lm_property_record *properties = lm_scene.properties + range.first;
    for (uint32_t i = 0; i < range.count; i++)
        if (strcmp(lm_scene.text + properties[i].name, name) == 0) return &properties[i];
    return NULL;
}

int32_t lm_property_get_int(lm_object object, const char *name, int32_t fallback)
{
    const lm_property_record *property = find_property(object, name);
    if (!property || property->type > LM_PROPERTY_FLOAT) return fallback;
    return property->type == LM_PROPERTY_INT ? property->integer : (int32_t)property->vector.x;
}

float lm_property_get_float(lm_object object, const char *name, float fallback)
{
    const lm_property_record *property = find_property(object, name);
    if (!property || property->type > LM_PROPERTY_FLOAT) return fallback;
    return property->type == LM_PROPERTY_INT ? (float)property->integer : property->vector.x;
}

lm_vec3 lm_property_get_vec3(lm_object object, const char *name, lm_vec3 fallback)
{
    const lm_property_record *property = find_property(object, name);
    return property && property->type == LM_PROPERTY_VEC3 ? property->vector : fallback;
}

const char *lm_property_get_text(lm_object object, const char *name, const char *fallback)
{
    const lm_property_record *property = find_property(object, name);
    if (!property || property->type != LM_PROPERTY_TEXT) return fallback;
    return lm_scene.text + property->integer;
}
