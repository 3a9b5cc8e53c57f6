#include "changes.h"

#include "../base/arena.h"
#include "sections.h"

lm_change_sections lm_changes;

static bool change_ok(const lm_change_record *r)
{
    if (r->subject == LM_CHANGE_LIGHT) return r->number < lm_scene.light_count;
    return r->number < lm_scene.materials.count && r->variants.count > 0;
}

const char *lm_changes_read(void)
{
    LM_ADOPT(lm_changes);
    LM_SECTION(CHNG, lm_changes.records, &lm_changes.count);
    LM_SECTION(DRFT, lm_changes.drifts, &lm_changes.drift_count);
    for (uint32_t i = 0; i < lm_changes.count; i++)
        if (!change_ok(&lm_changes.records[i])) return lm_section_damaged(LM_SECTION_CHNG);
    for (uint32_t i = 0; i < lm_changes.drift_count; i++)
        if (lm_changes.drifts[i].tile > 1 || lm_changes.drifts[i].axis > 1)
            return lm_section_damaged(LM_SECTION_DRFT);
    return NULL;
}
