#include "events.h"

#include "../base/arena.h"
#include "player.h"
#include "tree.h"

#define REMEMBERED 6    /* things that one body touches, and triggers that it is in */
#define TOUCH_STEPS 4   /* a touch is over once it has been broken for this long */
#define EVENTS_A_BODY 4 /* of each kind, in one step */

typedef struct {
    lm_object touched[REMEMBERED]; /* a wall is one more than its number, in the upper half */
    uint8_t freshness[REMEMBERED];
    lm_object volumes[REMEMBERED];
} memory;

typedef struct {
    lm_object body;
    const lm_portal *entry;
} crossing;

typedef struct {
    lm_object body;
    lm_hit hit;
} touch;

static memory *memories; /* by body */
static crossing *crossings;
static touch *touches;
static uint32_t capacity, crossing_count, touch_count;
static lm_object *triggers;
static uint32_t trigger_count, trigger_revision;

const char *lm_events_open(void)
{
    capacity = EVENTS_A_BODY * lm_body_capacity;
    crossing_count = touch_count = trigger_count = trigger_revision = 0;
    bool taken = LM_TAKE(memories, lm_body_capacity) && LM_TAKE(crossings, capacity) &&
                 LM_TAKE(touches, capacity) && LM_TAKE(triggers, lm_world.slot_capacity);
    return taken ? NULL : LM_OUT_OF_MEMORY;
}

void lm_events_forget(const lm_body *body) { memories[body - lm_bodies] = (memory){0}; }

void lm_events_cross(const lm_body *body, const lm_portal *entry)
{
    if (crossing_count < capacity)
        crossings[crossing_count++] = (crossing){lm_handle_of(body->object), entry};
}

void lm_events_touch(const lm_body *body, const lm_hit *hit)
{
    if (!lm_world.game.contact) return;
    memory *m = &memories[body - lm_bodies];
    lm_object other = hit->wall < 0 ? hit->object : (lm_object)(hit->wall + 1) << 16;
    int vacant = -1;
    for (int i = 0; i < REMEMBERED; i++) {
        if (m->freshness[i] == 0) {
            vacant = i;
        } else if (m->touched[i] == other) {
            m->freshness[i] = TOUCH_STEPS;
            return;
        }
    }
    if (vacant < 0 || touch_count == capacity) return;
    m->touched[vacant] = other;
    m->freshness[vacant] = TOUCH_STEPS;
    touches[touch_count++] = (touch){lm_handle_of(body->object), *hit};
}

static void deliver_touches(void)
{
    LM_EACH_BODY (body) {
        uint8_t *freshness = memories[body - lm_bodies].freshness;
        for (int i = 0; body->state >= LM_AWAKE && i < REMEMBERED; i++)
            freshness[i] -= freshness[i] > 0;
    }
    for (uint32_t i = 0; i < touch_count; i++)
        if (lm_object_exists(touches[i].body))
            lm_world.game.contact(touches[i].body, &touches[i].hit);
    touch_count = 0;
}

static void deliver_crossings(void)
{
    for (uint32_t i = 0; i < crossing_count; i++) {
        lm_index index = lm_index_of(crossings[i].body);
        if (index == LM_NO_INDEX) continue;
        if (lm_body_of(index)->state == LM_WALKING)
            lm_player_crossed(crossings[i].entry);
        else
            lm_portal_crossed(index, crossings[i].entry);
    }
    crossing_count = 0;
}

/* A box counts as the sphere within it. */
static bool is_inside(const lm_body *body, lm_index volume)
{
    if (volume == LM_NO_INDEX || body->state == LM_DORMANT) return false;
    const lm_matrix *m = &lm_world.matrices[volume];
    lm_box bounds = lm_tree_bounds(volume), box = lm_box_transform(m, &bounds);
    if (!lm_boxes_meet(&box, &body->box)) return false;
    lm_vec3 point = body->frame.origin;
    if (body->shape == LM_CAPSULE)
        point = lm_segment_nearest(point, lm_capsule_base(body), box.center);
    lm_matrix into = lm_matrix_invert(m);
    lm_vec3 local = lm_confine(lm_sub(lm_matrix_point(&into, point), bounds.center), bounds.half);
    lm_vec3 nearest = lm_matrix_point(m, lm_add(local, bounds.center));
    return lm_square(lm_sub(point, nearest)) <= body->inner * body->inner;
}

static void list_triggers(void)
{
    trigger_revision = lm_world.revision;
    trigger_count = 0;
    for (lm_index i = 0; i < lm_world.slot_count; i++)
        if ((lm_world.slots[i].flags & (LM_ALIVE | LM_PER_VIEW)) == LM_ALIVE &&
            lm_collider_of(i)->mode == LM_COLLIDE_TRIGGER && lm_collider_of(i)->tree != LM_NONE)
            triggers[trigger_count++] = lm_handle_of(i);
}

static void visit_triggers(const lm_body *body)
{
    lm_object visitor = lm_handle_of(body->object), *volumes = memories[body - lm_bodies].volumes;
    for (int i = 0; i < REMEMBERED && lm_object_exists(visitor); i++) {
        lm_object volume = volumes[i];
        if (volume == LM_NO_OBJECT || is_inside(body, lm_index_of(volume))) continue;
        volumes[i] = LM_NO_OBJECT;
        if (lm_object_exists(volume)) lm_world.game.trigger(volume, visitor, false);
    }
    for (uint32_t t = 0; t < trigger_count && lm_object_exists(visitor); t++) {
        int vacant = -1, i = 0;
        for (; i < REMEMBERED && volumes[i] != triggers[t]; i++)
            if (volumes[i] == LM_NO_OBJECT) vacant = i;
        lm_index volume = lm_index_of(triggers[t]);
        if (i < REMEMBERED || vacant < 0 || !is_inside(body, volume) ||
            lm_world.carriers[volume] == body->object)
            continue;
        volumes[vacant] = triggers[t];
        lm_world.game.trigger(triggers[t], visitor, true);
    }
}

void lm_events_deliver(void)
{
    deliver_crossings();
    if (lm_world.game.contact) deliver_touches();
    if (!lm_world.game.trigger) return;
    if (trigger_revision != lm_world.revision) list_triggers();
    LM_EACH_BODY (body)
        if (body->state != LM_VACANT) visit_triggers(body);
}
