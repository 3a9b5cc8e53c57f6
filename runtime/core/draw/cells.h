/* The cells of a level as they stand in play: which of them a shape is in, and where the walls
 * between them have been breached. */
#ifndef LM_CELLS_H
#define LM_CELLS_H

#include "../scene/rooms.h"
#include "../world/world.h"

#define LM_MAX_BREACHES 16

/* A box with a margin round it. Its axes reach from its centre to its faces, and may be zero. */
typedef struct {
    lm_matrix box;
    float margin;
} lm_solid;

/* What is known of one cell. */
typedef struct {
    uint16_t parent;
    uint16_t breaches; /* a bit for each that reaches into it, if it is a leaf */
    uint16_t stamp;    /* these two are for sight.c */
    uint16_t glimpse;
} lm_cell;

typedef struct {
    lm_cell *cells;
    /* Round each occluder that has been moved, hidden or destroyed, where it stood. Sight passes
     * freely within one. The last holds all that there is no other room for. */
    lm_solid *breaches;
    uint32_t breach_count, revision;
} lm_cells_state;

extern lm_cells_state lm_cells;

const char *lm_cells_open(void);
/* Finds the breaches, if the world's order has changed. */
void lm_cells_update(void);
/* Whether the cells reach all round a solid. */
bool lm_cells_hold(const lm_solid *solid);
/* Calls `visit` with each leaf that a solid reaches into, until it returns true, and says if it
 * did. If `stamp` is not zero, it keeps to the cells that have it. */
bool lm_cells_search(const lm_solid *solid, uint32_t stamp, bool (*visit)(uint32_t leaf));

/* Whether one of the scene's own objects is still just as it was exported. */
static inline bool lm_is_undisturbed(lm_index object)
{
    return (lm_world.slots[object].flags & (LM_ALIVE | LM_HIDDEN | LM_LIVE)) == LM_ALIVE;
}

#endif
