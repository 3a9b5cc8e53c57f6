/* The tree of views: the camera's own, and one through each portal that a view can see. */
#ifndef LM_VIEWS_H
#define LM_VIEWS_H

#include "../world/camera.h"
#include "../world/portal.h"
#include "window.h"

#define LM_MAX_VIEWS 96 /* with the portals that show only a flat colour */

typedef struct lm_view {
    struct lm_view *children, *sibling; /* far to near, where they overlap */
    const lm_portal *portal;            /* that it looks into; NULL for the camera's own */
    bool open;                          /* if not, it is past the depth or the budget */
    bool overlaps;                      /* part of its window belongs to an earlier sibling too */
    uint8_t depth;
    lm_window window;
    float area;
    lm_ramp nearness; /* of the portal's plane: 1 / distance, or -distance if orthographic */

    float time_offset;
    lm_matrix eye, followed; /* as in lm_camera */
    lm_matrix from_view, to_view;
    lm_plane exit; /* only what is in front of this plane is seen */
    float exit_size;
} lm_view;

const char *lm_views_open(void);
/* Returns the root, and adds to `dropped`. Call it between lm_pose_save and lm_pose_restore. */
const lm_view *lm_views_plan(const lm_camera *camera, uint32_t *dropped);

#endif
