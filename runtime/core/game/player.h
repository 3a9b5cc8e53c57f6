/* The player: joins the input, the character mover and the first-person camera. */
#ifndef LM_PLAYER_H
#define LM_PLAYER_H

#include "../world/world.h"

const char *lm_player_open(void);
void lm_player_step(void);
/* The player has been teleported, and its body read from its object. */
void lm_player_placed(void);
/* The player's view as a camera's matrix. There must be a player. */
lm_matrix lm_player_eye(void);

#endif
