/* The objects in play. Each has a slot, which game code reaches through an lm_object handle. The
 * first slots are the scene's objects, in the file's order; spawned ones take any that is free. */
#ifndef LM_WORLD_H
#define LM_WORLD_H

#include "../base/matrix.h"
#include "../scene/scene.h"

typedef uint16_t lm_index;
#define LM_NO_INDEX ((lm_index)0xFFFF)

enum lm_slot_flag {
    LM_ALIVE = 1 << 0,
    LM_HIDDEN = 1 << 1,
    LM_KEYED = 1 << 2,  /* keyframes give its local transform */
    LM_BLINKS = 1 << 3, /* keyframes, or an instance's parent, give its visibility */
    LM_FREE = 1 << 4,   /* physics writes its world matrix; parent and constraints do not count */
    LM_DRIVEN = 1 << 5, /* game code has changed it, and may again */

    /* lm_order_update derives the rest, and passes the first four on to whatever depends. */
    LM_LIVE = 1 << 6,     /* it may move, appear or vanish */
    LM_TIMED = 1 << 7,    /* it may be elsewhere at another time */
    LM_PHYSICAL = 1 << 8, /* it is free, or follows something that is */
    LM_PER_VIEW = 1 << 9, /* it follows the camera at draw time */
    LM_RESETS = 1 << 10,  /* each pose must start again from its local transform */
    LM_TURNS = 1 << 11,   /* its axes may change, and not only its origin */

    LM_WARPS = 1 << 12, /* its size or shape may change; lm_stack_settle derives this */
};

#define LM_ALL_CHANNELS (LM_POSITION | LM_SCALE | LM_ROTATION)

typedef struct {
    uint16_t flags;
    lm_index parent;
    lm_index constraint; /* the first of its stack */
    lm_index record;     /* in lm_scene.objects; a copy has its original's */
} lm_slot;

typedef struct {
    uint8_t type : 2, channels : 3;
    uint8_t shortcut; /* see stack.h */
    lm_index target;  /* LM_NO_INDEX once the target is gone */
    lm_index next;
} lm_constraint;

typedef struct {
    lm_vec3 x, y, z;
} lm_axes;

typedef struct {
    lm_vec3 center;
    float radius; /* negative for an object with no mesh */
} lm_sphere;

typedef struct {
    /* By slot. */
    lm_slot *slots;
    lm_matrix *matrices; /* in world space */
    lm_matrix *locals;
    lm_sphere *bounds;  /* round the mesh; for live objects, only while a frame is planned */
    lm_index *carriers; /* the nearest free object among itself and its ancestors */
    uint16_t *generations;
    uint8_t *jumps; /* counts teleports, so that history does not glide across one */
    uint32_t slot_count, slot_capacity; /* no slot from slot_count on has been used */

    lm_constraint *constraints;
    lm_transform *offsets;     /* by constraint */
    lm_vec3 *reaches;          /* likewise: what its shortcut needs of the offset */
    lm_axes *turns;            /* likewise: the owner's axes in the target's space */
    lm_index spare_constraint; /* the head of the free list */

    lm_index *order; /* the live objects, each after all that it depends on */
    uint32_t order_count;
    uint16_t order_flags; /* every flag that any of them has */
    lm_index lights[LM_MAX_LIGHTS];
    uint32_t light_count;
    bool reorder;      /* set it after changing a flag, parent or constraint that the order reads */
    uint32_t edits;    /* goes up whenever game code moves, shows or hides an object */
    uint32_t revision; /* goes up whenever the order is rebuilt */

    lm_game game;
    lm_pad pad;
    uint32_t step;
} lm_world_state;

extern lm_world_state lm_world;

/* Loads a scene file, which is used in place. Returns NULL, or a sentence that says what is wrong.
 * Call lm_world_close afterwards either way. */
const char *lm_world_open(void *data, size_t size);
void lm_world_close(void);
/* Calls the game's `start`. */
void lm_world_start(const lm_game *game);
/* Advances by LM_STEP. `pad.pressed` is worked out here. */
void lm_world_step(lm_pad pad);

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

static inline const lm_object_record *lm_record_of(lm_index index)
{
    return &lm_scene.objects[lm_world.slots[index].record];
}

static inline bool lm_is_shown(lm_index index)
{
    return (lm_world.slots[index].flags & (LM_ALIVE | LM_HIDDEN)) == LM_ALIVE;
}

#endif
