/* Keeps bodies and scenery in step with what the game does to their objects. */
#ifndef LM_PHYSICS_OBJECTS_H
#define LM_PHYSICS_OBJECTS_H

#include "../world/world.h"

/* `copy` has been spawned, in the same place as `original`. False if there is no room for it. */
bool lm_physics_spawn(lm_index copy, lm_index original);
/* The object is about to be destroyed. */
void lm_physics_destroy(lm_index index);
/* Game code or time travel has written the object's world matrix. */
void lm_physics_place(lm_index index);

#endif
