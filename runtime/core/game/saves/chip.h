/* Keeps one record safe on the save chip, through any loss of power.
 *
 * The chip holds two copies, each with a checksum and a sequence number. A new record goes over the
 * older copy, a block at a time, and its first block last. Until that block is in, the copy fails
 * its check and the other one stands. docs/saves.md has the layout. */
#ifndef LM_CHIP_H
#define LM_CHIP_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "../../backend.h"

#define LM_CHIP_HEADER_SIZE 16
#define LM_RECORD_ROOM (LM_SAVE_BLOCKS * LM_SAVE_BLOCK_SIZE / 2 - LM_CHIP_HEADER_SIZE)

/* Reads the latest record that `game` wrote. Those of other games count as none. */
void lm_chip_open(uint32_t game);
/* False if there is no chip, or a write has failed. Records then last until the power goes. */
bool lm_chip_works(void);
/* The latest record, on the chip yet or not. NULL if there is none. */
const uint8_t *lm_chip_record(size_t *size);
/* Replaces the record, and starts to write it. `size` is from 1 to LM_RECORD_ROOM. */
void lm_chip_store(const uint8_t *record, size_t size);
/* Writes as many blocks as the chip takes without a wait. True while more are to be written. */
bool lm_chip_step(void);

#endif
