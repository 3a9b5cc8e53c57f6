/* A number that stands for a name in a saved game. exporters/write/names.py has the same sum. */
#ifndef LM_HASH_H
#define LM_HASH_H

#include <stdint.h>

/* FNV-1a. */
static inline uint32_t lm_hash(const char *name)
{
    uint32_t hash = 2166136261u;
    for (; *name; name++) hash = (hash ^ (uint8_t)*name) * 16777619u;
    return hash;
}

/* The same, folded into 24 bits. */
static inline uint32_t lm_short_hash(const char *name)
{
    uint32_t hash = lm_hash(name);
    return (hash >> 24 ^ hash) & 0xFFFFFF;
}

#endif
