/* Named budgets. A part whose fixed buffer is full lets what is far and small give way, and calls
 * lm_budget_hit, so that nothing gives way in silence. game/stats.c tells the author. */
#ifndef LM_BUDGET_H
#define LM_BUDGET_H

#include <stdint.h>

/* ROW(constant, a short name for the L overlay, what gave way and the remedy) */
#define LM_DRAWING_BUDGETS(ROW)                                                                    \
    ROW(POSES, "poses",                                                                            \
        "Too many copies of a character were in sight, and some took another's pose. Spawn "       \
        "fewer.")                                                                                  \
    ROW(PORTALS, "portals",                                                                        \
        "The smallest portals within portals were not drawn. Put fewer in sight of each other, "   \
        "or lower Depth.")                                                                         \
    ROW(MESHES, "meshes",                                                                          \
        "The smallest portal views lost their smallest objects, or showed the limit colour. Join " \
        "objects, or lower Depth or Views.")                                                       \
    ROW(CUTS, "cuts",                                                                              \
        "The smallest things that lie across a portal were drawn uncut. Give bodies fewer "        \
        "triangles, or clear the exit.")                                                           \
    ROW(REFLECTIONS, "reflections",                                                                \
        "The smallest objects with a sphere map or a turning texture showed it still. Give them "  \
        "fewer vertices.")                                                                         \
    ROW(LIGHTS, "lights",                                                                          \
        "More than six lights reached one part of a mesh, and the faintest were left out. Spread " \
        "them, or use Bake Lighting.")                                                             \
    ROW(LAMPS, "lamps",                                                                            \
        "More than 64 lamps were lit, counting those that shine through portals, and the "         \
        "faintest went out. Spawn fewer.")                                                         \
    ROW(SELVES, "selves",                                                                          \
        "Of more than four earlier selves, the farthest were not drawn, or the oldest set off no " \
        "rules. Shorten History.")

#define LM_BODY_BUDGETS(ROW)                                                                       \
    ROW(BODIES, "bodies",                                                                          \
        "A body was not spawned. Destroy some first, or start with more in the scene.")            \
    ROW(CONTACTS, "contacts",                                                                      \
        "The widest gaps and the smallest bodies in a heap lost their contacts. Heap up fewer "    \
        "bodies.")                                                                                 \
    ROW(SEARCHES, "tumbling",                                                                      \
        "Too many bodies were tumbling over detailed scenery, and one dipped into it while it "    \
        "waited for its turn. Simplify what they collide with.")                                   \
    ROW(PATCHES, "surfaces",                                                                       \
        "A body touched more than six surfaces, and met only the nearest. Give it simpler "        \
        "scenery to collide with.")                                                                \
    ROW(HEAP, "heap",                                                                              \
        "A heap with more than 96 contacts was solved in parts, so a blow spreads through it "     \
        "more slowly. Heap up fewer bodies.")

#define LM_DOORWAY_BUDGETS(ROW)                                                                    \
    ROW(NEARBY_TRIANGLES, "dense scenery",                                                         \
        "A body or the player has over 256 triangles next to it, which is slow. Set Collision to " \
        "None on fine detail, and give it a simple stand-in.")                                     \
    ROW(SCENERY_CACHES, "moving bodies",                                                           \
        "Over 24 bodies are moving at once, and the rest find scenery more slowly. Move fewer.")   \
    ROW(STRIDES, "player speed",                                                                   \
        "The player was held to 24 radii a step. Slow it down, or give it a larger Radius.")       \
    ROW(PUSHES, "player stuck",                                                                    \
        "The player is deep in scenery, in a gap too tight for it. Widen the gap, or close it.")   \
    ROW(CROSSINGS, "crossings",                                                                    \
        "Something met over 4 portals in one step, and lost the rest of that step. Put them "      \
        "further apart.")                                                                          \
    ROW(RAY_PORTALS, "ray portals",                                                                \
        "A ray ended at its ninth portal, with no hit. Cast a shorter one.")                       \
    ROW(TOUCHES, "touches",                                                                        \
        "Too many things touched at once, and some contact callbacks came late or not at all. "    \
        "Use fewer bodies in a heap.")

#define LM_SCREEN_BUDGETS(ROW)                                                                     \
    ROW(TEXT, "text",                                                                              \
        "Some text found no room on the screen, and was cut short. Show less at once.")            \
    ROW(CHARACTERS, "characters",                                                                  \
        "Text has a character that was not exported. Add it to Scene > Text > Extra.")

#define LM_SOUND_BUDGETS(ROW)                                                                      \
    ROW(VOICES, "voices",                                                                          \
        "Over 16 sounds could be heard at once, and the quietest gave way. Play fewer, or give "   \
        "speakers more Attenuation.")

#define LM_BUDGETS(ROW)                                                                            \
    LM_SCREEN_BUDGETS(ROW)                                                                         \
    LM_DRAWING_BUDGETS(ROW) LM_BODY_BUDGETS(ROW) LM_DOORWAY_BUDGETS(ROW) LM_SOUND_BUDGETS(ROW)

#define LM_BUDGET_CONSTANT(constant, name, remedy) LM_BUDGET_##constant,
typedef enum { LM_BUDGETS(LM_BUDGET_CONSTANT) LM_BUDGET_COUNT } lm_budget;

typedef uint32_t lm_budget_set;
#define LM_BUDGET_BIT(budget) ((lm_budget_set)1 << (budget))
_Static_assert(LM_BUDGET_COUNT <= 32, "Widen lm_budget_set");

void lm_budget_hit(lm_budget budget);
/* Returns the budgets that were hit since the last call. */
lm_budget_set lm_budgets_take(void);

const char *lm_budget_name(lm_budget budget);
const char *lm_budget_remedy(lm_budget budget);

#endif
