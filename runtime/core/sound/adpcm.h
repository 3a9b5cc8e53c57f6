/* The compressed form of a sound, which docs/format.md describes. */
#ifndef LM_ADPCM_H
#define LM_ADPCM_H

#include "../scene/records.h"

/* How many blocks it takes to hold `samples` of one channel. */
#define LM_ADPCM_BLOCKS(samples) (((samples) + LM_ADPCM_SAMPLES - 1) / LM_ADPCM_SAMPLES)

/* The bytes in the file of a sound. */
static inline uint32_t lm_adpcm_size(uint32_t frames, uint32_t channels)
{
    return LM_ADPCM_BLOCKS(frames + LM_SOUND_OVERRUN) * channels * LM_ADPCM_BYTES;
}

/* Decodes `count` blocks of one of `channels`. Any bytes will do. Full scale is 2^14. */
void lm_adpcm_decode(const uint8_t *blocks, uint32_t count, uint32_t channels, int16_t *samples);

#endif
