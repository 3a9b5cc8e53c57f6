/* Chooses the camera: the one that game code has set, or the player's eyes, or the scene's own. */
#ifndef LM_CAMERAS_H
#define LM_CAMERAS_H

#include "../world/camera.h"

const char *lm_cameras_open(void);
/* `camera` is a camera object, or LM_NO_OBJECT to go back to the usual choice. */
void lm_cameras_choose(lm_object camera);
/* The camera object or the player that the picture is taken from. It may have been destroyed. */
lm_index lm_cameras_viewer(void);
lm_camera lm_cameras_current(void);

#endif
