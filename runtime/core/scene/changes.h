/* The sections of the scene file for materials and lights that change. */
#ifndef LM_SCENE_CHANGES_H
#define LM_SCENE_CHANGES_H

#include "scene.h"

typedef struct {
    const lm_change_record *records;
    const lm_drift_record *drifts;
    uint32_t count, drift_count;
} lm_change_sections;

extern lm_change_sections lm_changes;

/* Call it after lm_scene_open. Returns NULL, or a sentence that says what is wrong with the file.
 */
const char *lm_changes_read(void);

#endif
