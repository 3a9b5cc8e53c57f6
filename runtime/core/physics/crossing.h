/* Going through portals. A body crosses with its origin: its centre, or the player's eye.
 *
 * Portals have already moved when physics runs, so a time within the step says where to look for
 * them: 0 is where they were, and 1 where they are. */
#ifndef LM_PHYSICS_CROSSING_H
#define LM_PHYSICS_CROSSING_H

#include "body.h"

#define LM_MAX_CROSSINGS 4 /* by one body in one step */

typedef struct {
    lm_vec3 from, to;
    float start, end; /* times */
} lm_path;

const char *lm_crossing_open(void);
/* Takes note of the portals that have changed, and wakes the bodies near them. */
void lm_crossing_step(void);
/* The portal has been put elsewhere, however near, and so has swept over nothing. */
void lm_crossing_note_leap(const lm_portal *portal);

/* The first portal that the path enters, and how far along it. NULL, and 1, if there is none. */
const lm_portal *lm_crossing_find(const lm_path *path, float *fraction);
/* Makes the path into what is left of it beyond `entry`. */
void lm_crossing_follow(lm_path *path, const lm_portal *entry, float fraction);
/* Maps all but the body's origin, which the caller takes from the path, and queues the event. */
void lm_crossing_map(lm_body *body, const lm_portal *entry);

/* Whether the pair is active, and neither end has been scaled to nothing. */
bool lm_mouth_is_joined(const lm_portal *portal);
/* The portal whose mouth the body is in, or is within `margin` of, at `time`, or NULL. */
const lm_portal *lm_mouth_find(const lm_body *body, float margin, float time);
/* Makes that portal the body's `mouth`. */
void lm_mouth_update(lm_body *body, float margin, float time);
/* A mouth that cannot be entered gives its body a speed outward, and keeps its origin in front. */
void lm_mouth_expel(lm_body *body);
/* A point in the portal's own space. */
lm_vec3 lm_mouth_local(const lm_portal *portal, lm_vec3 point);
/* Scenery this close in front of a portal counts as the wall that the portal lies on. */
float lm_mouth_skin(const lm_portal *portal);
/* The radius of the largest sphere that fits through. */
float lm_mouth_radius(const lm_portal *portal);
/* Whether an open portal has cut away the wall that a ray would hit at `point`. `normal` faces the
 * ray, which may be on its way out of `exit`. */
bool lm_mouth_covers(lm_vec3 point, lm_vec3 normal, const lm_portal *exit);

#endif
