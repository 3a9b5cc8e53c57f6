/* Plays a character's clips for standing, walking, jumping and carrying, as it moves. */
#ifndef LM_GAIT_H
#define LM_GAIT_H

#include "../../physics/walk.h"
#include "../../scene/clips.h"

typedef struct {
    const lm_clip_record *clip; /* that it last chose */
    uint8_t gait;               /* for which it did */
    uint8_t steps_in_air;
} lm_gait_state;

/* What the character is doing, beyond what its body shows. */
typedef struct {
    float speed; /* at which its walk plays as in Blender */
    bool carries;
    bool resumes; /* it stands as usual once another clip has ended, and does not hold that pose */
} lm_bearing;

void lm_gait_step(lm_gait_state *state, const lm_body *body, const lm_footing *footing,
                  lm_bearing bearing);

#endif
