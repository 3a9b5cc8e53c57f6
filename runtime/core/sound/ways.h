/* Finds the shortest way from a sound to the ear: straight, or through one or two portals. Walls
 * do not count, as they do not in Blender. */
#ifndef LM_WAYS_H
#define LM_WAYS_H

#include "../base/vector.h"

typedef struct {
    /* Its length, as things are at the sound's end: a part that lies where all is twice as large
     * counts half. */
    float distance;
    float growth;      /* how many times larger the ear would be, if it went that way */
    lm_vec3 arrival;   /* the direction of the sound from the ear, of unit length */
    lm_vec3 departure; /* the direction in which it leaves its source, of any length */
} lm_way;

const char *lm_ways_open(void);
/* Finds the best way from the ear to each portal's exit, as they stand now. */
void lm_ways_survey(lm_vec3 ear);
/* Call it after lm_ways_survey, before any portal changes. */
lm_way lm_ways_find(lm_vec3 source);

#endif
