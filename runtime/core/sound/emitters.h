/* The sounds that are playing in the level, heard or not. The loudest have the mixer's voices.
 *
 * Only lm_emitters_update and lm_emitters_close touch the mixer. */
#ifndef LM_EMITTERS_H
#define LM_EMITTERS_H

#include "../scene/sounds.h"
#include "../world/world.h"
#include "hearing.h"

/* Starts the speakers that play by themselves. `waveforms` has one for each of lm_sounds. */
const char *lm_emitters_open(const lm_waveform *waveforms);
/* Stops them all, but lets a short sound ring out. */
void lm_emitters_close(void);

/* Plays a mono sound from an object, or with LM_NO_INDEX from nowhere. A loop that the object is
 * playing already carries on, at the new volume. False if there is no room. */
bool lm_emitters_play(lm_index object, uint32_t sound, float volume, float pitch, bool loops);
/* Stops what an object and its children play. LM_NO_INDEX is any object, and LM_NONE any sound. */
void lm_emitters_stop(lm_index root, uint32_t sound);
/* Starts the object's sound, if it is a speaker that plays by itself. */
void lm_emitters_autoplay(lm_index object);

/* Whether this step needs lm_emitters_update. */
bool lm_emitters_are_due(void);
void lm_emitters_update(const lm_listener *listener);

#endif
