#include "chip.h"

#include <string.h>

#include "../../scene/file.h"
#include "bytes.h"

#define MAGIC "LS"
#define COPY_SIZE (LM_CHIP_HEADER_SIZE + LM_RECORD_ROOM)
#define COPY_BLOCKS (COPY_SIZE / LM_SAVE_BLOCK_SIZE)

/* Offsets in a copy. The checksum covers all from SIGN to the record's end. */
enum { CHECKSUM = 0, SIGN = 4, SIZE = 6, GAME = 8, SEQUENCE = 12 };

static struct {
    uint32_t game;
    bool works;
    uint8_t latest[COPY_SIZE];  /* with a size of zero if there is no record */
    uint8_t writing[COPY_SIZE]; /* a write is seen to its end, so that saving often still saves */
    bool is_waiting;            /* `latest` has yet to become `writing` */
    uint32_t blocks_left;       /* of `writing`, which goes in from its last block to its first */
    uint32_t spare;             /* which of the two copies may be overwritten */
} chip;

static uint32_t record_size(const uint8_t *copy) { return lm_get_bytes(copy + SIZE, 2); }
static uint32_t sequence(const uint8_t *copy) { return lm_get_bytes(copy + SEQUENCE, 4); }

static uint32_t blocks_in(const uint8_t *copy)
{
    return (LM_CHIP_HEADER_SIZE + record_size(copy) + LM_SAVE_BLOCK_SIZE - 1) / LM_SAVE_BLOCK_SIZE;
}

static uint32_t checksum(const uint8_t *copy)
{
    return lm_file_checksum(copy + SIGN, LM_CHIP_HEADER_SIZE - SIGN + record_size(copy));
}

/* Returns whether the copy is whole, and this game's. */
static bool read_copy(uint32_t which, uint8_t copy[COPY_SIZE])
{
    lm_backend_read_save(which * COPY_BLOCKS, copy);
    if (memcmp(copy + SIGN, MAGIC, 2) != 0 || record_size(copy) > LM_RECORD_ROOM) return false;
    for (uint32_t block = 1; block < blocks_in(copy); block++)
        lm_backend_read_save(which * COPY_BLOCKS + block, copy + block * LM_SAVE_BLOCK_SIZE);
    return lm_get_bytes(copy + CHECKSUM, 4) == checksum(copy) &&
           lm_get_bytes(copy + GAME, 4) == chip.game;
}

void lm_chip_open(uint32_t game)
{
    memset(&chip, 0, sizeof chip);
    chip.game = game;
    chip.works = lm_backend_open_save(game);
    for (uint32_t which = 0; chip.works && which < 2; which++) {
        if (!read_copy(which, chip.writing)) continue;
        bool is_older = sequence(chip.writing) - sequence(chip.latest) > UINT32_MAX / 2;
        if (record_size(chip.latest) > 0 && is_older) continue;
        memcpy(chip.latest, chip.writing, blocks_in(chip.writing) * LM_SAVE_BLOCK_SIZE);
        chip.spare = !which;
    }
}

bool lm_chip_works(void) { return chip.works; }

const uint8_t *lm_chip_record(size_t *size)
{
    *size = record_size(chip.latest);
    return *size > 0 ? chip.latest + LM_CHIP_HEADER_SIZE : NULL;
}

/* The same record again is not written, since a chip wears out. */
void lm_chip_store(const uint8_t *record, size_t size)
{
    uint8_t *copy = chip.latest, *stored = copy + LM_CHIP_HEADER_SIZE;
    if (size == record_size(copy) && memcmp(stored, record, size) == 0) return;
    memset(stored, 0, LM_RECORD_ROOM);
    memcpy(stored, record, size);
    memcpy(copy + SIGN, MAGIC, 2);
    lm_put_bytes(copy + SIZE, 2, (uint32_t)size);
    lm_put_bytes(copy + GAME, 4, chip.game);
    lm_put_bytes(copy + SEQUENCE, 4, sequence(copy) + 1);
    lm_put_bytes(copy + CHECKSUM, 4, checksum(copy));
    chip.is_waiting = true;
}

bool lm_chip_step(void)
{
    while (chip.works && (chip.blocks_left > 0 || chip.is_waiting)) {
        if (chip.blocks_left == 0) {
            memcpy(chip.writing, chip.latest, COPY_SIZE);
            chip.blocks_left = blocks_in(chip.writing);
            chip.is_waiting = false;
        }
        uint32_t block = chip.blocks_left - 1;
        lm_save_result result = lm_backend_write_save(chip.spare * COPY_BLOCKS + block,
                                                      chip.writing + block * LM_SAVE_BLOCK_SIZE);
        if (result == LM_SAVE_BUSY) return true;
        chip.works = result == LM_SAVE_WRITTEN;
        if (--chip.blocks_left == 0) chip.spare = !chip.spare;
    }
    return false;
}
