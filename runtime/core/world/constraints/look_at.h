/* What a Look At does to its owner's axes. The rule is that of Blender's Locked Track, which
 * carries it out there: once about the up axis, and unless it is upright, again about the third. */
#ifndef LM_LOOK_AT_H
#define LM_LOOK_AT_H

#include "constraints.h"

/* Turns `owner` toward `point`. Its axes keep their lengths, and lose any shear or mirror. */
void lm_look_at(lm_matrix *owner, lm_vec3 point, const lm_constraint *constraint);

#endif
