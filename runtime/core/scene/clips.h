/* The clips' sections of the scene file. */
#ifndef LM_SCENE_CLIPS_H
#define LM_SCENE_CLIPS_H

#include "scene.h"

typedef struct {
    const lm_clip_record *clips;
    const lm_clip_part_record *parts;
    const lm_clip_rig_record *rigs;
    uint32_t count;
} lm_clip_sections;

extern lm_clip_sections lm_clips;

/* Call it after lm_rigs_read. Returns NULL, or a sentence that says what is wrong with the file.
 */
const char *lm_clips_read(void);

#endif
