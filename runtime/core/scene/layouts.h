/* The table by which sections.c finds each section and checks its fields. */
#ifndef LM_LAYOUTS_H
#define LM_LAYOUTS_H

#include "records.h"

enum lm_field_rule {
    LM_FIELD_FLOAT,          /* zero, or of a magnitude that is safe to compute with */
    LM_FIELD_CHOICE,         /* below `bound` */
    LM_FIELD_INDEX,          /* names a record of the section `bound` */
    LM_FIELD_OPTIONAL_INDEX, /* likewise, or is LM_NONE */
    LM_FIELD_RANGE           /* with the next word, an lm_range within the section `bound` */
};

/* A run of 32-bit words in a record that share one rule. */
typedef struct {
    uint16_t offset, words;
    uint16_t rule, bound;
} lm_field_layout;

typedef struct {
    const char *tag;
    const char *subject; /* for lm_file_damaged */
    uint32_t record_size, word;
    uint32_t least, most; /* records */
    const lm_field_layout *fields;
    uint32_t field_count;
} lm_section_layout;

extern const lm_section_layout lm_layouts[LM_SECTION_COUNT];

#endif
