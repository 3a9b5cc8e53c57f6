/* Segments against scenery and bodies. */
#ifndef LM_PHYSICS_RAY_H
#define LM_PHYSICS_RAY_H

#include "body.h"
#include "tree.h"

/* A search lowers `fraction` to the nearest hit, and returns whether it did. */
typedef struct {
    lm_vec3 from, to;
    float fraction;
    lm_index object;
    lm_vec3 normal;
} lm_ray;

/* A search that visits the triangles along what is left of the ray. */
lm_search lm_ray_search(const lm_ray *ray, void (*visit)(lm_search *, const lm_triangle *));

/* The ray may be on its way out of `exit`. */
bool lm_ray_meets_scenery(lm_ray *ray, lm_index ignore, const lm_portal *exit);
/* These two meet a wall even where a portal has cut it away. The object must have a tree. */
bool lm_ray_meets_uncut_scenery(lm_ray *ray);
bool lm_ray_meets_object(lm_ray *ray, lm_index object);
bool lm_ray_meets_triangle(lm_ray *ray, const lm_triangle *triangle);
/* A ray that starts inside the body does not meet it. */
bool lm_ray_meets_body(lm_ray *ray, const lm_body *body);

/* Finds the first scenery or body along a unit `direction`, through portals. `hit` may be NULL. */
bool lm_ray_trace(lm_vec3 origin, lm_vec3 direction, float length, lm_index ignored, lm_hit *hit);

#endif
