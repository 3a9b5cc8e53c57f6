/* Streams voices from the game's files, and adds them up. It knows nothing of the level, and
 * outlasts it.
 *
 * A back end calls lm_mixer_mix whenever its device wants more, from an interrupt or a thread. So
 * all the other calls must be made with the back end's audio locked. */
#ifndef LM_MIXER_H
#define LM_MIXER_H

#include <stddef.h>

#include "../base/rom_file.h"
#include "../scene/records.h"

#define LM_CHUNK_FRAMES 368 /* mixed at a time: about one step's worth */
#define LM_MIXER_VOICES 24  /* those that play, music, and those that are dying away */

typedef struct {
    int16_t frames[LM_CHUNK_FRAMES][2]; /* left and right, at LM_SOUND_RATE */
} lm_chunk;

typedef struct {
    lm_rom_file file; /* of lm_adpcm_size bytes */
    uint32_t frames, channels;
} lm_waveform;

/* Names one playing of a waveform. Once that is over, calls with it do nothing. */
typedef uint32_t lm_voice;
#define LM_NO_VOICE ((lm_voice)0)

/* What each ear gets of a voice, from 0 to 1. */
typedef struct {
    float left, right;
} lm_gains;

/* Starts at `frame`, which must be within the waveform. LM_NO_VOICE if all are in use. */
lm_voice lm_mixer_start(const lm_waveform *waveform, uint32_t frame, bool loops, lm_gains gains);
bool lm_mixer_is_playing(lm_voice voice);
/* 1 is the waveform's own, and the most is LM_MAX_PITCH. A stereo voice keeps its own. */
void lm_mixer_set_pitch(lm_voice voice, float pitch);
/* Moves evenly to new gains, over one chunk at least. A voice that was being stopped lives on. */
void lm_mixer_fade(lm_voice voice, lm_gains gains, float seconds);
/* Fades the voice out, and then ends it. */
void lm_mixer_stop(lm_voice voice, float seconds);
/* Ends every voice at once. */
void lm_mixer_reset(void);

/* As lm_backend_read_ahead. */
typedef void lm_read_ahead(const lm_rom_file *file, uint32_t offset, void *data, size_t size);
void lm_mixer_mix(lm_chunk *chunk, lm_read_ahead *read);

#endif
