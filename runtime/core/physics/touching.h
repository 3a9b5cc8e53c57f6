/* What each body is touching, so that a touch makes one event however long it lasts. */
#ifndef LM_PHYSICS_TOUCHING_H
#define LM_PHYSICS_TOUCHING_H

#include "body.h"

#define LM_NEW_TOUCHES 4 /* for each body in one step, on average. More wait for the next step */

const char *lm_touching_open(void);
/* Ends the touches that have not been renewed. Call it once the bodies have moved. */
void lm_touching_step(void);
/* A new body touches nothing. */
void lm_touching_forget(const lm_body *body);
/* Call it in each step in which the body touches what `hit` names. */
void lm_touching_note(const lm_body *body, const lm_hit *hit);

#endif
