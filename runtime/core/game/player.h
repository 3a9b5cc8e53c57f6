/* The player: joins the input, the character mover and the first-person camera. */
#ifndef LM_PLAYER_H
#define LM_PLAYER_H

#include "../world/world.h"

/* How the player begins, and begins again. */
typedef struct {
    lm_matrix place; /* of its object. The scale gives its size */
    lm_vec3 gravity;
    float pitch;
} lm_player_start;

const char *lm_player_open(void);
void lm_player_step(void);
/* Puts the player, if there is one, back at its start, at rest and with empty hands. */
void lm_player_restart(void);
/* Moves the start to an object's position and rotation, with the player's present size and gravity.
 */
void lm_player_start_at(lm_index place);
void lm_player_freeze(bool frozen);
/* The player has been teleported, and its body read from its object. */
void lm_player_placed(void);
/* The player's view as a camera's matrix. There must be a player. */
lm_matrix lm_player_eye(void);

#endif
