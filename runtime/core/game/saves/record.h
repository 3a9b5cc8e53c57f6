/* A saved game as bytes. Levels, places and variables go by the hashes of their names, so that it
 * outlives the export that wrote it. docs/saves.md has the layout. */
#ifndef LM_RECORD_H
#define LM_RECORD_H

#include "../levels/travel.h"
#include "chip.h"

/* Writes the place and the game's variables. Returns the size, or 0 if they do not fit. */
size_t lm_record_write(uint8_t record[LM_RECORD_ROOM], const lm_destination *place);
/* False for a record that a later version wrote. */
bool lm_record_is_readable(const uint8_t *record, size_t size);
/* Gives the game a readable record's variables, and returns its place among today's levels. */
lm_destination lm_record_read(const uint8_t *record, size_t size);

#endif
