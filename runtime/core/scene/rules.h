/* The rules' sections of the scene file. */
#ifndef LM_SCENE_RULES_H
#define LM_SCENE_RULES_H

#include "scene.h"

typedef struct {
    const uint32_t *variables; /* their names */
    const lm_rule_record *rules;
    const lm_condition_record *conditions;
    const lm_action_record *actions;
    uint32_t variable_count, rule_count, condition_count, action_count;
} lm_rule_sections;

extern lm_rule_sections lm_rules;

/* Call it after lm_scene_open. Returns NULL, or a sentence that says what is wrong with the file.
 */
const char *lm_rules_read(void);

#endif
