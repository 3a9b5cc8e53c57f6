/* What the camera sees, or what is seen through one portal. */
#ifndef LM_VIEW_H
#define LM_VIEW_H

#include "../world/portal.h"
#include "window.h"

#define LM_FAR_AWAY 1e12f
#define LM_ELLIPSE_SIDES 48 /* of the largest elliptical window */

typedef struct lm_view {
    struct lm_view *parent;
    struct lm_view *children, *sibling; /* far to near, where they overlap */
    const lm_portal *portal;            /* that it looks into; NULL for the camera's own */
    bool open;                          /* if not, it is past the depth or the budget */
    bool overlaps;                      /* part of its window belongs to an earlier sibling too */
    uint8_t depth;
    lm_window window;
    float area;
    lm_ramp nearness; /* of the portal's plane: 1 / distance, or -distance if orthographic */

    /* Only an open view has the rest. */
    uint8_t rank; /* 0 for the camera's own, and then larger windows first */
    float time_offset;
    lm_matrix eye, followed; /* as in lm_camera */
    lm_matrix from_view, to_view;
    lm_plane exit; /* only what is in front of this plane is seen */
    float exit_size;
} lm_view;

/* A sphere's radius over its distance from the view's eye: the measure of what is far and small. */
static inline float lm_view_apparent_size(const lm_view *view, const lm_sphere *sphere)
{
    float distance = lm_length(lm_sub(sphere->center, view->eye.origin));
    return sphere->radius / (distance + 1e-3f * sphere->radius + LM_TINY);
}

#endif
