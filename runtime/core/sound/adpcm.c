/* Unlike IMA's, a block's step never changes and its predictor takes only additions. So a sample
 * costs the console about six instructions, with no table to crowd its small cache. */
#include "adpcm.h"

enum { LAST = 0, SLOPE = 2, METHOD = 3, CODES = 4 };

/* `order` is a constant, so that each order gets a loop of its own. Sums are unsigned, so that
 * damage only wraps them. */
static inline __attribute__((always_inline)) void decode(const uint8_t *block, int order,
                                                         int16_t *samples)
{
    const int8_t *bytes = (const int8_t *)block;
    uint32_t shift = block[METHOD] & 15, slope = (uint32_t)bytes[SLOPE] << shift;
    uint32_t sample = (uint32_t)block[LAST] << 8 | block[LAST + 1];
#pragma GCC unroll 14
    for (int i = CODES; i < LM_ADPCM_BYTES; i++) {
        int32_t codes[] = {bytes[i] >> 4, (int32_t)((uint32_t)bytes[i] << 28) >> 28};
        for (int half = 0; half < 2; half++) {
            slope = (order == 2 ? slope : 0) + ((uint32_t)codes[half] << shift);
            sample = (order > 0 ? sample : 0) + slope;
            *samples++ = (int16_t)sample;
        }
    }
}

void lm_adpcm_decode(const uint8_t *blocks, uint32_t count, uint32_t channels, int16_t *samples)
{
    for (; count > 0; count--, blocks += channels * LM_ADPCM_BYTES, samples += LM_ADPCM_SAMPLES) {
        switch (blocks[METHOD] >> 4) {
        case 0: decode(blocks, 0, samples); break;
        case 1: decode(blocks, 1, samples); break;
        default: decode(blocks, 2, samples); break;
        }
    }
}
