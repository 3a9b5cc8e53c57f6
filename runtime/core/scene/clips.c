#include "clips.h"

#include "../base/arena.h"
#include "rigs.h"
#include "sections.h"

lm_clip_sections lm_clips;

const char *lm_clips_read(void)
{
    LM_ADOPT(lm_clips);
    LM_SECTION(CLIP, lm_clips.clips, &lm_clips.count);
    LM_SECTION(PART, lm_clips.parts, NULL);
    for (uint32_t i = 0; i < lm_clips.count; i++)
        if (lm_clips.clips[i].length < 0) return lm_section_damaged(LM_SECTION_CLIP);
    uint32_t count;
    LM_SECTION(CRIG, lm_clips.rigs, &count);
    for (const lm_clip_rig_record *r = lm_clips.rigs; r < lm_clips.rigs + count; r++)
        if (lm_rigs.motions[r->motion].bone_count != lm_rigs.rigs[r->rig].bones.count)
            return lm_section_damaged(LM_SECTION_CRIG);
    return NULL;
}
