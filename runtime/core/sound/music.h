/* The music, which outlasts the level. These calls touch the mixer. */
#ifndef LM_MUSIC_H
#define LM_MUSIC_H

#include "mixer.h"

/* Fades from the music that plays to a loop of `waveform`, or with NULL to silence. `name` is that
 * of its file. The same music carries on from where it is, even if it was fading out. */
void lm_music_change(const char *name, const lm_waveform *waveform, float volume, float seconds);
/* Whether any is playing, or fading out. */
bool lm_music_is_heard(void);

#endif
