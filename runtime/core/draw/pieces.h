/* Makes new vertices for the triangles that a plane goes through. */
#ifndef LM_PIECES_H
#define LM_PIECES_H

#include "plan.h"

#define LM_MAX_CLIP_PLANES 2

typedef struct {
    lm_plane plane; /* gives metres from stored vertices; what is in front stays */
    float flush;    /* a triangle with no corner further in front goes whole */
    float overlap;  /* the cut is made this far behind */
} lm_clip_plane;

const char *lm_pieces_open(void);
/* Whether there is room to cut so many triangles, whatever becomes of them. */
bool lm_pieces_have_room(uint32_t count, uint32_t clip_count);
/* Queues what the clip planes leave of `count` triangles over the vertices of `source`, each given
 * by three `corners`. There must be room. */
void lm_pieces_draw(const lm_draw *source, const uint8_t *corners, uint32_t count,
                    const lm_clip_plane *clips, uint32_t clip_count);

#endif
