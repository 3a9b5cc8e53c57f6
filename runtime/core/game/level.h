/* A level's life. One is open at a time, and all of its state goes when it closes. */
#ifndef LM_LEVEL_H
#define LM_LEVEL_H

#include <stddef.h>

#include "../draw/plan.h"

typedef struct {
    void *file; /* a scene file in the arena, which is used in place */
    size_t size;
    uint32_t number; /* below LM_MAX_LEVELS. Two levels with one number share their handles */
    bool drawn;      /* the back end is open, and is to get ready to draw the level */
} lm_level_source;

/* Returns NULL, or a sentence that says what is wrong. Call lm_level_close afterwards either way.
 */
const char *lm_level_open(const lm_level_source *source);
/* Tells the game's code, and then the rules, that the level has loaded. */
void lm_level_start(void);
/* Advances by LM_STEP. */
void lm_level_step(lm_pad pad);
/* Plans a frame of the level as it stands. The plan holds until the next call. */
const lm_plan *lm_level_plan(void);
void lm_level_close(void);

#endif
