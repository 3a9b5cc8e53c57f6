/* The desktop's files and log. Only standard C, so that tests can run it anywhere. */
#include <stdio.h>

#include "../core/backend.h"
#include "../core/base/arena.h"

void lm_backend_start(void) {}

void *lm_backend_read(const char *name, size_t *size)
{
    char path[64];
    snprintf(path, sizeof path, "filesystem/%s", name);
    *size = 0;
    FILE *file = fopen(path, "rb");
    if (!file) return NULL;
    long length = fseek(file, 0, SEEK_END) == 0 ? ftell(file) : 0;
    rewind(file);
    *size = length > 0 ? (size_t)length : 0;
    void *data = lm_arena_take(*size, 1);
    if (data) *size = fread(data, 1, *size, file);
    fclose(file);
    return data;
}

uint32_t lm_backend_memory(void) { return (uint32_t)lm_arena_used(); }

void lm_backend_print(const char *line)
{
    puts(line);
    fflush(stdout);
}
