/* The browser's local storage in place of the save chip. page/storage.js is the other end. */
#include <string.h>

#include "../core/backend.h"
#include "page.h"

static uint32_t owner;
static uint8_t blocks[LM_SAVE_BLOCKS][LM_SAVE_BLOCK_SIZE];

bool lm_backend_open_save(uint32_t game)
{
    owner = game;
    memset(blocks, 0xFF, sizeof blocks);
    return lm_page_read_save(game, blocks, sizeof blocks);
}

void lm_backend_read_save(uint32_t block, uint8_t data[LM_SAVE_BLOCK_SIZE])
{
    memcpy(data, blocks[block], LM_SAVE_BLOCK_SIZE);
}

lm_save_result lm_backend_write_save(uint32_t block, const uint8_t data[LM_SAVE_BLOCK_SIZE])
{
    memcpy(blocks[block], data, LM_SAVE_BLOCK_SIZE);
    return lm_page_write_save(owner, blocks, sizeof blocks) ? LM_SAVE_WRITTEN : LM_SAVE_FAILED;
}
