/* The player's start, in terms that outlast the level and later exports of it. */
#ifndef LM_CHECKPOINT_H
#define LM_CHECKPOINT_H

#include "../../../liminal.h"

typedef enum {
    LM_AT_START, /* the level's own */
    LM_AT_PLACE, /* an object, with the size and gravity that the level starts with */
    LM_AT_MARK,  /* an object, with `size` and `gravity` */
    LM_AT_SPOT,  /* `position` and `rotation`, likewise */
    LM_CHECKPOINT_KINDS
} lm_checkpoint_kind;

typedef struct {
    lm_checkpoint_kind kind;
    uint32_t object; /* the lm_hash of its name */
    lm_vec3 position;
    lm_quat rotation;
    float size; /* over that which the player has in Blender */
    lm_vec3 gravity;
} lm_checkpoint;

lm_checkpoint lm_checkpoint_get(void);
/* Makes it the start of a level that has just opened, and puts the player there. If its object or
 * the ground under it is gone, the level keeps its own start. */
void lm_checkpoint_apply(const lm_checkpoint *checkpoint);

#endif
