#include "archive.h"

#include <libdragon.h>

#define CARTRIDGE 0x10000000u
#define CARTRIDGE_SIZE 0x4000000u
#define OFFSET_WORD (CARTRIDGE + 0x18) /* which the ROM's header leaves unused */
#define MAGIC 0x4C363441u              /* "L64A" */
#define HEADER_SIZE 16
#define CACHE_LINE 16

typedef struct {
    uint32_t offset, size;
    char name[248];
} entry;

static_assert(sizeof(entry) == 256, "stored layout");

static uint32_t entries, count;

bool lm_archive_open(void)
{
    uint32_t offset = io_read(OFFSET_WORD);
    if (offset == 0 || offset >= CARTRIDGE_SIZE || offset % 16 != 0) return false;
    if (io_read(CARTRIDGE + offset) != MAGIC) return false;
    count = io_read(CARTRIDGE + offset + 4);
    entries = CARTRIDGE + offset + HEADER_SIZE;
    return true;
}

static void read_lines(void *data, uint32_t address, size_t size)
{
    if (size == 0) return;
    data_cache_hit_writeback_invalidate(data, size);
    dma_read(data, address, size);
}

/* The last line of the cache may hold other data too, so it is filled by the CPU. */
void lm_archive_read(void *data, uint32_t address, size_t size)
{
    _Alignas(CACHE_LINE) char last[CACHE_LINE];
    size_t rest = size % CACHE_LINE, whole = size - rest;
    read_lines(data, address, whole);
    read_lines(last, address + whole, rest ? sizeof last : 0);
    memcpy((char *)data + whole, last, rest);
}

uint32_t lm_archive_find(const char *name, size_t *size)
{
    _Alignas(CACHE_LINE) entry file;
    for (uint32_t i = 0; i < count; i++) {
        lm_archive_read(&file, entries + i * sizeof file, sizeof file);
        if (strncmp(file.name, name, sizeof file.name) != 0) continue;
        *size = file.size;
        return CARTRIDGE + file.offset;
    }
    return 0;
}
