/* Big-endian numbers of up to four bytes, at any alignment. */
#ifndef LM_BYTES_H
#define LM_BYTES_H

#include <stdint.h>

static inline uint32_t lm_get_bytes(const uint8_t *at, int count)
{
    uint32_t number = 0;
    for (int i = 0; i < count; i++) number = number << 8 | at[i];
    return number;
}

static inline void lm_put_bytes(uint8_t *at, int count, uint32_t number)
{
    for (int i = count - 1; i >= 0; i--, number >>= 8) at[i] = (uint8_t)number;
}

#endif
