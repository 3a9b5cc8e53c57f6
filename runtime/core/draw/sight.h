/* What each view sees of the level's cells, past the walls between them. */
#ifndef LM_SIGHT_H
#define LM_SIGHT_H

#include "../world/camera.h"
#include "cells.h"
#include "glimpse.h"
#include "view.h"

const char *lm_sight_open(void);
/* Forgets the last frame. */
void lm_sight_reset(const lm_camera *camera);
/* Looks from a view that has just been opened and aimed. The calls below then answer for it. */
void lm_sight_find(const lm_view *view);
/* Makes them answer for an earlier view of this frame. */
void lm_sight_recall(const lm_view *view);

/* Returns what is seen of the leaves, or NULL if the walls hide nothing from the view. */
const lm_glimpse *lm_sight_glimpses(uint32_t *count);
/* Sets how the view sees the space that a matrix puts in the world. */
void lm_sight_aspect(const lm_matrix *space, lm_aspect *aspect);
/* Where on the screen a box may be that is upright in the aspect's space. */
lm_tile_box lm_sight_project(const lm_aspect *aspect, lm_vec3 center, lm_vec3 half);
/* These are false only if walls hide all of the thing. */
bool lm_sight_sees_sphere(const lm_sphere *sphere);
bool lm_sight_sees_portal(const lm_portal *portal, const lm_window *window);

#endif
