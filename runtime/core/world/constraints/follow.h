/* What a constraint does to its owner's axes. The rules are those of Blender's Copy Rotation and
 * Copy Scale, which carry constraints out there. */
#ifndef LM_FOLLOW_H
#define LM_FOLLOW_H

#include "../../base/matrix.h"

/* Gives `owner` the rotation and scale that `channels` asks for. `offset` may be NULL. */
void lm_follow_axes(lm_matrix *owner, const lm_matrix *target, int channels,
                    const lm_transform *offset);
/* The offset at which `owner` stays where it is. */
lm_transform lm_follow_capture(const lm_matrix *owner, const lm_matrix *target);

#endif
