/* What the game is told. Its callbacks may spawn and destroy, so they wait for the step's end. */
#ifndef LM_PHYSICS_EVENTS_H
#define LM_PHYSICS_EVENTS_H

#include "body.h"

const char *lm_events_open(void);
/* A new body has touched and entered nothing. */
void lm_events_forget(const lm_body *body);

void lm_events_cross(const lm_body *body, const lm_portal *entry);
/* Call it in each step in which the two touch. The game hears only of the first. */
void lm_events_touch(const lm_body *body, const lm_hit *hit);
/* Finds what has entered and left the triggers, and then makes all the step's calls. */
void lm_events_deliver(void);

#endif
