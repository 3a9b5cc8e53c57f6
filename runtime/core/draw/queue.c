#include "queue.h"

#include "../base/arena.h"
#include "sphere_map.h"

#define PORTAL_COPIES 3 /* times that the whole scene can be drawn in a frame with portals */
#define SPARE_BATCHES 4 /* for each spare object */

typedef struct {
    lm_draw *first, *last;
} list;

static struct {
    lm_instance *instances;
    lm_light *lights;
    lm_draw *draws, *blended;
    list *by_material;
    uint32_t instance_capacity, draw_capacity, lights_each;
    uint32_t instance_count, draw_count, dropped;
} queue;

const char *lm_queue_open(void)
{
    LM_ADOPT(queue);
    uint32_t spare = lm_scene.settings->spare_objects, lit = 0;
    uint64_t meshes = spare + 1, batches = SPARE_BATCHES * (spare + 1);
    for (uint32_t i = 0; i < lm_scene.object_count; i++) {
        const lm_object_record *object = &lm_scene.objects[i];
        lit += object->light != LM_NONE;
        if (object->mesh == LM_NONE) continue;
        meshes++;
        batches += lm_scene.meshes[object->mesh].batches.count;
    }
    if (batches > UINT16_MAX * 16) return LM_OUT_OF_MEMORY;
    uint32_t copies = lm_scene.portal_count ? PORTAL_COPIES : 1;
    /* With more lights than an instance can have, each batch may need one of its own. */
    queue.instance_capacity =
        copies * (uint32_t)(lit > LM_INSTANCE_LIGHTS ? meshes + batches : meshes);
    queue.draw_capacity = copies * (uint32_t)batches + (lm_scene.portal_count ? LM_CUT_DRAWS : 0);
    queue.lights_each = lit ? LM_INSTANCE_LIGHTS : 0;
    bool taken = LM_TAKE(queue.instances, queue.instance_capacity) &&
                 LM_TAKE(queue.draws, queue.draw_capacity) &&
                 LM_TAKE(queue.lights, queue.instance_capacity * queue.lights_each) &&
                 LM_TAKE(queue.by_material, lm_scene.materials.count);
    return taken ? NULL : LM_OUT_OF_MEMORY;
}

uint32_t lm_queue_capacity(void) { return queue.instance_capacity; }
const lm_instance *lm_queue_instances(void) { return queue.instances; }
uint32_t lm_queue_dropped(void) { return queue.dropped; }
void lm_queue_reset(void) { queue.instance_count = queue.draw_count = queue.dropped = 0; }

lm_instance *lm_queue_instance(void)
{
    if (queue.instance_count == queue.instance_capacity) {
        queue.dropped++;
        return NULL;
    }
    lm_instance *instance = &queue.instances[queue.instance_count];
    instance->lights = queue.lights + queue.instance_count++ * queue.lights_each;
    return instance;
}

void lm_queue_draw(const lm_draw *source)
{
    if (queue.draw_count == queue.draw_capacity) {
        queue.dropped++;
        return;
    }
    lm_draw *draw = &queue.draws[queue.draw_count++];
    *draw = *source;
    uint32_t flags = lm_scene.materials.records[draw->material].flags;
    if (flags & LM_MATERIAL_SPHERE_MAP) lm_sphere_map_apply(draw);
    if (flags & LM_MATERIAL_BLEND) {
        draw->next = queue.blended;
        queue.blended = draw;
        return;
    }
    list *same = &queue.by_material[draw->material];
    *(same->first ? &same->last->next : &same->first) = draw;
    same->last = draw;
}

/* A merge sort. */
static lm_draw *far_to_near(lm_draw *first)
{
    if (!first || !first->next) return first;
    lm_draw *middle = first;
    for (lm_draw *end = first->next; end && end->next; end = end->next->next) middle = middle->next;
    lm_draw *b = far_to_near(middle->next);
    middle->next = NULL;
    lm_draw *a = far_to_near(first), **link = &first;
    while (a && b) {
        lm_draw **farther = a->distance > b->distance ? &a : &b;
        *link = *farther;
        link = &(*link)->next;
        *farther = *link;
    }
    *link = a ? a : b;
    return first;
}

const lm_draw *lm_queue_take(void)
{
    lm_draw *first = NULL, **link = &first;
    for (int decals = 0; decals < 2; decals++) {
        for (uint32_t i = 0; i < lm_scene.materials.count; i++) {
            list *same = &queue.by_material[i];
            if (!same->first ||
                (!decals && lm_scene.materials.records[i].flags & LM_MATERIAL_DECAL))
                continue;
            *link = same->first;
            link = &same->last->next;
            same->first = NULL;
        }
    }
    *link = far_to_near(queue.blended);
    queue.blended = NULL;
    return first;
}
