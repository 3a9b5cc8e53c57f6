/* What the ears get of one sound. */
#ifndef LM_HEARING_H
#define LM_HEARING_H

#include "../base/vector.h"
#include "mixer.h"

typedef struct {
    lm_vec3 position;
    lm_vec3 right; /* of unit length */
    float size;    /* 1 as the player starts */
} lm_listener;

typedef struct {
    lm_vec3 position;
    lm_vec3 ahead; /* the axis of its cone */
    float size;    /* 1 as the scene starts */
} lm_source;

typedef struct {
    lm_gains gains;
    float pitch;
} lm_heard;

/* Straight ahead and close by. */
#define LM_HEARD_PLAINLY ((lm_heard){{0.70710678f, 0.70710678f}, 1})

/* Of a sound whose own volume and pitch are 1. Call it after lm_ways_survey, from the listener. */
lm_heard lm_hear(const lm_listener *listener, const lm_source *source,
                 const lm_speaker_record *speaker);

#endif
