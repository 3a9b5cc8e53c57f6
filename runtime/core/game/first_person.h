/* The first-person camera: a head on a character's capsule.
 *
 * The capsule snaps upright whenever its gravity turns. The head keeps the difference as a tilt,
 * which then wears off, so the picture never jumps. */
#ifndef LM_FIRST_PERSON_H
#define LM_FIRST_PERSON_H

#include "../physics/body.h"

typedef struct {
    float pitch;
    lm_quat tilt; /* in the capsule's own frame */
} lm_head;

/* The view as a camera's matrix: -Z ahead, Y up, and scaled by the character's size. */
lm_matrix lm_head_eye(const lm_head *head, const lm_body *body);
/* The unit vector along which the head looks. */
lm_vec3 lm_head_look(const lm_head *head, const lm_body *body);
/* The head's rotation in the world. */
lm_quat lm_head_rotation(const lm_head *head, const lm_body *body);

/* Looks up by `pitch` radians, and lets one step's worth of the tilt wear off. */
void lm_head_step(lm_head *head, float pitch);
/* The way, at right angles to a new `up`, that is nearest to where the head looks. */
lm_vec3 lm_head_heading(const lm_head *head, const lm_body *body, lm_vec3 up);
/* Tilts the head back to `rotation`, after its capsule has turned. */
void lm_head_keep(lm_head *head, const lm_body *body, lm_quat rotation);

#endif
