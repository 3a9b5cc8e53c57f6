#include "sounds.h"

#include <stdlib.h>
#include <string.h>

#include "../base/arena.h"
#include "sections.h"

#define MOST_FRAMES (1u << 30)

lm_sound_sections lm_sounds;

static bool is_mono(uint32_t sound)
{
    return sound == LM_NONE || lm_sounds.sounds[sound].channels == 1;
}

const char *lm_sounds_read(void)
{
    LM_ADOPT(lm_sounds);
    uint32_t has_settings;
    LM_SECTION(SNDS, lm_sounds.sounds, &lm_sounds.count);
    LM_SECTION(AUDI, lm_sounds.settings, &has_settings);
    LM_SECTION(SPKR, lm_sounds.speakers, &lm_sounds.speaker_count);
    LM_SECTION(FOLY, lm_sounds.foley, &lm_sounds.foley_count);
    if (!has_settings) lm_sounds.settings = NULL;
    if (lm_sounds.count && !has_settings) return lm_section_damaged(LM_SECTION_AUDI);
    for (uint32_t i = 0; i < lm_sounds.count; i++) {
        const lm_sound_record *r = &lm_sounds.sounds[i];
        if (r->frames < 1 || r->frames > MOST_FRAMES || r->channels < 1 || r->channels > 2)
            return lm_section_damaged(LM_SECTION_SNDS);
    }
    for (uint32_t i = 0; i < lm_sounds.speaker_count; i++) {
        const lm_speaker_record *r = &lm_sounds.speakers[i];
        if (!is_mono(r->sound) || r->attenuation < 0 || r->distance_reference < 0)
            return lm_section_damaged(LM_SECTION_SPKR);
    }
    for (uint32_t i = 0; i < lm_sounds.foley_count; i++) {
        const lm_foley_record *r = &lm_sounds.foley[i];
        if (!is_mono(r->impact) || !is_mono(r->step) || !is_mono(r->jump) || !is_mono(r->landing))
            return lm_section_damaged(LM_SECTION_FOLY);
    }
    return NULL;
}

uint32_t lm_sounds_find(const char *name, uint32_t channels)
{
    for (uint32_t i = 0; i < lm_sounds.count; i++) {
        const lm_sound_record *r = &lm_sounds.sounds[i];
        if (r->channels == channels && strcmp(lm_scene.text + r->name, name) == 0) return i;
    }
    return LM_NONE;
}

/* Both kinds of record begin with their object. */
static int by_object(const void *wanted, const void *record)
{
    uint32_t a = *(const uint32_t *)wanted, b = *(const uint32_t *)record;
    return (a > b) - (a < b);
}

const lm_speaker_record *lm_speaker_of(uint32_t object)
{
    return bsearch(&object, lm_sounds.speakers, lm_sounds.speaker_count, sizeof *lm_sounds.speakers,
                   by_object);
}

const lm_foley_record *lm_foley_of(uint32_t object)
{
    return bsearch(&object, lm_sounds.foley, lm_sounds.foley_count, sizeof *lm_sounds.foley,
                   by_object);
}
