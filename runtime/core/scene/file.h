/* The container of scene.l64: a header, a directory, and sections of fixed-size records. */
#ifndef LM_FILE_H
#define LM_FILE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define LM_FORMAT_VERSION 1

/* Checks the container and brings it into host byte order, in place. `data` must be aligned to 16
 * bytes and outlive the scene. Returns NULL, or a sentence that says what is wrong. */
const char *lm_file_open(void *data, size_t size);

/* The records of the section `tag`, whose numbers are `word` bytes wide. An absent section is
 * empty. NULL means that the section's records are not of this size. */
const void *lm_file_section(const char *tag, size_t record_size, size_t word, uint32_t *count);

/* Points `records` at a section and sets `count`; true if that worked. */
#define LM_SECTION(tag, word, records, count)                                                      \
    (((records) = lm_file_section((tag), sizeof *(records), (word), &(count))) != NULL)

/* Whether `count` items from `first` lie within `total`. */
static inline bool lm_file_spans(uint32_t first, uint32_t count, uint32_t total)
{
    return first <= total && count <= total - first;
}

/* Whether `size` bytes of floats are each zero or of a magnitude that is safe to compute with. */
bool lm_file_floats(const void *floats, size_t size);

/* Checks the floats from `member` to the end of its record. */
#define LM_FLOATS_FROM(record, member)                                                             \
    lm_file_floats(&(record)->member,                                                              \
                   (size_t)((const char *)((record) + 1) - (const char *)&(record)->member))

/* The sentence for a file in which `what` is wrong, as in lm_file_damaged("a mesh"). */
const char *lm_file_damaged(const char *what);

uint32_t lm_file_checksum(const uint8_t *bytes, size_t size);

static inline uint32_t lm_big_u32(const uint8_t *b)
{
    return (uint32_t)b[0] << 24 | (uint32_t)b[1] << 16 | (uint32_t)b[2] << 8 | b[3];
}

#endif
