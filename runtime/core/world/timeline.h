/* Where the player and the bodies have been, so that a view can show the past. game/history.c
 * decides when to record it, and takes the player back along it. */
#ifndef LM_TIMELINE_H
#define LM_TIMELINE_H

#include "playback.h"

#define LM_TIMELINE_INTERVAL 4 /* steps between samples */

/* A time on the timeline: two neighbouring samples, and how far it lies between them. */
typedef struct {
    uint32_t earlier, later;
    float share, duration;
} lm_moment;

/* A tracked object as it was at a moment. */
typedef struct {
    lm_matrix matrix;
    float size;   /* the length of its X axis */
    lm_vec3 down; /* the direction of its gravity */
    lm_vec3 velocity, spin;
} lm_past_state;

/* Gives a track to each object that is free by now. */
const char *lm_timeline_open(void);
/* Zero if the scene keeps no history. */
uint32_t lm_timeline_tracks(void);
/* LM_NO_INDEX once the track's object is destroyed. */
lm_index lm_timeline_object(uint32_t track);

/* Starts a sample at the clock's time. Call lm_timeline_store next, for each track in use. */
void lm_timeline_add_sample(void);
/* Puts the track's object into the newest sample, as it stands. */
void lm_timeline_store(uint32_t track, lm_vec3 gravity);
/* The clock is about to jump, so the next sample does not follow on from the last. */
void lm_timeline_branch(void);
void lm_timeline_forget(void);

/* Finds the latest passage through `time`. False if it is not remembered. */
bool lm_timeline_find(double time, lm_moment *moment);
/* Whether the track's object changes with time, as the player and what it carries do not. */
bool lm_timeline_rewinds(uint32_t track);
lm_past_state lm_timeline_recall(const lm_moment *moment, uint32_t track);

/* Writes into the world the matrices that the bodies had at `time`, if it is remembered. */
void lm_timeline_show(double time);
/* Finds the player's matrix in the next passage through `time` other than the present moment,
 * latest first. `age` starts at zero, and keeps the place. False if there is no more. */
bool lm_timeline_next_self(double time, uint32_t *age, lm_matrix *self);
/* The clip that the player was playing, as the self that was last found with this `age`. */
lm_cue lm_timeline_cue(double time, uint32_t age);

#endif
