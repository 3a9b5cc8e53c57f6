#include "music.h"

#include <string.h>

typedef struct {
    lm_voice voice;
    char name[32]; /* a file is named after what it holds, so this is the same in every level */
} track;

/* The latest, and the one that it took over from. */
static track tracks[2];

static bool plays(const track *t, const char *name)
{
    return lm_mixer_is_playing(t->voice) && strncmp(t->name, name, sizeof t->name - 1) == 0;
}

void lm_music_change(const char *name, const lm_waveform *waveform, float volume, float seconds)
{
    lm_gains gains = {volume, volume};
    if (!waveform || !plays(&tracks[0], name)) lm_mixer_stop(tracks[0].voice, seconds);
    if (!waveform) return;
    if (!plays(&tracks[0], name)) {
        track next = tracks[1];
        if (!plays(&next, name)) {
            lm_mixer_stop(next.voice, 0);
            next.voice = lm_mixer_start(waveform, 0, true, seconds > 0 ? (lm_gains){0, 0} : gains);
            strncpy(next.name, name, sizeof next.name - 1);
        }
        tracks[1] = tracks[0];
        tracks[0] = next;
    }
    lm_mixer_fade(tracks[0].voice, gains, seconds);
}

bool lm_music_is_heard(void)
{
    return lm_mixer_is_playing(tracks[0].voice) || lm_mixer_is_playing(tracks[1].voice);
}
