/* The objects in play. Each has a slot, which game code reaches through an lm_object handle. The
 * first slots are the scene's objects, in the file's order; spawned ones take any that is free. */
#ifndef LM_WORLD_H
#define LM_WORLD_H

#include "../base/matrix.h"
#include "../scene/scene.h"

typedef uint16_t lm_index;
#define LM_NO_INDEX ((lm_index)0xFFFF)
#define LM_STALE_OBJECT ((lm_object)0xFFFF) /* a handle that never names anything */

enum lm_slot_flag {
    /* lm_order_update derives these four, and passes them on to whatever depends on the object. */
    LM_LIVE = 1 << 0,     /* it may move, appear or vanish */
    LM_TIMED = 1 << 1,    /* it may be elsewhere at another time */
    LM_PHYSICAL = 1 << 2, /* it is free, or follows something that is */
    LM_PER_VIEW = 1 << 3, /* it follows the camera at draw time */

    LM_ALIVE = 1 << 4,
    LM_HIDDEN = 1 << 5,
    LM_KEYED_TRANSFORM = 1 << 6,  /* keyframes give its local transform */
    LM_KEYED_VISIBILITY = 1 << 7, /* keyframes, or an instance's parent, give its visibility */
    LM_FREE = 1 << 8,    /* physics writes its world matrix; parent and constraints do not count */
    LM_DRIVEN = 1 << 9,  /* game code has changed it, and may again */
    LM_RIGGED = 1 << 10, /* it is a skin or a socket, so a rig's bones shape or place it */
};

#define LM_DERIVED_FLAGS (LM_LIVE | LM_TIMED | LM_PHYSICAL | LM_PER_VIEW)

typedef struct {
    uint16_t flags;
    lm_index parent;
    lm_index constraint; /* the first of its stack */
    lm_index record;     /* in lm_scene.objects; a copy has its original's */
} lm_slot;

typedef struct {
    lm_vec3 center;
    float radius; /* negative for an object with no mesh */
} lm_sphere;

typedef struct {
    /* By slot. */
    lm_slot *slots;
    lm_matrix *matrices; /* in world space */
    lm_matrix *locals;
    lm_sphere *bounds;    /* round the mesh; for live objects, only while a frame is planned */
    lm_index *free_roots; /* the nearest free object among itself and its ancestors */
    uint16_t *generations;
    uint8_t *teleports;                 /* a count, so that nothing is interpolated across one */
    uint32_t slot_count, slot_capacity; /* no slot from slot_count on has been used */

    lm_index *order; /* the live objects, each after all that it depends on */
    uint32_t order_count;
    lm_index *lights; /* the objects that have one */
    uint32_t light_count;
    bool reorder;      /* set it after changing a flag, parent or constraint that the order reads */
    bool edited;       /* game code has moved, shown or hidden an object since the step's pose */
    uint32_t revision; /* goes up whenever the order is rebuilt */
    uint32_t step;
    uint32_t level; /* its number */

    /* The player and the body that it carries stay in the present, whatever time a view shows. */
    lm_object player, carried;
} lm_world_state;

extern lm_world_state lm_world;

/* Gives each of the scene's objects a slot. `level` is below LM_MAX_LEVELS, and is part of their
 * handles. Like every `open`, it returns NULL, or a sentence that says what is wrong. */
const char *lm_world_open(uint32_t level);

/* Whether a new object may take the slot. */
bool lm_world_is_vacant(lm_index index);
/* Gives a vacant slot to a new object, with a handle that no other has had. */
void lm_world_occupy(lm_index index, lm_slot slot);
/* Empties the slot, which makes its handle stale. */
void lm_world_vacate(lm_index index);
/* Hands an object over to the game, from the keyframes that `flag` stands for. */
void lm_world_take_over(lm_index index, uint16_t flag);
void lm_world_set_visible(lm_index index, bool visible);
/* Whether the object is `root`, or one of its descendants. */
bool lm_world_is_within(lm_index index, lm_index root);
/* The slot that stands for a record: the one among a copy's descendants, or for one of the scene's
 * own objects, the scene's. LM_NO_INDEX if there is none. */
lm_index lm_world_member(lm_index root, uint32_t record);
bool lm_world_has_tag(lm_index index, const char *tag);

/* LM_NO_INDEX for a stale handle. */
static inline lm_index lm_index_of(lm_object object)
{
    uint32_t index = (object & 0xFFFF) - 1;
    bool current = index < lm_world.slot_count && lm_world.slots[index].flags & LM_ALIVE &&
                   lm_world.generations[index] == object >> 16;
    return current ? (lm_index)index : LM_NO_INDEX;
}

static inline lm_object lm_handle_of(lm_index index)
{
    if (index == LM_NO_INDEX) return LM_NO_OBJECT;
    return (lm_object)lm_world.generations[index] << 16 | (index + 1u);
}

/* The handle of one of the scene's own objects, whether or not it still exists. */
static inline lm_object lm_handle_of_record(uint32_t record)
{
    return lm_world.level << 16 | (record + 1);
}

static inline const lm_object_record *lm_record_of(lm_index index)
{
    return &lm_scene.objects[lm_world.slots[index].record];
}

static inline bool lm_is_shown(lm_index index)
{
    return (lm_world.slots[index].flags & (LM_ALIVE | LM_HIDDEN)) == LM_ALIVE;
}

/* LM_NO_INDEX if there is no player. */
static inline lm_index lm_player_index(void) { return lm_index_of(lm_world.player); }

/* The body that the player carries, or LM_NO_INDEX. */
static inline lm_index lm_carried_index(void)
{
    bool carries = lm_world.carried != LM_NO_OBJECT && lm_player_index() != LM_NO_INDEX;
    return carries ? lm_index_of(lm_world.carried) : LM_NO_INDEX;
}

#endif
