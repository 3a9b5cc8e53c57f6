/* Saves one record after another, and cuts the power at every block of each: before the block, and
 * halfway through it. Prints how often the old record was then found, the new one, and neither. */
#include <stdio.h>
#include <string.h>

#include "game/saves/chip.h"

static uint8_t blocks[LM_SAVE_BLOCKS][LM_SAVE_BLOCK_SIZE];
static int writes_left; /* before the power goes; negative for never */
static bool tears, is_busy;

bool lm_backend_open_save(uint32_t game) { return game != 0; }

void lm_backend_read_save(uint32_t block, uint8_t data[LM_SAVE_BLOCK_SIZE])
{
    memcpy(data, blocks[block], LM_SAVE_BLOCK_SIZE);
}

lm_save_result lm_backend_write_save(uint32_t block, const uint8_t data[LM_SAVE_BLOCK_SIZE])
{
    if ((is_busy = !is_busy)) return LM_SAVE_BUSY;
    bool is_cut = writes_left-- == 0;
    memcpy(blocks[block], data, is_cut ? tears * LM_SAVE_BLOCK_SIZE / 2 : LM_SAVE_BLOCK_SIZE);
    return is_cut ? LM_SAVE_FAILED : LM_SAVE_WRITTEN;
}

static const size_t SIZES[] = {58, LM_RECORD_ROOM, 300, 300, 1, LM_RECORD_ROOM, LM_RECORD_ROOM, 65};

static const uint8_t *record(int number)
{
    static uint8_t bytes[LM_RECORD_ROOM];
    for (size_t i = 0; i < sizeof bytes; i++) bytes[i] = (uint8_t)(i % 24 ? i : i + number * 37);
    return bytes;
}

/* Record -1 is none. */
static bool holds(int number)
{
    size_t size;
    const uint8_t *found = lm_chip_record(&size);
    if (number < 0) return !found;
    return size == SIZES[number] && memcmp(found, record(number), size) == 0;
}

/* Returns whether the power lasted. */
static bool save(int number, int writes)
{
    writes_left = writes;
    lm_chip_store(record(number), SIZES[number]);
    while (lm_chip_step()) continue;
    return lm_chip_works();
}

int main(void)
{
    static uint8_t before[sizeof blocks];
    int old = 0, new = 0, wrong = 0;
    memset(blocks, 0xFF, sizeof blocks);
    for (int number = 0; number < (int)(sizeof SIZES / sizeof *SIZES); number++) {
        memcpy(before, blocks, sizeof blocks);
        for (int way = 0; way < 2; way++) {
            tears = way;
            for (int writes = 0, lasted = false; !lasted; writes++) {
                memcpy(blocks, before, sizeof blocks);
                lm_chip_open(7);
                lasted = save(number, writes);
                lm_chip_open(7);
                new += holds(number);
                old += holds(number - 1);
                wrong += !holds(number) && (lasted || !holds(number - 1));
            }
        }
    }
    /* A record that comes while another is being written waits for it, and is not lost. */
    lm_chip_store(record(1), SIZES[1]);
    writes_left = -1;
    lm_chip_step();
    save(2, -1);
    lm_chip_open(7);
    wrong += !holds(2);
    lm_chip_open(8);
    wrong += !holds(-1);
    printf("%d %d %d\n", old, new, wrong);
}
