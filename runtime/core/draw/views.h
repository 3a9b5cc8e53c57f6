/* The tree of views: the camera's own, and one through each portal that a view can see. */
#ifndef LM_VIEWS_H
#define LM_VIEWS_H

#include "../world/camera.h"
#include "view.h"

typedef struct {
    const lm_view *open[LM_MAX_PORTAL_VIEWS + 1]; /* by rank */
    uint32_t open_count;
    uint32_t dropped; /* portals in sight that there was no room for */
} lm_view_tree;

const char *lm_views_open(void);
/* Call it between lm_pose_save and lm_pose_restore. The views hold until the next call. */
lm_view_tree lm_views_plan(const lm_camera *camera);

#endif
