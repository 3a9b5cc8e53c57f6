#include "world.h"

#include "../base/arena.h"
#include "../game/camera.h"
#include "../game/history.h"
#include "../game/spawn.h"
#include "../physics/physics.h"
#include "../scene/file.h"
#include "animation.h"
#include "clock.h"
#include "constraints/constraints.h"
#include "order.h"
#include "portal.h"
#include "pose.h"

lm_world_state lm_world;

static uint16_t first_flags(const lm_object_record *record)
{
    uint16_t flags = LM_ALIVE;
    for (uint32_t channel = LM_TRACK_POSITION; channel <= LM_TRACK_SHEAR; channel++)
        if (lm_animation_has(record, channel)) flags |= LM_KEYED;
    if (lm_animation_has(record, LM_TRACK_VISIBLE)) flags |= LM_BLINKS;
    if (record->flags & LM_OBJECT_INSTANCE) flags |= LM_BLINKS;
    if (!lm_animation_visible(record, 0)) flags |= LM_HIDDEN;
    return flags;
}

static const char *open_slots(void)
{
    lm_world_state *w = &lm_world;
    uint32_t n = w->slot_capacity = lm_scene.object_count + lm_scene.settings->spare_objects;
    if (!LM_TAKE(w->slots, n) || !LM_TAKE(w->matrices, n) || !LM_TAKE(w->locals, n) ||
        !LM_TAKE(w->bounds, n) || !LM_TAKE(w->carriers, n) || !LM_TAKE(w->generations, n) ||
        !LM_TAKE(w->jumps, n) || !LM_TAKE(w->order, n))
        return LM_OUT_OF_MEMORY;
    w->slot_count = lm_scene.object_count;
    for (lm_index i = 0; i < w->slot_count; i++) {
        const lm_object_record *record = &lm_scene.objects[i];
        w->slots[i] = (lm_slot){first_flags(record), (lm_index)record->parent, LM_NO_INDEX, i};
        w->locals[i] = lm_animation_local(record, 0);
    }
    return NULL;
}

static const char *first_pose(void)
{
    if (!lm_order_update(true)) return lm_file_damaged("objects that depend on each other");
    lm_pose_settle();
    return NULL;
}

const char *lm_world_open(void *data, size_t size)
{
    static const char *(*const stages[])(void) = {
        open_slots,         lm_order_open, lm_pose_open,    lm_spawn_open,   lm_constraints_open,
        lm_portal_open_all, first_pose,    lm_physics_open, lm_history_open,
    };
    lm_world = (lm_world_state){0};
    lm_clock_open();
    lm_camera_open();
    const char *error = lm_scene_open(data, size);
    for (size_t i = 0; !error && i < sizeof stages / sizeof *stages; i++) error = stages[i]();
    if (error) return error;
    lm_world.reorder = true;
    lm_pose_update(LM_LIVE);
    return NULL;
}

void lm_world_close(void)
{
    lm_arena_release();
    lm_world = (lm_world_state){0};
}

void lm_world_start(const lm_game *game)
{
    if (game) lm_world.game = *game;
    if (lm_world.game.start) lm_world.game.start();
    lm_pose_update(LM_LIVE);
    lm_history_record();
}

void lm_world_step(lm_pad pad)
{
    pad.pressed = pad.held & ~lm_world.pad.held;
    lm_world.pad = pad;
    if (lm_world.game.update) lm_world.game.update();
    lm_world.step++;
    lm_clock_advance();
    lm_pose_update(LM_LIVE);
    uint32_t edits = lm_world.edits;
    lm_physics_step();
    lm_pose_update(edits == lm_world.edits ? LM_PHYSICAL : LM_LIVE);
    lm_history_record();
}

lm_pad lm_pad_get(void) { return lm_world.pad; }
