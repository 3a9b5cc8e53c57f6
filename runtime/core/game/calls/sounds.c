/* The calls that play sounds and music. */
#include "../../sound/emitters.h"
#include "../audio.h"
#include "calls.h"

static bool play_speakers(lm_index root, float volume, bool loop)
{
    bool played = false;
    for (lm_index i = 0; i < lm_world.slot_count; i++) {
        if (!(lm_world.slots[i].flags & LM_ALIVE) || !lm_world_is_within(i, root)) continue;
        const lm_speaker_record *speaker = lm_speaker_of(lm_world.slots[i].record);
        if (speaker && speaker->sound != LM_NONE)
            played |= lm_emitters_play(i, speaker->sound, volume, 1, loop);
    }
    return played;
}

bool lm_sound_play(lm_object object, const char *name, float volume, bool loop)
{
    LM_REQUIRE_LEVEL();
    lm_index index = lm_index_of(object);
    if (index == LM_NO_INDEX && (object != LM_NO_OBJECT || !name)) return false;
    if (!name) return play_speakers(index, volume, loop);
    uint32_t sound = lm_sounds_find(name, 1);
    return sound != LM_NONE && lm_emitters_play(index, sound, volume, 1, loop);
}

void lm_sound_stop(lm_object object, const char *name)
{
    lm_index index = lm_index_of(object);
    uint32_t sound = name ? lm_sounds_find(name, 1) : LM_NONE;
    if ((index != LM_NO_INDEX || object == LM_NO_OBJECT) && (sound != LM_NONE || !name))
        lm_emitters_stop(index, sound);
}

bool lm_music_play(const char *name, float volume, float seconds)
{
    LM_REQUIRE_LEVEL();
    uint32_t sound = name ? lm_sounds_find(name, 2) : LM_NONE;
    if (name && sound == LM_NONE) sound = lm_sounds_find(name, 1);
    if (name && sound == LM_NONE) return false;
    lm_audio_change_music(sound, volume, seconds);
    return true;
}
