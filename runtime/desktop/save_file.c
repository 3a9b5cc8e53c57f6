/* A file in place of the save chip, with the same bytes. Only standard C, as in system.c. */
#include "save_file.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "../core/backend.h"

static char path[FILENAME_MAX];
static uint8_t blocks[LM_SAVE_BLOCKS][LM_SAVE_BLOCK_SIZE];

bool lm_backend_open_save(uint32_t game)
{
    const char *named = getenv("LIMINAL64_SAVES");
    const char *folder = named && *named ? named : lm_desktop_save_folder();
    if (!folder) return false;
    snprintf(path, sizeof path, "%s/%08lx.eeprom", folder, (unsigned long)game);
    FILE *file =
        fopen(path, "a+b"); /* which makes the file, and fails if it could not be written */
    if (!file) return false;
    rewind(file);
    size_t size = fread(blocks, 1, sizeof blocks, file);
    memset((uint8_t *)blocks + size, 0xFF, sizeof blocks - size);
    return fclose(file) == 0;
}

void lm_backend_read_save(uint32_t block, uint8_t data[LM_SAVE_BLOCK_SIZE])
{
    memcpy(data, blocks[block], LM_SAVE_BLOCK_SIZE);
}

/* The file is written in place and never cut short, so the other copy in it is always whole. */
lm_save_result lm_backend_write_save(uint32_t block, const uint8_t data[LM_SAVE_BLOCK_SIZE])
{
    memcpy(blocks[block], data, LM_SAVE_BLOCK_SIZE);
    FILE *file = fopen(path, "r+b");
    if (!file) return LM_SAVE_FAILED;
    bool written = fwrite(blocks, sizeof blocks, 1, file) == 1;
    return fclose(file) == 0 && written ? LM_SAVE_WRITTEN : LM_SAVE_FAILED;
}
