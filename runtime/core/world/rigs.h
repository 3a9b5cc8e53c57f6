/* The rigs in play. One follows the world clock until a clip poses it. No pose is kept: drawing and
 * the sockets each ask for a stance, and work out the bones that they need. */
#ifndef LM_WORLD_RIGS_H
#define LM_WORLD_RIGS_H

#include "playback.h"
#include "skeleton.h"

const char *lm_rigs_open(void);

/* How clips pose a rig, when the world clock is at `frame`. */
lm_stance lm_rigs_stance_from(const lm_rig_record *rig, const lm_cue *cues, uint32_t count,
                              float frame);
/* The stance of the rig that deforms a skin, when the world clock is at `frame`. */
lm_stance lm_rigs_stance_of_skin(lm_index skin, float frame);
/* If the object is a socket, sets `local` to where its bone is in the rig's space. */
void lm_rigs_place_socket(lm_index object, float frame, lm_matrix *local);
/* Where a descendant of `root` would be in the space of `root`, if that showed the cue. */
lm_matrix lm_rigs_recall(lm_index object, lm_index root, const lm_cue *cue, float frame);

static inline const lm_skin_record *lm_skin_of(lm_index skin)
{
    return &lm_rigs.skins[lm_rig_role_of(lm_world.slots[skin].record).number];
}

#endif
