/* The cartridge's save chip. */
#include <libdragon.h>

#include "../core/backend.h"

/* The chip takes about 15 ms to store a block, and answers nothing truly meanwhile. */
#define WRITE_US 20000

static uint64_t ready_us;

static bool is_busy(void) { return get_ticks_us() < ready_us; }

bool lm_backend_open_save(uint32_t game)
{
    (void)game;
    return eeprom_total_blocks() >= LM_SAVE_BLOCKS;
}

void lm_backend_read_save(uint32_t block, uint8_t data[LM_SAVE_BLOCK_SIZE])
{
    while (is_busy()) continue;
    eeprom_read(block, data);
}

/* A block that is right already is not written. Finding that out takes a turn on the controllers'
 * bus, though, so no more than one block is seen to in a step. */
lm_save_result lm_backend_write_save(uint32_t block, const uint8_t data[LM_SAVE_BLOCK_SIZE])
{
    enum { READ_US = 4000 };
    if (is_busy()) return LM_SAVE_BUSY;
    uint8_t stored[LM_SAVE_BLOCK_SIZE];
    eeprom_read(block, stored);
    bool differs = memcmp(stored, data, sizeof stored) != 0;
    if (differs) eeprom_write(block, data);
    ready_us = get_ticks_us() + (differs ? WRITE_US : READ_US);
    return LM_SAVE_WRITTEN;
}
