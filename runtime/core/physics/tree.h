/* Finds an object's triangles by walking the tree of its mesh. */
#ifndef LM_PHYSICS_TREE_H
#define LM_PHYSICS_TREE_H

#include "geometry.h"

/* `visit` is called on every triangle that meets `box`, and on some that only come close. */
typedef struct lm_search {
    lm_box box;
    lm_vec3 ray; /* unless zero, only the diagonal from center - ray to center + ray counts */
    void (*visit)(struct lm_search *search, const lm_triangle *triangle);
    bool done; /* `visit` sets it to end the search */
} lm_search;

/* The object must have a tree. */
void lm_tree_search(lm_index object, lm_search *search);
/* Visits the triangles of a convex polygon. */
void lm_search_polygon(lm_search *search, const lm_vec3 *corners, int count, lm_index object,
                       bool beyond);
/* In the object's own space. */
lm_box lm_tree_bounds(lm_index object);

#endif
