/* The rigs' sections of the scene file. */
#ifndef LM_SCENE_RIGS_H
#define LM_SCENE_RIGS_H

#include "scene.h"

enum lm_rig_role { LM_ROLE_NONE, LM_ROLE_SKIN, LM_ROLE_SOCKET };

/* What a rig does to one of the scene's objects. */
typedef struct {
    uint16_t role;
    uint16_t number; /* among the skins or the sockets */
} lm_rig_link;

typedef struct {
    const lm_rig_record *rigs;
    const lm_bone_record *bones;
    const lm_motion_record *motions;
    const int16_t *keys;
    const lm_skin_record *skins;
    const uint8_t *pair_bones;
    const lm_cone_record *cones;
    const lm_socket_record *sockets;
    lm_rig_link *links; /* by object, if there is a rig */
    uint32_t count, skin_count, skinned_pairs, cone_count;
} lm_rig_sections;

extern lm_rig_sections lm_rigs;

/* Call it after lm_scene_open. Returns NULL, or a sentence that says what is wrong with the file.
 */
const char *lm_rigs_read(void);

static inline lm_rig_link lm_rig_role_of(uint32_t object)
{
    return lm_rigs.count ? lm_rigs.links[object] : (lm_rig_link){LM_ROLE_NONE, 0};
}

#define LM_BOX_CHANNELS 2 /* that a motion starts with, each as a position's is */

/* A bone's channels in a motion are its rotation, its position and its scale. Each is a count of
 * keys and then, unless that is zero: their ticks, an exponent if it is no rotation, their values.
 * This is how many numbers the one at `channel` has. */
static inline uint32_t lm_channel_length(const int16_t *channel, bool is_rotation)
{
    uint32_t count = (uint16_t)channel[0];
    return 1 + (is_rotation ? 5 * count : 4 * count + (count > 0));
}

#endif
