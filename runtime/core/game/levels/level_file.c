/* A level that shares nothing is stored as a plain scene file. Any other is a list of runs: some
 * bytes of its own, and then some from shared.bin. Either way the scene file's own checksum finds
 * any damage, so here it is enough to stay within the buffer. docs/format.md has the layout. */
#include "level_file.h"

#include <stdio.h>
#include <string.h>

#include "../../backend.h"
#include "../../base/arena.h"
#include "../../scene/file.h"

#define MAGIC "L64P"
#define LINE 16 /* to which a back end's reads are aligned */

/* Offsets in the header, and in the head of a run. */
enum { SIZE = 4, HEADER_SIZE = 8 };
enum { OWN_SIZE = 0, SHARED_SIZE = 4, SHARED_OFFSET = 8, RUN_SIZE = 12 };

/* As lm_backend_read_range, at any alignment. */
static void copy(const lm_rom_file *file, uint32_t offset, uint8_t *data, uint32_t size)
{
    _Alignas(LINE) uint8_t buffer[2048];
    while (size > 0) {
        uint32_t skipped = offset % LINE, room = sizeof buffer - skipped;
        uint32_t part = size < room ? size : room;
        lm_backend_read_range(file, offset - skipped, buffer, skipped + part);
        memcpy(data, buffer + skipped, part);
        offset += part;
        data += part;
        size -= part;
    }
}

static void join_runs(const lm_rom_file *file, uint8_t *data, uint32_t size)
{
    lm_rom_file shared;
    if (!lm_backend_find("shared.bin", &shared)) return;
    for (uint32_t at = HEADER_SIZE; lm_file_spans(at, RUN_SIZE, file->size);) {
        uint8_t run[RUN_SIZE];
        copy(file, at, run, RUN_SIZE);
        uint32_t own = lm_big_u32(run + OWN_SIZE), borrowed = lm_big_u32(run + SHARED_SIZE);
        if (!lm_file_spans(own, borrowed, size)) return;
        copy(file, at + RUN_SIZE, data, own);
        copy(&shared, lm_big_u32(run + SHARED_OFFSET), data + own, borrowed);
        at += RUN_SIZE + own;
        data += own + borrowed;
        size -= own + borrowed;
    }
}

const char *lm_level_file_read(lm_level_source *source)
{
    static char message[80];
    char name[32] = "scene.l64";
    if (source->number > 0) snprintf(name, sizeof name, "scene-%u.l64", (unsigned)source->number);
    lm_rom_file file;
    if (!lm_backend_find(name, &file)) {
        snprintf(message, sizeof message, "filesystem/%s is missing. Export the scene.", name);
        return message;
    }
    uint8_t header[HEADER_SIZE];
    copy(&file, 0, header, HEADER_SIZE);
    bool has_runs = memcmp(header, MAGIC, 4) == 0;
    uint32_t size = has_runs ? lm_big_u32(header + SIZE) : file.size;
    if (!(source->file = lm_arena_take(size, 1))) return LM_OUT_OF_MEMORY;
    source->size = size;
    if (has_runs)
        join_runs(&file, source->file, size);
    else
        lm_backend_read_range(&file, 0, source->file, size);
    return NULL;
}
