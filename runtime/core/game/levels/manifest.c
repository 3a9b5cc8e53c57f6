#include "manifest.h"

#include <stdlib.h>
#include <string.h>

#include "../../backend.h"
#include "../../base/arena.h"
#include "../../base/hash.h"
#include "../../scene/file.h"
#include "../../world/world.h"

#define MAGIC "L64G"
#define DAMAGED "levels.bin is damaged. Export the game again."

/* Offsets of the header's words. The names of the levels, and then of the variables, follow it. */
enum { CHECKSUM = 4, COUNT = 8, START = 12, FIRST_PLAYED = 16, NAMES = 20 };

typedef struct {
    uint32_t count, start, first_played;
    char *names; /* on the heap, since it outlasts each level */
    const char *end;
} manifest_state;

static manifest_state manifest = {.count = 1};

static const char *after(const char *name) { return name + strlen(name) + 1; }

static bool is_sound(const uint8_t *file, size_t size)
{
    if (size <= NAMES || memcmp(file, MAGIC, 4) != 0 || file[size - 1] != 0 ||
        lm_big_u32(file + CHECKSUM) != lm_file_checksum(file + COUNT, size - COUNT))
        return false;
    uint32_t count = lm_big_u32(file + COUNT), names = 0;
    for (size_t at = NAMES; at < size; at++) names += file[at] == 0;
    return count <= names && count <= LM_MAX_LEVELS && lm_big_u32(file + START) < count &&
           lm_big_u32(file + FIRST_PLAYED) < count;
}

static const char *keep(const uint8_t *file, size_t size)
{
    if (!is_sound(file, size)) return DAMAGED;
    char *names = malloc(size - NAMES);
    if (!names) return LM_OUT_OF_MEMORY;
    memcpy(names, file + NAMES, size - NAMES);
    manifest = (manifest_state){lm_big_u32(file + COUNT), lm_big_u32(file + START),
                                lm_big_u32(file + FIRST_PLAYED), names, names + size - NAMES};
    return NULL;
}

const char *lm_manifest_open(void)
{
    size_t size;
    const uint8_t *file = lm_backend_read("levels.bin", &size);
    const char *error = file ? keep(file, size) : size ? LM_OUT_OF_MEMORY : NULL;
    lm_arena_release();
    return error;
}

void lm_manifest_close(void)
{
    free(manifest.names);
    manifest = (manifest_state){.count = 1};
}

uint32_t lm_manifest_count(void) { return manifest.count; }
uint32_t lm_manifest_start(void) { return manifest.start; }
uint32_t lm_manifest_first_played(void) { return manifest.first_played; }

const char *lm_manifest_name(uint32_t level)
{
    const char *name = manifest.names;
    for (; name && level > 0; level--) name = after(name);
    return name ? name : "";
}

uint32_t lm_manifest_find(uint32_t hash)
{
    const char *name = lm_manifest_name(0);
    for (uint32_t level = 0; level < manifest.count; level++, name = after(name))
        if (lm_hash(name) == hash) return level;
    return LM_NONE;
}

void lm_manifest_each_variable(void (*visit)(const char *name))
{
    if (!manifest.names) return;
    for (const char *name = lm_manifest_name(manifest.count); name < manifest.end;
         name = after(name))
        visit(name);
}
