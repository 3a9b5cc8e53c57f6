/* The list of a game's levels, from levels.bin. A game without that file has one level, with no
 * name. Levels are numbered from 0, which is the first. docs/format.md has the layout. */
#ifndef LM_MANIFEST_H
#define LM_MANIFEST_H

#include <stdbool.h>
#include <stdint.h>

/* Returns NULL, or a sentence that says what is wrong. No level may be open. */
const char *lm_manifest_open(void);
void lm_manifest_close(void);

uint32_t lm_manifest_count(void);
/* The level in which play begins. */
uint32_t lm_manifest_start(void);
const char *lm_manifest_name(uint32_t level);
/* The level whose name has this lm_hash, or LM_NONE. */
uint32_t lm_manifest_find(uint32_t hash);
/* The first level that has a player, and so is no title screen; or else the first of all. */
uint32_t lm_manifest_first_played(void);
/* Calls `visit` with the name of each variable that any level's rules have. */
void lm_manifest_each_variable(void (*visit)(const char *name));

#endif
