/* The sounds' sections of the scene file. */
#ifndef LM_SCENE_SOUNDS_H
#define LM_SCENE_SOUNDS_H

#include "scene.h"

typedef struct {
    const lm_sound_record *sounds;
    const lm_audio_record *settings; /* NULL in a silent scene */
    const lm_speaker_record *speakers;
    const lm_foley_record *foley;
    uint32_t count, speaker_count, foley_count;
} lm_sound_sections;

extern lm_sound_sections lm_sounds;

/* Call it after lm_scene_open. Returns NULL, or a sentence that says what is wrong with the file.
 */
const char *lm_sounds_read(void);

/* The sound with this name and these channels, or LM_NONE. */
uint32_t lm_sounds_find(const char *name, uint32_t channels);
/* These take an object's place in lm_scene.objects, and return NULL if it has no such record. */
const lm_speaker_record *lm_speaker_of(uint32_t object);
const lm_foley_record *lm_foley_of(uint32_t object);

#endif
