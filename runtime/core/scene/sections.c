/* A record grows only at its end, so an older file's records are the starts of today's. Those are
 * copied and filled up with zeros. A current file's are used where they lie. */
#include "sections.h"

#include <string.h>

#include "../base/arena.h"
#include "../base/assertion.h"
#include "../base/none.h"
#include "file.h"
#include "layouts.h"

static lm_file_section sections[LM_SECTION_COUNT];

static bool lengthen(lm_file_section *section, uint32_t record_size)
{
    uint8_t *longer = lm_arena_take(section->count, record_size);
    if (!longer) return false;
    for (uint32_t i = 0; i < section->count; i++)
        memcpy(longer + i * record_size, section->records + i * section->record_size,
               section->record_size);
    section->records = longer;
    section->record_size = record_size;
    return true;
}

static const char *find(lm_file_section *section, const lm_section_layout *layout)
{
    *section = lm_file_find(layout->tag);
    if (section->count < layout->least || section->count > layout->most)
        return lm_file_damaged("a section's layout");
    if (section->count == 0) return NULL;
    if (section->word != layout->word || section->record_size > layout->record_size)
        return lm_file_damaged("a section's layout");
    if (section->record_size == layout->record_size) return NULL;
    return lengthen(section, layout->record_size) ? NULL : LM_OUT_OF_MEMORY;
}

/* By its bits, since the console traps on so much as comparing a NaN or a denormal. */
static bool float_ok(uint32_t bits)
{
    int exponent = (int)(bits >> 23 & 0xFF) - 127;
    return bits << 1 == 0 || (exponent >= -40 && exponent < 24);
}

static uint32_t word_at(const uint8_t *at)
{
    uint32_t word;
    memcpy(&word, at, sizeof word);
    return word;
}

static bool word_ok(const uint8_t *at, const lm_field_layout *field)
{
    uint32_t word = word_at(at);
    if (field->rule == LM_FIELD_FLOAT) return float_ok(word);
    if (field->rule == LM_FIELD_CHOICE) return word < field->bound;
    uint32_t total = sections[field->bound].count;
    if (field->rule == LM_FIELD_RANGE) return lm_file_spans(word, word_at(at + 4), total);
    return word < total || (word == LM_NONE && field->rule == LM_FIELD_OPTIONAL_INDEX);
}

static bool field_ok(const lm_file_section *section, const lm_field_layout *field)
{
    for (uint32_t i = 0; i < section->count; i++) {
        const uint8_t *first = section->records + i * section->record_size + field->offset;
        for (uint32_t word = 0; word < field->words; word++)
            if (!word_ok(first + 4 * word, field)) return false;
    }
    return true;
}

const char *lm_sections_open(void)
{
    LM_ADOPT(sections);
    for (int i = 0; i < LM_SECTION_COUNT; i++) {
        const char *error = find(&sections[i], &lm_layouts[i]);
        if (error) return error;
    }
    for (int i = 0; i < LM_SECTION_COUNT; i++)
        for (uint32_t field = 0; field < lm_layouts[i].field_count; field++)
            if (!field_ok(&sections[i], &lm_layouts[i].fields[field])) return lm_section_damaged(i);
    return NULL;
}

const void *lm_section_records(enum lm_section section, size_t record_size, uint32_t *count)
{
    LM_ASSERT(record_size == lm_layouts[section].record_size, "Use the section's own record type");
    (void)record_size;
    if (count) *count = sections[section].count;
    return sections[section].records;
}

const char *lm_section_damaged(enum lm_section section)
{
    return lm_file_damaged(lm_layouts[section].subject);
}
