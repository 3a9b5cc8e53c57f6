/* The device is opened for the first level that has a sound, so a silent game never touches it. */
#include "audio.h"

#include "../backend.h"
#include "../base/arena.h"
#include "../sound/adpcm.h"
#include "../sound/emitters.h"
#include "../sound/music.h"
#include "cameras.h"

#define LEVEL_FADE 1.0f /* seconds, from one level's music to the next one's */
#define MISSING                                                                                    \
    "A sound's file is missing from filesystem/, or is cut short. Export the scene again."

static enum { UNWANTED, WANTED, OPEN } device;
static lm_waveform *waveforms; /* the level's, by sound */

static void lock(bool locked)
{
    if (device == OPEN) lm_backend_lock_audio(locked);
}

void lm_audio_start(bool aloud) { device = aloud ? WANTED : UNWANTED; }

void lm_audio_stop(void)
{
    if (device == OPEN) lm_backend_close_audio();
    device = UNWANTED;
    lm_mixer_reset();
}

void lm_audio_feed(void)
{
    if (device == OPEN) lm_backend_feed_audio();
}

void lm_audio_change_music(uint32_t sound, float volume, float seconds)
{
    lock(true);
    if (sound == LM_NONE)
        lm_music_change(NULL, NULL, 0, seconds);
    else
        lm_music_change(lm_scene.text + lm_sounds.sounds[sound].file, &waveforms[sound],
                        lm_clamp(volume, 0, 1) * lm_sounds.settings->volume, seconds);
    lock(false);
}

static const char *find_waveforms(void)
{
    LM_ADOPT(waveforms);
    if (!LM_TAKE(waveforms, lm_sounds.count)) return LM_OUT_OF_MEMORY;
    for (uint32_t i = 0; i < lm_sounds.count; i++) {
        const lm_sound_record *r = &lm_sounds.sounds[i];
        waveforms[i] = (lm_waveform){.frames = r->frames, .channels = r->channels};
        lm_backend_find(lm_scene.text + r->file, &waveforms[i].file);
        if (waveforms[i].file.size < lm_adpcm_size(r->frames, r->channels)) return MISSING;
    }
    return NULL;
}

const char *lm_audio_open(void)
{
    if (!lm_sounds.count) {
        lm_audio_change_music(LM_NONE, 0, LEVEL_FADE);
        return NULL;
    }
    const char *error = find_waveforms();
    if (!error) error = lm_emitters_open(waveforms);
    if (error) return error;
    if (device == WANTED) device = lm_backend_open_audio() ? OPEN : UNWANTED;
    lock(true);
    float seconds = lm_music_is_heard() ? LEVEL_FADE : 0;
    lock(false);
    lm_audio_change_music(lm_sounds.settings->music, lm_sounds.settings->music_volume, seconds);
    return NULL;
}

void lm_audio_step(void)
{
    if (lm_emitters_are_due()) {
        lm_matrix eye = lm_cameras_current().eye;
        lm_listener listener = {eye.origin, lm_normalize(eye.x), lm_max(lm_length(eye.x), 1e-3f)};
        lock(true);
        lm_emitters_update(&listener);
        lock(false);
    }
    lm_audio_feed();
}

void lm_audio_close(void)
{
    lock(true);
    lm_emitters_close();
    lock(false);
}
