/* The console's instruction cache has 16 KB and is direct-mapped, so two functions of one inner
 * loop evict each other on every turn if the linker happens to put them a multiple of that apart.
 * The functions that are marked LM_HOT lie side by side instead. Keep each group to about 16 KB. */
#ifndef LM_HOT_H
#define LM_HOT_H

#ifdef N64
/* libdragon gives every other function a section of its own. */
#define LM_HOT __attribute__((section(".text")))
/* A second such group, for what solves and moves one body. libdragon's linker script gathers it. */
#define LM_HOT_SOLVER __attribute__((section("keep.text.liminal")))
/* A third, for what plans one object. It lies before the second, as its files do. */
#define LM_HOT_PLAN LM_HOT_SOLVER
/* Keeps a function out of its caller, so that each takes room only in its own group, or in none. */
#define LM_APART __attribute__((noinline))
#else
#define LM_HOT
#define LM_HOT_SOLVER
#define LM_HOT_PLAN
#define LM_APART
#endif

#endif
