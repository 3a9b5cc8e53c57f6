/* Where a picture is taken from. game/cameras.c chooses it, and hands it to drawing and the walls.
 */
#ifndef LM_CAMERA_H
#define LM_CAMERA_H

#include "world.h"

typedef struct {
    /* Looks along -Z with Y up. Its scale is the player's size, or else 1, and the frustum's
     * distances are in that scale. */
    lm_matrix eye;
    lm_matrix followed; /* what Copy Camera copies: the eye, or the camera object with its scale */
    /* As Blender has it; the picture widens it to 4:3. It always has an area, and
     * 0 < clip_start < clip_end. */
    lm_frustum frustum;
    float time_offset; /* seconds from the present, while it is on the far side of a time portal */
    lm_index object;   /* the camera object or the player; LM_NO_INDEX once it is destroyed */
    bool orthographic;
} lm_camera;

#endif
