#include "walls.h"

#include "../physics/walls.h"
#include "cameras.h"

const char *lm_camera_walls_open(void)
{
    lm_camera camera = lm_cameras_current();
    lm_walls_open(&camera);
    return NULL;
}

void lm_camera_walls_step(void)
{
    if (lm_bodies.capacity == 0) return;
    if (lm_walls_are_up()) {
        lm_camera camera = lm_cameras_current();
        lm_walls_follow(&camera);
    } else {
        lm_walls_idle();
    }
}
