#include "queue.h"

#include "../base/arena.h"
#include "sphere_map.h"

#define PORTAL_COPIES 3 /* times that the whole scene can be drawn in a frame with portals */
#define SPARE_BATCHES 4 /* for each spare object */

typedef struct {
    lm_draw *first, *last;
} list;

static lm_instance *instances;
static lm_light *lights;
static lm_draw *draws, *blended;
static list *by_material;
static uint32_t instance_capacity, draw_capacity, lights_each;
static uint32_t instance_count, draw_count, dropped;

const char *lm_queue_open(void)
{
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
    instance_capacity = copies * (uint32_t)(lit > LM_INSTANCE_LIGHTS ? meshes + batches : meshes);
    draw_capacity = copies * (uint32_t)batches + (lm_scene.portal_count ? LM_CUT_DRAWS : 0);
    lights_each = lit ? LM_INSTANCE_LIGHTS : 0;
    bool taken = LM_TAKE(instances, instance_capacity) && LM_TAKE(draws, draw_capacity) &&
                 LM_TAKE(lights, instance_capacity * lights_each) &&
                 LM_TAKE(by_material, lm_scene.materials.count);
    return taken ? NULL : LM_OUT_OF_MEMORY;
}

uint32_t lm_queue_capacity(void) { return instance_capacity; }
const lm_instance *lm_queue_instances(void) { return instances; }
uint32_t lm_queue_dropped(void) { return dropped; }
void lm_queue_reset(void) { instance_count = draw_count = dropped = 0; }

lm_instance *lm_queue_instance(void)
{
    if (instance_count == instance_capacity) {
        dropped++;
        return NULL;
    }
    lm_instance *instance = &instances[instance_count];
    instance->lights = lights + instance_count++ * lights_each;
    return instance;
}

void lm_queue_draw(const lm_draw *source)
{
    if (draw_count == draw_capacity) {
        dropped++;
        return;
    }
    lm_draw *draw = &draws[draw_count++];
    *draw = *source;
    uint32_t flags = lm_scene.materials.records[draw->material].flags;
    if (flags & LM_MATERIAL_SPHERE_MAP) lm_sphere_map_apply(draw);
    if (flags & LM_MATERIAL_BLEND) {
        draw->next = blended;
        blended = draw;
        return;
    }
    list *same = &by_material[draw->material];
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
            list *same = &by_material[i];
            if (!same->first ||
                (!decals && lm_scene.materials.records[i].flags & LM_MATERIAL_DECAL))
                continue;
            *link = same->first;
            link = &same->last->next;
            same->first = NULL;
        }
    }
    *link = far_to_near(blended);
    blended = NULL;
    return first;
}
