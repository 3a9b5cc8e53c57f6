/* The arena is a list of blocks, one for each array. So it is never larger than the level needs,
 * it leaves the rest of the heap to the game's own code, and a sanitizer sees where arrays end. */
#include "arena.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "assertion.h"

#define ALIGNMENT 16 /* a line of the console's data cache */
#define LARGEST ((size_t)1 << 28)
#define MAX_ADOPTED 96

typedef struct block {
    struct block *next;
} block;

typedef struct {
    void *variable;
    size_t size;
} adoption;

static block *blocks;
static size_t used;
static adoption adopted[MAX_ADOPTED];
static size_t adopted_count;

void *lm_arena_take(size_t count, size_t size)
{
    if (size && count > LARGEST / size) return NULL;
    block *taken = calloc(1, ALIGNMENT + count * size);
    if (!taken) return NULL;
    used += ALIGNMENT + count * size;
    taken->next = blocks;
    blocks = taken;
    return (char *)taken + ALIGNMENT - (uintptr_t)taken % ALIGNMENT;
}

void lm_arena_adopt(void *variable, size_t size)
{
    LM_ASSERT(adopted_count < MAX_ADOPTED, "Adopt one struct for each part, or raise MAX_ADOPTED");
    adopted[adopted_count++] = (adoption){variable, size};
}

size_t lm_arena_used(void) { return used; }

void lm_arena_release(void)
{
    for (; adopted_count > 0; adopted_count--)
        memset(adopted[adopted_count - 1].variable, 0, adopted[adopted_count - 1].size);
    while (blocks) {
        block *next = blocks->next;
        free(blocks);
        blocks = next;
    }
    used = 0;
}
