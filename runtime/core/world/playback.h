/* Plays clips. An object plays one at a time, in the player's own steps and not by the world clock.
 */
#ifndef LM_PLAYBACK_H
#define LM_PLAYBACK_H

#include "../scene/clips.h"
#include "world.h"

const char *lm_playback_open(void);
/* How many objects may have a clip at once. */
uint32_t lm_playback_capacity(void);
/* Moves what the clips move, and queues an event for each that ends. */
void lm_playback_step(void);

/* NULL if no such clip was exported for the object, or for the one that it is a copy of. */
const lm_clip_record *lm_playback_find(lm_index object, const char *name);
/* The same clip goes on from where it is. False if there is no room to play another. */
bool lm_playback_start(lm_index object, const lm_clip_record *clip, bool backward, bool loops);
void lm_playback_stop(lm_index object);
bool lm_playback_is_playing(lm_index object);
/* `copy` has been spawned, and goes on with the clip of `original`. */
void lm_playback_spawn(lm_index copy, lm_index original);

#endif
