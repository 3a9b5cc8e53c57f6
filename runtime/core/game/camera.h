/* Where the picture is taken from. */
#ifndef LM_CAMERA_H
#define LM_CAMERA_H

#include "../world/world.h"

typedef struct {
    /* Looks along -Z with Y up. Its scale is the player's size, or else 1, and the frame's
     * distances are in that scale. */
    lm_matrix eye;
    lm_matrix followed; /* what Copy Camera copies: the eye, or the camera object with its scale */
    lm_frustum frustum; /* as Blender has it; the picture widens it to 4:3 */
    bool orthographic;
} lm_camera;

void lm_camera_open(void);
/* The camera as things stand. Its frame always has an area, and 0 < clip_start < clip_end. */
lm_camera lm_camera_current(void);

#endif
