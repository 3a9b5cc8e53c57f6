#include "file.h"

#include <stdio.h>
#include <string.h>

#include "records.h"

#define MAGIC "L64\032"
#define MAX_SECTIONS 256

/* Offsets of the header's words and of those of a directory entry. */
enum { VERSION = 4, SIZE = 8, CHECKSUM = 12, SECTION_COUNT = 16, DIRECTORY = 20 };
enum { TAG = 0, OFFSET = 4, COUNT = 8, RECORD_SIZE = 12, WORD = 16, ENTRY_SIZE = 20 };

static uint8_t *file;
static uint32_t section_count;
static char message[160];

const char *lm_file_damaged(const char *what)
{
    snprintf(message, sizeof message, "scene.l64 is damaged (%s). Export it again.", what);
    return message;
}

/* The CRC-32 of zlib. */
uint32_t lm_file_checksum(const uint8_t *bytes, size_t size)
{
    uint32_t table[256], crc = 0xFFFFFFFF;
    for (uint32_t i = 0; i < 256; i++) {
        table[i] = i;
        for (int bit = 0; bit < 8; bit++) table[i] = table[i] >> 1 ^ (table[i] & 1) * 0xEDB88320;
    }
    for (size_t i = 0; i < size; i++) crc = crc >> 8 ^ table[(crc ^ bytes[i]) & 0xFF];
    return ~crc;
}

static void to_host_order(uint8_t *bytes, uint32_t size, uint32_t word)
{
    const uint16_t one = 1;
    if (word == 1 || *(const uint8_t *)&one == 0) return;
    for (uint8_t *at = bytes; at < bytes + size; at += word) {
        for (uint32_t i = 0; i < word / 2; i++) {
            uint8_t byte = at[i];
            at[i] = at[word - 1 - i];
            at[word - 1 - i] = byte;
        }
    }
}

/* Sections must ascend without overlap, or swapping one could alter another. */
static const char *open_sections(uint32_t size)
{
    uint32_t listed = lm_big_u32(file + SECTION_COUNT);
    if (listed > MAX_SECTIONS || DIRECTORY + listed * ENTRY_SIZE > size)
        return lm_file_damaged("its directory");
    uint32_t end = DIRECTORY + listed * ENTRY_SIZE;
    for (uint32_t i = 0; i < listed; i++) {
        const uint8_t *entry = file + DIRECTORY + i * ENTRY_SIZE;
        uint32_t offset = lm_big_u32(entry + OFFSET), count = lm_big_u32(entry + COUNT);
        uint32_t record = lm_big_u32(entry + RECORD_SIZE), word = lm_big_u32(entry + WORD);
        if ((word != 1 && word != 2 && word != 4) || record == 0 || record % word || offset % 16 ||
            offset < end || offset > size || count > (size - offset) / record)
            return lm_file_damaged("its directory");
        end = offset + count * record;
        to_host_order(file + offset, count * record, word);
    }
    section_count = listed;
    return NULL;
}

const char *lm_file_open(void *data, size_t size)
{
    file = data;
    section_count = 0;
    if (size < DIRECTORY || memcmp(file, MAGIC, 4) != 0)
        return "scene.l64 is not a Liminal64 scene. Export it again.";
    uint32_t version = lm_big_u32(file + VERSION);
    if (version > LM_FORMAT_VERSION) {
        snprintf(message, sizeof message,
                 "scene.l64 has format version %lu, newer than this runtime's %d. Export again "
                 "from the newer Liminal64, which updates the runtime too.",
                 (unsigned long)version, LM_FORMAT_VERSION);
        return message;
    }
    if (version == 0) return lm_file_damaged("its version");
    if (lm_big_u32(file + SIZE) != size) return lm_file_damaged("its length");
    if (lm_big_u32(file + CHECKSUM) != lm_file_checksum(file + SECTION_COUNT, size - SECTION_COUNT))
        return lm_file_damaged("its checksum");
    return open_sections((uint32_t)size);
}

lm_file_section lm_file_find(const char *tag)
{
    for (uint32_t i = 0; i < section_count; i++) {
        const uint8_t *entry = file + DIRECTORY + i * ENTRY_SIZE;
        if (memcmp(entry + TAG, tag, 4) == 0)
            return (lm_file_section){file + lm_big_u32(entry + OFFSET), lm_big_u32(entry + COUNT),
                                     lm_big_u32(entry + RECORD_SIZE), lm_big_u32(entry + WORD)};
    }
    return (lm_file_section){.records = file};
}
