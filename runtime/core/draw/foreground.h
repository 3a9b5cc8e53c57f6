/* The space between the eye and a portal, within a box of the screen, and the triangles in it. */
#ifndef LM_FOREGROUND_H
#define LM_FOREGROUND_H

#include "plan.h"

typedef struct {
    const lm_lens *lens;
    lm_ramp depth; /* of the portal's seal */
    lm_rect box;
    /* Takes the place on the screen of a triangle's part in the foreground. It may shrink the box
     * away from that, and return true. If it is NULL or returns false, the search ends. */
    bool (*give_way)(lm_rect *box, const lm_window *part);
} lm_foreground;

/* Whether none of a draw would pass the seal, in the box as it ends up. In doubt it is false, as it
 * always is under an orthographic or an oblique lens. */
bool lm_foreground_is_clear(lm_foreground *foreground, const lm_draw *draw);

#endif
