/* What the rest of the core asks of bodies, walls and the player. */
#ifndef LM_PHYSICS_H
#define LM_PHYSICS_H

#include "../world/world.h"

/* Reads and checks its sections, once the objects stand in their first pose, and marks bodies and
 * the player LM_FREE. Returns NULL, or a sentence that says what is wrong. */
const char *lm_physics_open(void);
/* Runs once animation and constraints have moved the scenery and the camera. */
void lm_physics_step(void);

/* `copy` has been spawned, in the same place as `original`. False if there is no room for it. */
bool lm_physics_spawn(lm_index copy, lm_index original);
/* The object is about to be destroyed. */
void lm_physics_destroy(lm_index index);
/* Game code or time travel has written the object's world matrix. */
void lm_physics_place(lm_index index);

/* LM_NO_INDEX if there is no player. */
lm_index lm_player_index(void);
/* The player's view as a camera's matrix: -Z ahead, Y up, and scaled by the player's size. */
lm_matrix lm_player_eye(void);
/* The body that the player carries, or LM_NO_INDEX. */
lm_index lm_player_load(void);

#endif
