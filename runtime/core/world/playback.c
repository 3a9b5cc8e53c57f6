/* A clip writes its objects' local transforms, as game code would, so parents, constraints and
 * physics need know nothing of it. If the game puts the object somewhere else, as it does with a
 * spawned one, the clip goes on from there. */
#include "playback.h"

#include <string.h>

#include "../base/arena.h"
#include "animation.h"
#include "events.h"

#define SLACK 1e-3f /* of a frame, within which a clip has reached its end */

typedef struct {
    lm_object object; /* stale if this one is vacant */
    const lm_clip_record *clip;
    float start;      /* the frame from which it last began to move */
    int32_t steps;    /* since then; negative if it runs backward */
    int8_t direction; /* 0 while it stands */
    bool loops, is_moved;
    uint8_t teleports; /* the object's, when it was last posed */
    lm_matrix shift;   /* from where the clip puts the object to where it is, if `is_moved` */
} playback;

static struct {
    playback *items;
    uint32_t count, capacity;
} list;

const char *lm_playback_open(void)
{
    LM_ADOPT(list);
    list.capacity = lm_clips.count ? lm_clips.count + lm_scene.settings->spare_objects : 0;
    return LM_TAKE(list.items, list.capacity) ? NULL : LM_OUT_OF_MEMORY;
}

uint32_t lm_playback_capacity(void) { return list.capacity; }

const lm_clip_record *lm_playback_find(lm_index object, const char *name)
{
    for (const lm_clip_record *c = lm_clips.clips; c < lm_clips.clips + lm_clips.count; c++)
        if (c->object == lm_world.slots[object].record &&
            strcmp(lm_scene.text + c->name, name) == 0)
            return c;
    return NULL;
}

static playback *playback_of(lm_index object)
{
    for (playback *p = list.items; p < list.items + list.count; p++)
        if (p->object == lm_handle_of(object)) return p;
    return NULL;
}

/* NULL if there is no room. */
static playback *add(lm_index object)
{
    playback *p = list.items;
    while (p < list.items + list.count && lm_index_of(p->object) != LM_NO_INDEX) p++;
    if (p == list.items + list.capacity) return NULL;
    if (p == list.items + list.count) list.count++;
    *p = (playback){.object = lm_handle_of(object)};
    return p;
}

static float frame_of(const playback *p)
{
    float frame = p->start + (float)p->steps * lm_scene.settings->frames_per_second / 60;
    float length = p->clip->length;
    if (p->loops && length > 0) return frame - length * floorf(frame / length);
    return lm_clamp(frame, 0, length);
}

/* The slot that stands for a record within the object's hierarchy, or LM_NO_INDEX. */
static lm_index member_of(lm_index root, uint32_t record)
{
    if (lm_world.slots[root].record == record) return root;
    if (lm_handle_of(root) == lm_handle_of_record(root))
        return lm_index_of(lm_handle_of_record(record));
    for (lm_index i = 0; i < lm_world.slot_count; i++)
        if (lm_world.slots[i].record == record && lm_world_is_within(i, root)) return i;
    return LM_NO_INDEX;
}

/* The object has been put where it is by the game, when its clip would have had it at `pose`. */
static void note_move(playback *p, lm_index object, const lm_matrix *pose)
{
    lm_matrix undo = lm_matrix_invert(pose);
    p->shift = lm_matrix_mul(&lm_world.locals[object], &undo);
    p->is_moved = lm_matrix_determinant(&undo) != 0;
    p->teleports = lm_world.teleports[object];
}

static void catch_up(playback *p, lm_index object)
{
    if (p->teleports == lm_world.teleports[object]) return;
    for (uint32_t i = 0; i < p->clip->parts.count; i++) {
        const lm_clip_part_record *part = &lm_clips.parts[p->clip->parts.first + i];
        if (part->object != p->clip->object) continue;
        lm_matrix pose = lm_animation_placement(&part->placement, part->tracks, frame_of(p));
        note_move(p, object, &pose);
    }
}

static void pose_part(const playback *p, lm_index root, const lm_clip_part_record *part,
                      float frame)
{
    lm_index index = member_of(root, part->object);
    if (index == LM_NO_INDEX || lm_world.slots[index].flags & LM_FREE) return;
    lm_matrix local = lm_animation_placement(&part->placement, part->tracks, frame);
    if (index == root && p->is_moved) local = lm_matrix_mul(&p->shift, &local);
    lm_world_take_over(index, LM_KEYED_TRANSFORM);
    lm_index parent = lm_world.slots[index].parent;
    lm_world.locals[index] = local;
    lm_world.matrices[index] =
        parent == LM_NO_INDEX ? local : lm_matrix_mul(&lm_world.matrices[parent], &local);
    bool visible;
    if (lm_animation_switch(part->tracks, LM_TRACK_VISIBLE, frame, &visible))
        lm_world_set_visible(index, visible);
}

void lm_playback_step(void)
{
    for (playback *p = list.items; p < list.items + list.count; p++) {
        lm_index object = p->direction ? lm_index_of(p->object) : LM_NO_INDEX;
        if (object == LM_NO_INDEX) continue;
        catch_up(p, object);
        p->steps += p->direction;
        float frame = frame_of(p), end = p->direction > 0 ? p->clip->length : 0;
        if (!p->loops && fabsf(frame - end) < SLACK) {
            p->start = frame = end;
            p->steps = p->direction = 0;
            lm_events_push(&(lm_event){.type = LM_EVENT_CLIP_END, .object = p->object});
        }
        for (uint32_t i = 0; i < p->clip->parts.count; i++)
            pose_part(p, object, &lm_clips.parts[p->clip->parts.first + i], frame);
    }
}

bool lm_playback_start(lm_index object, const lm_clip_record *clip, bool backward, bool loops)
{
    playback *p = playback_of(object);
    float frame = 0;
    if (p) {
        catch_up(p, object);
        frame = p->clip == clip ? frame_of(p) : backward ? clip->length : 0;
    } else if ((p = add(object))) {
        lm_matrix waiting = lm_animation_local(lm_record_of(object), 0);
        p->teleports = lm_world.teleports[object];
        if (memcmp(&waiting, &lm_world.locals[object], sizeof waiting))
            note_move(p, object, &waiting);
    } else {
        return false;
    }
    bool is_there = !loops && frame == (backward ? 0 : clip->length) && clip->length > 0;
    if (is_there && !backward && !(clip->flags & LM_CLIP_TWO_WAY)) {
        frame = 0;
        is_there = false;
    }
    p->clip = clip;
    p->start = frame;
    p->steps = 0;
    p->loops = loops;
    p->direction = is_there ? 0 : backward ? -1 : 1;
    return true;
}

void lm_playback_stop(lm_index object)
{
    playback *p = playback_of(object);
    if (p) p->direction = 0;
}

bool lm_playback_is_playing(lm_index object)
{
    const playback *p = playback_of(object);
    return p && p->direction;
}

void lm_playback_spawn(lm_index copy, lm_index original)
{
    playback *model = playback_of(original), *p = model ? add(copy) : NULL;
    if (!p) return;
    catch_up(model, original);
    *p = *model;
    p->object = lm_handle_of(copy);
    p->teleports = lm_world.teleports[copy];
}
