/* Where two shapes touch, or come within a margin of touching. */
#ifndef LM_PHYSICS_TOUCH_H
#define LM_PHYSICS_TOUCH_H

#include "body.h"

#define LM_TOUCH_POINTS 8

/* A vector whose parts can be picked by number. */
typedef union {
    lm_vec3 v;
    float at[3];
} lm_axes;

static inline int lm_longest_axis(lm_vec3 v)
{
    v = lm_abs(v);
    return v.x > v.y && v.x > v.z ? 0 : v.y > v.z ? 1 : 2;
}

typedef struct {
    lm_vec3 arm; /* from the first body's origin to its surface */
    float gap;   /* negative where they overlap */
} lm_touch_point;

typedef struct {
    lm_vec3 normal; /* toward the first body */
    int count;
    lm_touch_point points[LM_TOUCH_POINTS];
} lm_touch;

/* Each returns whether it found a point. The first body is a sphere or a box. */
bool lm_touch_plane(const lm_body *body, const lm_plane *plane, float margin, lm_touch *touch);
bool lm_touch_body(const lm_body *body, const lm_body *other, float margin, lm_touch *touch);

/* A triangle is met in two stages. The first is quick, and settles it unless the body lies astride
 * the triangle's plane. */
enum lm_facing { LM_CLEAR, LM_TOUCHING, LM_ASTRIDE };
enum lm_facing lm_touch_face(const lm_body *body, const lm_triangle *triangle, float margin,
                             lm_touch *touch);
bool lm_touch_astride(const lm_body *body, const lm_triangle *triangle, float margin,
                      lm_touch *touch);

#endif
