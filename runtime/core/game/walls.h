/* Keeps the frustum walls on the camera that is in use. */
#ifndef LM_CAMERA_WALLS_H
#define LM_CAMERA_WALLS_H

const char *lm_camera_walls_open(void);
void lm_camera_walls_step(void);

#endif
