/* Reads a level's scene file, and puts back into it what it shares with other levels. */
#ifndef LM_LEVEL_FILE_H
#define LM_LEVEL_FILE_H

#include "../level.h"

/* Reads the level `source->number` into the arena, and fills in `file` and `size`. Returns NULL, or
 * a sentence that says what is wrong. */
const char *lm_level_file_read(lm_level_source *source);

#endif
