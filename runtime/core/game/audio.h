/* Joins the level's sounds, the camera and the back end's audio device. */
#ifndef LM_AUDIO_H
#define LM_AUDIO_H

#include "../../liminal.h"

/* Comes before the first level. Unless `aloud`, no device is opened, and nothing is mixed unless
 * the caller does that. */
void lm_audio_start(bool aloud);
/* Comes after the last level has closed. */
void lm_audio_stop(void);
/* Keeps the sound going while no steps are taken, as between the stages of a load. It may be called
 * at any time. */
void lm_audio_feed(void);

/* Finds the level's sounds, and starts its speakers and its music. */
const char *lm_audio_open(void);
void lm_audio_step(void);
void lm_audio_close(void);

/* Fades to one of lm_sounds, or with LM_NONE to silence. */
void lm_audio_change_music(uint32_t sound, float volume, float seconds);

#endif
