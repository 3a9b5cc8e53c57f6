/* The desktop's files and log. Only standard C, so that tests can run it anywhere. */
#include <stdio.h>
#include <string.h>

#include "../core/backend.h"
#include "../core/base/arena.h"

size_t lm_backend_stack_gap(void) { return 1; }

void lm_backend_start(void) {}

static FILE *open_file(const lm_rom_file *file)
{
    char path[sizeof "filesystem/" + sizeof file->name];
    snprintf(path, sizeof path, "filesystem/%s", file->name);
    return fopen(path, "rb");
}

bool lm_backend_find(const char *name, lm_rom_file *file)
{
    *file = (lm_rom_file){0};
    if (strlen(name) >= sizeof file->name) return false;
    strcpy(file->name, name);
    FILE *stream = open_file(file);
    if (!stream) return false;
    long length = fseek(stream, 0, SEEK_END) == 0 ? ftell(stream) : 0;
    file->size = length > 0 ? (uint32_t)length : 0;
    fclose(stream);
    return true;
}

/* No file stays open, so an export can replace them all while the game runs. */
void lm_backend_read_range(const lm_rom_file *file, uint32_t offset, void *data, size_t size)
{
    FILE *stream = open_file(file);
    bool found = stream && fseek(stream, (long)offset, SEEK_SET) == 0;
    size_t read = found ? fread(data, 1, size, stream) : 0;
    memset((char *)data + read, 0, size - read);
    if (stream) fclose(stream);
}

void lm_backend_read_ahead(const lm_rom_file *file, uint32_t offset, void *data, size_t size)
{
    if (size) lm_backend_read_range(file, offset, data, size);
}

void *lm_backend_read(const char *name, size_t *size)
{
    lm_rom_file file;
    void *data = lm_backend_find(name, &file) ? lm_arena_take(file.size, 1) : NULL;
    if (data) lm_backend_read_range(&file, 0, data, file.size);
    *size = file.size;
    return data;
}

uint32_t lm_backend_memory(void) { return (uint32_t)lm_arena_used(); }

void lm_backend_print(const char *line)
{
    puts(line);
    fflush(stdout);
}
