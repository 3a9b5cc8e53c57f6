/* The open file's sections, as arrays of this version's records. */
#ifndef LM_SECTIONS_H
#define LM_SECTIONS_H

#include "records.h"

/* Finds every section, and checks each float, choice, string, index and range in it. Call it after
 * lm_file_open. Returns NULL, or a sentence that says what is wrong with the file. */
const char *lm_sections_open(void);

/* An absent section has no records, at an address that is not NULL. `count` may be NULL. */
const void *lm_section_records(enum lm_section section, size_t record_size, uint32_t *count);

/* Points `records` at a section, as in LM_SECTION(MESH, meshes, &mesh_count). */
#define LM_SECTION(tag, records, count)                                                            \
    ((records) = lm_section_records(LM_SECTION_##tag, sizeof *(records), (count)))

/* The sentence for a file in which a record of this section is wrong. */
const char *lm_section_damaged(enum lm_section section);

#endif
