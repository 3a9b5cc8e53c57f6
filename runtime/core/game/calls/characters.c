/* The calls that send characters walking, and that find their bones. */
#include <string.h>

#include "../characters/walkers.h"
#include "calls.h"

#define FURTHEST 1e5f

bool lm_character_walk_to(lm_object character, lm_object place, float speed, float distance)
{
    lm_errand *errand = lm_walkers_errand(lm_index_of(character));
    if (!errand) return false;
    *errand = (lm_errand){.goal = place == character ? LM_NO_OBJECT : place,
                          .speed = lm_clamp(speed, 0, LM_TOP_SPEED),
                          .distance = lm_clamp(distance, 0, FURTHEST)};
    return true;
}

bool lm_character_is_walking(lm_object character)
{
    const lm_errand *errand = lm_walkers_errand(lm_index_of(character));
    return errand && lm_errand_is_under_way(errand);
}

/* A socket is named "Armature/Bone". */
lm_object lm_bone_find(lm_object armature, const char *name)
{
    lm_index parent = lm_index_of(armature);
    if (parent == LM_NO_INDEX || !name) return LM_NO_OBJECT;
    const char *prefix = lm_object_get_name(armature);
    size_t length = strlen(prefix);
    for (lm_index i = 0; i < lm_world.slot_count; i++) {
        const char *own = lm_scene.text + lm_record_of(i)->name;
        if (lm_world.slots[i].parent == parent && strncmp(own, prefix, length) == 0 &&
            own[length] == '/' && strcmp(own + length + 1, name) == 0)
            return lm_handle_of(i);
    }
    return LM_NO_OBJECT;
}
