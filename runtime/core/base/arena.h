/* Memory that lasts as long as the scene. Nothing is allocated once play has begun. */
#ifndef LM_ARENA_H
#define LM_ARENA_H

#include <stddef.h>

#define LM_OUT_OF_MEMORY "The scene does not fit in memory. See Budget in Blender's N64 tab."

/* Zeroed and aligned to 16 bytes, or NULL if memory has run out. A count of zero is fine. */
void *lm_arena_take(size_t count, size_t size);
void lm_arena_release(void);

/* Points `pointer` at `count` new elements, and is true if that worked. */
#define LM_TAKE(pointer, count) (((pointer) = lm_arena_take((count), sizeof *(pointer))) != NULL)

#endif
