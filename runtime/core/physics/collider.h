/* How each object in play collides. */
#ifndef LM_PHYSICS_COLLIDER_H
#define LM_PHYSICS_COLLIDER_H

#include "../scene/physics.h"
#include "../world/world.h"

static inline const lm_collider_record *lm_collider_of(lm_index index)
{
    return &lm_physics.colliders[lm_world.slots[index].record];
}

/* Whether its collision mode makes the object solid at present. */
static inline bool lm_collides(lm_index index)
{
    uint32_t mode = lm_collider_of(index)->mode;
    return mode == LM_COLLIDE_ALWAYS || (mode == LM_COLLIDE_WHEN_SHOWN && lm_is_shown(index));
}

#endif
