/* What each view sees of the level's cells, past the walls between them. */
#ifndef LM_SIGHT_H
#define LM_SIGHT_H

#include "../world/camera.h"
#include "cells.h"
#include "tiles.h"
#include "view.h"

/* A leaf, and where on the screen a view sees into it. */
typedef struct {
    lm_tiles tiles;
    uint16_t leaf;
    bool is_whole; /* the view starts in it, so that its walls hide none of it */
} lm_glimpse;

const char *lm_sight_open(void);
/* Forgets the last frame. */
void lm_sight_reset(const lm_camera *camera);
/* Looks from a view that has just been opened and aimed. The calls below then answer for it. */
void lm_sight_find(const lm_view *view);
/* Makes them answer for an earlier view of this frame. */
void lm_sight_recall(const lm_view *view);

/* Returns the leaves in sight, or NULL if the walls hide nothing from the view. */
const lm_glimpse *lm_sight_glimpses(uint32_t *count);
/* Four planes in the world, which face in round a glimpse. Their normals are of any length. */
void lm_sight_sides(const lm_glimpse *glimpse, lm_plane sides[4]);
/* Where on the screen an upright box in the world may be. */
lm_tile_box lm_sight_project(lm_vec3 center, lm_vec3 half);
/* These are false only if walls hide all of the thing. */
bool lm_sight_sees_sphere(const lm_sphere *sphere);
bool lm_sight_sees_portal(const lm_portal *portal, const lm_window *window);

#endif
