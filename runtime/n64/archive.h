/* The game's files, as Build ROM appends them to a player. A compiled ROM has libdragon's file
 * system instead. docs/shipping.md has the layout. */
#ifndef LM_N64_ARCHIVE_H
#define LM_N64_ARCHIVE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Returns whether the cartridge has an archive. Call this first. */
bool lm_archive_open(void);
/* Returns the address of a file on the cartridge, or 0 if there is no such file. */
uint32_t lm_archive_find(const char *name, size_t *size);
/* Copies from the cartridge. `data` is a multiple of 16, and `address` is even. */
void lm_archive_read(void *data, uint32_t address, size_t size);

#endif
