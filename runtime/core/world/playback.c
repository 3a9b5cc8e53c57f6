/* A clip writes its objects' local transforms, as game code would, so parents, constraints and
 * physics need know nothing of it. If the game puts the object somewhere else, as it does with a
 * spawned one, the clip goes on from there. Bones are not written: rigs.c asks for the cues. */
#include "playback.h"

#include <string.h>

#include "../base/arena.h"
#include "animation.h"
#include "clock.h"
#include "events.h"

#define SLACK 1e-3f /* of a frame, within which a clip has reached its end */
#define TOP_SPEED 100.0f

/* One clip, as it runs. */
typedef struct {
    const lm_clip_record *clip; /* NULL for the world clock, from which the first one fades in */
    float start;                /* the frame from which it last began to move at this speed */
    int32_t steps;              /* since then; negative if it runs backward */
    float speed, weight;
    int8_t direction; /* 0 while it stands */
    bool loops;
} layer;

typedef struct {
    lm_object object; /* stale if this one is vacant */
    layer layers[LM_MAX_LAYERS];
    uint32_t order;
    float gain; /* in the first layer's weight, at each step */
    uint8_t count;
    bool is_moved;
    uint8_t teleports; /* the object's, when it was last posed */
    lm_matrix shift;   /* from where the clip puts the object to where it is, if `is_moved` */
} playback;

static struct {
    playback *items;
    uint32_t count, capacity, started;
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
    *p = (playback){.object = lm_handle_of(object), .layers = {{.weight = 1}}, .count = 1};
    return p;
}

static float frame_of(const layer *l)
{
    if (!l->clip) return lm_clock.frame;
    float frame = l->start + (float)l->steps * lm_scene.settings->frames_per_second / 60 * l->speed;
    float length = l->clip->length;
    if (l->loops && length > 0) return frame - length * floorf(frame / length);
    return lm_clamp(frame, 0, length);
}

/* NULL if the clip does not move the object with that record. */
static const lm_clip_part_record *part_for(const lm_clip_record *clip, uint32_t record)
{
    for (uint32_t i = 0; clip && i < clip->parts.count; i++)
        if (lm_clips.parts[clip->parts.first + i].object == record)
            return &lm_clips.parts[clip->parts.first + i];
    return NULL;
}

bool lm_clip_moves(const lm_clip_record *clip, uint32_t record)
{
    return part_for(clip, record) != NULL;
}

lm_matrix lm_cue_local(const lm_cue *cue, uint32_t record)
{
    const lm_clip_part_record *part = part_for(cue->clip, record);
    return part ? lm_animation_placement(&part->placement, part->tracks, cue->frame)
                : lm_animation_local(&lm_scene.objects[record], cue->clip ? 0 : cue->frame);
}

static lm_cues cues_of(const playback *p)
{
    lm_cues cues = {
        .count = p->count, .order = p->order, .is_playing = p->layers[0].direction != 0};
    for (uint32_t i = 0; i < p->count; i++)
        cues.items[i] = (lm_cue){p->layers[i].clip, frame_of(&p->layers[i]), p->layers[i].weight};
    return cues;
}

lm_cues lm_playback_cues(lm_index object)
{
    const playback *p = playback_of(object);
    return p ? cues_of(p) : (lm_cues){0};
}

lm_cues lm_playback_latest(lm_index root)
{
    const playback *latest = NULL;
    for (const playback *p = list.items; p < list.items + list.count; p++)
        if ((!latest || p->order > latest->order) &&
            lm_world_is_within(lm_index_of(p->object), root))
            latest = p;
    return latest ? cues_of(latest) : (lm_cues){0};
}

lm_cues lm_playback_showing(const lm_clip_record *clip, lm_index object)
{
    const playback *latest = NULL;
    for (const playback *p = list.items; p < list.items + list.count; p++) {
        bool shows = false;
        for (uint32_t i = 0; i < p->count; i++) shows |= p->layers[i].clip == clip;
        if (shows && (!latest || p->order > latest->order) &&
            (object == LM_NO_INDEX || lm_world_is_within(object, lm_index_of(p->object))))
            latest = p;
    }
    return latest ? cues_of(latest) : (lm_cues){0};
}

static lm_matrix blended_local(const lm_cues *cues, uint32_t record)
{
    lm_matrix local = lm_cue_local(cues->items, record);
    float weight = cues->items[0].weight;
    if (weight == 1) return local;
    lm_transform sum = lm_matrix_decompose(&local);
    for (const lm_cue *cue = cues->items + 1; cue < cues->items + cues->count; cue++) {
        local = lm_cue_local(cue, record);
        lm_transform own = lm_matrix_decompose(&local);
        weight += cue->weight;
        float t = weight > 0 ? cue->weight / weight : 0;
        sum = (lm_transform){lm_lerp(sum.position, own.position, t),
                             lm_quat_slerp(sum.rotation, own.rotation, t),
                             lm_lerp(sum.scale, own.scale, t)};
    }
    return lm_matrix_compose(&sum);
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
    lm_cues cues = cues_of(p);
    lm_matrix pose = blended_local(&cues, lm_world.slots[object].record);
    note_move(p, object, &pose);
}

static void pose_part(const playback *p, const lm_cues *cues, lm_index root, uint32_t record)
{
    lm_index index = lm_world_member(root, record);
    if (index == LM_NO_INDEX || lm_world.slots[index].flags & LM_FREE) return;
    lm_matrix local = blended_local(cues, record);
    if (index == root && p->is_moved) local = lm_matrix_mul(&p->shift, &local);
    lm_world_take_over(index, LM_KEYED_TRANSFORM);
    lm_index parent = lm_world.slots[index].parent;
    lm_world.locals[index] = local;
    lm_world.matrices[index] =
        parent == LM_NO_INDEX ? local : lm_matrix_mul(&lm_world.matrices[parent], &local);
    const lm_clip_part_record *part = part_for(cues->items[0].clip, record);
    bool visible;
    if (part && lm_animation_switch(part->tracks, LM_TRACK_VISIBLE, cues->items[0].frame, &visible))
        lm_world_set_visible(index, visible);
}

/* What only a fading clip moves goes back to its own transform. */
static void pose_parts(const playback *p, lm_index root)
{
    lm_cues cues = cues_of(p);
    for (const lm_cue *cue = cues.items; cue < cues.items + cues.count; cue++) {
        for (uint32_t i = 0; cue->clip && i < cue->clip->parts.count; i++) {
            uint32_t record = lm_clips.parts[cue->clip->parts.first + i].object;
            if (cue == cues.items || !part_for(cues.items[0].clip, record))
                pose_part(p, &cues, root, record);
        }
    }
}

/* Returns whether it has just ended. */
static bool advance(layer *l)
{
    if (!l->direction) return false;
    l->steps += l->direction;
    float end = l->direction > 0 ? l->clip->length : 0;
    if (l->loops || fabsf(frame_of(l) - end) >= SLACK) return false;
    l->start = end;
    l->steps = l->direction = 0;
    return true;
}

/* Gives the first layer a weight, and shares the rest out among the others as before. */
static void weigh(playback *p, float first)
{
    float others = 0;
    for (uint32_t i = 1; i < p->count; i++) others += p->layers[i].weight;
    p->layers[0].weight = first = others > SLACK && first < 1 - SLACK ? first : 1;
    for (uint32_t i = 1; i < p->count; i++)
        p->layers[i].weight *= first < 1 ? (1 - first) / others : 0;
}

void lm_playback_step(void)
{
    for (playback *p = list.items; p < list.items + list.count; p++) {
        bool moves = p->layers[0].direction || p->count > 1;
        lm_index object = moves ? lm_index_of(p->object) : LM_NO_INDEX;
        if (object == LM_NO_INDEX) continue;
        catch_up(p, object);
        if (advance(p->layers))
            lm_events_push(&(lm_event){.type = LM_EVENT_CLIP_END, .object = p->object});
        for (uint32_t i = 1; i < p->count; i++) advance(&p->layers[i]);
        if (p->count > 1) weigh(p, p->layers[0].weight + p->gain);
        pose_parts(p, object);
        if (p->layers[0].weight == 1) p->count = 1;
    }
}

/* Makes room for a new first layer, at the cost of the faintest if need be. */
static void push_layer(playback *p)
{
    uint32_t free = p->count;
    if (free < LM_MAX_LAYERS) {
        p->count++;
    } else {
        free = 0;
        for (uint32_t i = 1; i < p->count; i++)
            if (p->layers[i].weight < p->layers[free].weight) free = i;
    }
    memmove(p->layers + 1, p->layers, free * sizeof *p->layers);
    weigh(p, 0);
}

bool lm_playback_start(lm_index object, const lm_clip_record *clip, bool backward, bool loops,
                       float fade)
{
    playback *p = playback_of(object);
    float frame = 0;
    if (p) {
        catch_up(p, object);
        frame = p->layers[0].clip == clip ? frame_of(p->layers) : backward ? clip->length : 0;
    } else if ((p = add(object))) {
        lm_matrix waiting = lm_animation_local(lm_record_of(object), 0);
        p->teleports = lm_world.teleports[object];
        if (memcmp(&waiting, &lm_world.locals[object], sizeof waiting))
            note_move(p, object, &waiting);
    } else {
        return false;
    }
    bool is_there = !loops && frame == (backward ? 0 : clip->length) && clip->length > 0;
    bool goes_on = p->layers[0].clip == clip;
    if (is_there && !backward && !(clip->flags & LM_CLIP_TWO_WAY)) {
        frame = 0;
        is_there = goes_on = false;
    }
    if (!goes_on && fade > 0) {
        push_layer(p);
        p->gain = LM_STEP / lm_max(fade, LM_STEP);
    } else if (!goes_on) {
        p->count = 1;
        weigh(p, 1);
    }
    int8_t direction = is_there ? 0 : backward ? -1 : 1;
    p->layers[0] = (layer){clip, frame, 0, 1, p->layers[0].weight, direction, loops};
    p->order = ++list.started;
    return true;
}

void lm_playback_set_speed(lm_index object, float speed)
{
    playback *p = playback_of(object);
    if (!p) return;
    p->layers[0].start = frame_of(p->layers);
    p->layers[0].steps = 0;
    p->layers[0].speed = lm_clamp(speed, 0, TOP_SPEED);
}

void lm_playback_stop(lm_index object)
{
    playback *p = playback_of(object);
    if (p) p->layers[0].direction = 0;
}

bool lm_playback_is_playing(lm_index object)
{
    const playback *p = playback_of(object);
    return p && p->layers[0].direction;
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
