/* Plays clips. An object plays one at a time, in the player's own steps and not by the world clock,
 * while the ones before it fade out. */
#ifndef LM_PLAYBACK_H
#define LM_PLAYBACK_H

#include "../scene/clips.h"
#include "skeleton.h"
#include "world.h"

/* A moment of a clip, and its share of a blend. With no clip, it stands for the world clock. */
typedef struct {
    const lm_clip_record *clip;
    float frame, weight;
} lm_cue;

/* What an object shows: the latest clip first. */
typedef struct {
    lm_cue items[LM_MAX_LAYERS];
    uint32_t count; /* 0 if it has never played one */
    uint32_t order; /* greater for a clip that was started later, and never 0 */
    bool is_playing;
} lm_cues;

const char *lm_playback_open(void);
/* How many objects may have a clip at once. */
uint32_t lm_playback_capacity(void);
/* Moves what the clips move, and queues an event for each that ends. */
void lm_playback_step(void);

/* NULL if no such clip was exported for the object, or for the one that it is a copy of. */
const lm_clip_record *lm_playback_find(lm_index object, const char *name);
/* The same clip goes on from where it is, and another blends in over `fade` seconds. False if
 * there is no room to play another. */
bool lm_playback_start(lm_index object, const lm_clip_record *clip, bool backward, bool loops,
                       float fade);
void lm_playback_set_speed(lm_index object, float speed);
void lm_playback_stop(lm_index object);
bool lm_playback_is_playing(lm_index object);
lm_cues lm_playback_cues(lm_index object);
/* Those of the object or of a descendant: whichever last started a clip. */
lm_cues lm_playback_latest(lm_index root);
/* Those that have `clip` among them, and were started last: on `object` or one of its ancestors,
 * or with LM_NO_INDEX on anything. */
lm_cues lm_playback_showing(const lm_clip_record *clip, lm_index object);
/* Whether the clip moves the object with that record. */
bool lm_clip_moves(const lm_clip_record *clip, uint32_t record);
/* Where a cue has the object with that record, in its parent's space. */
lm_matrix lm_cue_local(const lm_cue *cue, uint32_t record);
/* `copy` has been spawned, and goes on with the clip of `original`. */
void lm_playback_spawn(lm_index copy, lm_index original);

#endif
