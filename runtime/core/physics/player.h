/* The first-person player: its controls, its view, and where it comes back to life. */
#ifndef LM_PHYSICS_PLAYER_H
#define LM_PHYSICS_PLAYER_H

#include "body.h"

void lm_player_open(void);
void lm_player_step(void);
/* Its body has been read from its object. */
void lm_player_placed(void);
/* Calls lm_portal_crossed for it. */
void lm_player_crossed(const lm_portal *entry);

#endif
