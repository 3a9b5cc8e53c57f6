/* The open level's memory. Parts take what they need while the level opens, nothing is allocated
 * during play, and closing the level releases all of it at once. */
#ifndef LM_ARENA_H
#define LM_ARENA_H

#include <stddef.h>

#define LM_OUT_OF_MEMORY "The scene does not fit in memory. See Check in Blender's N64 tab."

/* Zeroed and aligned to 16 bytes, or NULL if memory has run out. A count of zero is fine. */
void *lm_arena_take(size_t count, size_t size);
/* Points `pointer` at `count` new elements, and is true if that worked. */
#define LM_TAKE(pointer, count) (((pointer) = lm_arena_take((count), sizeof *(pointer))) != NULL)

/* Makes a static variable the level's: lm_arena_release sets it back to zero. A part keeps all that
 * outlasts a call in one such struct, so that no level can see another's state. */
void lm_arena_adopt(void *variable, size_t size);
#define LM_ADOPT(variable) lm_arena_adopt(&(variable), sizeof(variable))

/* The bytes that the arena has asked the C library for. */
size_t lm_arena_used(void);
void lm_arena_release(void);

#endif
