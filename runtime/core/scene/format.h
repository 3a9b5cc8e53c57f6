/* The records of scene.l64, and the sizes that follow from them. */
#ifndef LM_FORMAT_H
#define LM_FORMAT_H

#include "../base/none.h"
#include "../base/vector.h"
#include "records.h"

/* How many indices fit in the vertex cache beside `pairs` pairs of vertices, less what aligning
 * them may waste. */
static inline uint32_t lm_cache_room(uint32_t pairs)
{
    return pairs < LM_CACHE_VERTICES / 2
               ? (LM_CACHE_VERTICES - 2 * pairs) * LM_CACHE_VERTEX_SIZE / 2 - 4
               : 0;
}

/* Floats in one key: its frame, the channel's values, and, unless it is a switch, their first and
 * then their second bends. At a share t of the way to the next key, a value is
 * a + (b - a) * t + (first + second * t) * t * (1 - t). A rotation is then normalized. */
static inline uint32_t lm_track_stride(uint32_t channel)
{
    static const uint8_t strides[LM_TRACK_CHANNELS] = {10, 13, 10, 10, 2, 19, 2, 13, 13, 19, 2, 13};
    return strides[channel];
}

#endif
