/* The container of scene.l64: a header, a directory, and sections of fixed-size records. */
#ifndef LM_FILE_H
#define LM_FILE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Checks the container and brings it into host byte order, in place. `data` must be aligned to 16
 * bytes and outlive the scene. Returns NULL, or a sentence that says what is wrong. */
const char *lm_file_open(void *data, size_t size);

/* A section as the directory lists it. Its numbers are `word` bytes wide. */
typedef struct {
    const uint8_t *records;
    uint32_t count, record_size, word;
} lm_file_section;

/* An absent section has no records, at an address that is not NULL. */
lm_file_section lm_file_find(const char *tag);

/* Whether `count` items from `first` lie within `total`. */
static inline bool lm_file_spans(uint32_t first, uint32_t count, uint32_t total)
{
    return first <= total && count <= total - first;
}

/* The sentence for a file in which `what` is wrong, as in lm_file_damaged("a mesh"). */
const char *lm_file_damaged(const char *what);

uint32_t lm_file_checksum(const uint8_t *bytes, size_t size);

static inline uint32_t lm_big_u32(const uint8_t *b)
{
    return (uint32_t)b[0] << 24 | (uint32_t)b[1] << 16 | (uint32_t)b[2] << 8 | b[3];
}

#endif
