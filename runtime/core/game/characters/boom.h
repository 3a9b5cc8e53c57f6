/* The third-person camera. It hangs on a boom behind the player's head, and looks as the head does.
 *
 * The boom goes through the portals that the player has just come out of, so the camera stays on
 * their other side, and sees the player through them, until it comes to them itself. */
#ifndef LM_BOOM_H
#define LM_BOOM_H

#include "../../physics/crossing.h"

#define LM_BOOM_GATES 4

typedef struct {
    lm_matrix eye;     /* the camera's, as lm_head_eye gives the head's */
    float time_offset; /* of its side of the gates, from the player's */
    float length;      /* at a size of 1 */
    lm_vec3 slant;     /* in the head's space: what is left of the angle at which a dive ended */
    float dive;        /* how far the camera goes in a step toward its last gate, or 0 */
    const lm_portal *gates[LM_BOOM_GATES]; /* that it goes into, from the head on */
    uint32_t gate_count;
} lm_boom;

/* Puts the camera behind `head` at once, as after a teleport. */
void lm_boom_reset(lm_boom *boom, const lm_matrix *head, const lm_body *body);
/* The head has gone into `entry`. */
void lm_boom_crossed(lm_boom *boom, const lm_portal *entry);
void lm_boom_step(lm_boom *boom, const lm_matrix *head, const lm_body *body);

#endif
