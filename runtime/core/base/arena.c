#include "arena.h"

#include <stdint.h>
#include <stdlib.h>

#define ALIGNMENT 16 /* a line of the console's data cache */
#define LARGEST ((size_t)1 << 28)

/* Each array is an allocation of its own, so that a sanitizer sees where it ends. */
typedef struct block {
    struct block *next;
} block;

static block *blocks;

void *lm_arena_take(size_t count, size_t size)
{
    if (size && count > LARGEST / size) return NULL;
    block *taken = calloc(1, ALIGNMENT + count * size);
    if (!taken) return NULL;
    taken->next = blocks;
    blocks = taken;
    return (char *)taken + ALIGNMENT - (uintptr_t)taken % ALIGNMENT;
}

void lm_arena_release(void)
{
    while (blocks) {
        block *next = blocks->next;
        free(blocks);
        blocks = next;
    }
}
