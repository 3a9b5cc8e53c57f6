/* The pad and the mouse, and what they ask of the player. */
#ifndef LM_INPUT_H
#define LM_INPUT_H

#include "../physics/mover.h"

typedef struct {
    lm_intent intent;
    float pitch; /* radians to look up by */
    bool use;    /* pick up or drop */
} lm_controls;

const char *lm_input_open(void);
/* Takes the pad for the coming step, works out `pressed`, and queues an event if any is. */
void lm_input_feed(lm_pad pad);
/* Adds a mouse's movement to the coming step, in radians to the left and upward. */
void lm_input_look(float turn, float pitch);
lm_pad lm_input_pad(void);
lm_controls lm_input_controls(void);

#endif
