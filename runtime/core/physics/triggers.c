#include "triggers.h"

#include "../base/arena.h"
#include "../world/events.h"
#include "tree.h"

#define MAX_VISITS 6 /* triggers that one body is in at once */

typedef struct {
    lm_object volumes[MAX_VISITS];
} visit_list;

static struct {
    visit_list *visits; /* by body */
    lm_object *volumes;
    uint32_t count;
    uint32_t revision; /* the world's, when the volumes were listed */
} triggers;

const char *lm_triggers_open(void)
{
    LM_ADOPT(triggers);
    bool taken = LM_TAKE(triggers.visits, lm_bodies.capacity) &&
                 LM_TAKE(triggers.volumes, lm_world.slot_capacity);
    return taken ? NULL : LM_OUT_OF_MEMORY;
}

void lm_triggers_forget(const lm_body *body)
{
    triggers.visits[lm_body_number(body)] = (visit_list){0};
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

static void list_volumes(void)
{
    triggers.revision = lm_world.revision;
    triggers.count = 0;
    for (lm_index i = 0; i < lm_world.slot_count; i++)
        if ((lm_world.slots[i].flags & (LM_ALIVE | LM_PER_VIEW)) == LM_ALIVE &&
            lm_collider_of(i)->mode == LM_COLLIDE_TRIGGER && lm_collider_of(i)->tree != LM_NONE)
            triggers.volumes[triggers.count++] = lm_handle_of(i);
}

static bool find_leaving(lm_trigger_scan *scan, const lm_body *body, lm_object *visited)
{
    while (scan->left < MAX_VISITS) {
        lm_object *visit = &visited[scan->left++], volume = *visit;
        if (volume == LM_NO_OBJECT || is_inside(body, lm_index_of(volume))) continue;
        *visit = LM_NO_OBJECT;
        if (lm_index_of(volume) != LM_NO_INDEX)
            return lm_events_push(&(lm_event){LM_EVENT_LEAVE, scan->visitor, .volume = volume});
    }
    return false;
}

static bool find_entering(lm_trigger_scan *scan, const lm_body *body, lm_object *visited)
{
    while (scan->entered < triggers.count) {
        lm_object volume = triggers.volumes[scan->entered++];
        int vacant = -1, i = 0;
        for (; i < MAX_VISITS && visited[i] != volume; i++)
            if (visited[i] == LM_NO_OBJECT) vacant = i;
        lm_index index = lm_index_of(volume);
        if (i < MAX_VISITS || vacant < 0 || !is_inside(body, index) ||
            lm_world.free_roots[index] == body->object)
            continue;
        visited[vacant] = volume;
        return lm_events_push(&(lm_event){LM_EVENT_ENTER, scan->visitor, .volume = volume});
    }
    return false;
}

bool lm_triggers_find_next(lm_trigger_scan *scan)
{
    if (!lm_events_are_wanted(LM_EVENT_ENTER)) return false;
    if (!scan->begun && triggers.revision != lm_world.revision) list_volumes();
    scan->begun = true;
    while (scan->body < lm_bodies.count) {
        const lm_body *body = &lm_bodies.items[scan->body];
        lm_object *visited = triggers.visits[scan->body].volumes;
        if (scan->visitor == LM_NO_OBJECT && body->state != LM_VACANT)
            scan->visitor = lm_handle_of(body->object);
        if (lm_index_of(scan->visitor) != LM_NO_INDEX &&
            (find_leaving(scan, body, visited) || find_entering(scan, body, visited)))
            return true;
        *scan = (lm_trigger_scan){.body = scan->body + 1, .begun = true};
    }
    return false;
}
