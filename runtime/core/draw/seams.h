/* Keeps the seams of floors closed.
 *
 * A floor of boxes has hidden sides, whose top edges touch it from below. With anti-aliasing the
 * RDP draws every pixel that such an edge crosses, and there the side is nearer than the floor's
 * one depth for that pixel, so it shows as a line. Without, the two can at most tie, and the one
 * that is drawn first wins. Elsewhere anti-aliasing stays, since it also covers the gaps that
 * rounding leaves between sheets. */
#ifndef LM_SEAMS_H
#define LM_SEAMS_H

#include <stdbool.h>
#include <stdint.h>

/* Looks at each mesh as the first object that has it stands. */
const char *lm_seams_open(void);
/* Whether most of what has the material is level, so that it should be drawn first. */
bool lm_seams_is_floor(uint32_t material);
/* Whether the material is on a steep face of a mesh that has level faces too. */
bool lm_seams_may_hide(uint32_t material);

#endif
