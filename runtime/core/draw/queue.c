/* The pools always hold the camera's own view: every object of the scene in full detail, or every
 * object and every spare one with a draw for each material. exporters/compile/memory.py repeats
 * these sizes. */
#include "queue.h"

#include "../base/arena.h"
#include "materials.h"
#include "seams.h"
#include "sphere_map.h"
#include "usage.h"

#define PORTAL_COPIES 3       /* times that any scene can be drawn in a frame with portals */
#define SMALL_SCENE 384       /* instances, up to which a scene can be drawn in every view */
#define SPARE_DRAWS 4         /* for each spare object, at least */
#define MOST_SPARE_DRAWS 4096 /* for them all, unless that is fewer than SPARE_DRAWS each */

typedef struct {
    lm_draw *first, *last;
} list;

static struct {
    lm_instance *instances;
    lm_light *lights;
    lm_draw *draws;
    list *by_material;
    uint32_t instance_capacity, draw_capacity, lights_each;
} queue;

uint32_t lm_queue_fewest_draws(const lm_mesh_record *mesh)
{
    const lm_batch_record *batches = lm_scene.batches + mesh->batches.first;
    uint32_t count = 0;
    for (uint32_t i = 0; i < mesh->batches.count; i++)
        count += i == 0 || batches[i].material != batches[i - 1].material;
    return count;
}

static uint32_t spare_draws(uint32_t spare)
{
    uint32_t each = 0;
    for (uint32_t i = 0; i < lm_scene.mesh_count; i++)
        each = lm_most(each, lm_queue_fewest_draws(&lm_scene.meshes[i]));
    return lm_most(SPARE_DRAWS * spare,
                   lm_fewest(lm_fewest(each, MOST_SPARE_DRAWS) * spare, MOST_SPARE_DRAWS));
}

const char *lm_queue_open(void)
{
    LM_ADOPT(queue);
    uint32_t spare = lm_scene.settings->spare_objects + 1, lit = 0, meshes = 0, batches = 0;
    for (uint32_t i = 0; i < lm_scene.object_count; i++) {
        const lm_object_record *object = &lm_scene.objects[i];
        lit += object->light != LM_NONE;
        if (object->mesh == LM_NONE) continue;
        meshes++;
        batches += lm_scene.meshes[object->mesh].batches.count;
        if (batches > UINT16_MAX * 16) return LM_OUT_OF_MEMORY;
    }
    /* With more lights than an instance can have, each batch may need one of its own. */
    uint32_t instances = meshes + spare + (lit > LM_INSTANCE_LIGHTS ? batches : 0);
    uint32_t draws = batches + spare_draws(spare);
    if (lm_scene.portal_count) {
        uint32_t in_every_view = (lm_scene.settings->portal_views + 1) * meshes + spare;
        instances = lm_most(PORTAL_COPIES * instances, lm_fewest(in_every_view, SMALL_SCENE));
        draws = lm_most(PORTAL_COPIES * draws, instances) + LM_CUT_DRAWS;
    }
    queue.instance_capacity = instances;
    queue.draw_capacity = draws;
    queue.lights_each = lit ? LM_INSTANCE_LIGHTS : 0;
    bool taken = LM_TAKE(queue.instances, instances) && LM_TAKE(queue.draws, draws) &&
                 LM_TAKE(queue.lights, instances * queue.lights_each) &&
                 LM_TAKE(queue.by_material, lm_scene.materials.count);
    return taken ? NULL : LM_OUT_OF_MEMORY;
}

uint32_t lm_queue_capacity(void) { return queue.instance_capacity; }
const lm_instance *lm_queue_instances(void) { return queue.instances; }

bool lm_queue_has_room(uint32_t instances, uint32_t draws)
{
    return instances <= queue.instance_capacity - lm_used.instances &&
           draws <= queue.draw_capacity - lm_used.draws;
}

LM_HOT_PLAN lm_instance *lm_queue_instance(void)
{
    if (lm_used.instances == queue.instance_capacity) {
        lm_usage_hit(LM_BUDGET_MESHES);
        return NULL;
    }
    lm_instance *instance = &queue.instances[lm_used.instances];
    instance->lights = queue.lights + lm_used.instances++ * queue.lights_each;
    return instance;
}

LM_HOT_PLAN lm_draw *lm_queue_draw(const lm_draw *source)
{
    if (lm_used.draws == queue.draw_capacity) {
        lm_usage_hit(LM_BUDGET_MESHES);
        return NULL;
    }
    lm_draw *draw = &queue.draws[lm_used.draws++];
    *draw = *source;
    if (lm_scene.materials.records[draw->material].flags & LM_REMAPPED) lm_sphere_map_apply(draw);
    return draw;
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

enum { FLOORS, OTHERS, SKIES, DECALS };

static int pass_of(uint32_t material)
{
    if (lm_scene.materials.records[material].flags & LM_MATERIAL_DECAL) return DECALS;
    return lm_seams_is_floor(material) ? FLOORS : OTHERS;
}

static lm_draw **splice(lm_draw **link, list *draws)
{
    *link = draws->first;
    draws->first = NULL;
    return &draws->last->next;
}

lm_draw *lm_queue_link(uint32_t from)
{
    static list bands[SKIES][LM_BANDS], skies;
    lm_draw *blended = NULL;
    for (lm_draw *draw = queue.draws + from; draw < queue.draws + lm_used.draws; draw++) {
        if (lm_scene.materials.records[draw->material].flags & LM_MATERIAL_CHANGES)
            draw->material = (uint16_t)lm_materials_variant(draw->material);
        if (lm_scene.materials.records[draw->material].flags & LM_MATERIAL_BLEND) {
            draw->next = blended;
            blended = draw;
        } else {
            uint32_t band = draw->instance->band;
            int pass = band ? pass_of(draw->material) : DECALS;
            list *same = &queue.by_material[draw->material];
            if (pass != DECALS) same = band == LM_SKY_BAND ? &skies : &bands[pass][band - 1];
            *(same->first ? &same->last->next : &same->first) = draw;
            same->last = draw;
        }
    }
    lm_draw *first = NULL, **link = &first;
    for (int pass = FLOORS; pass <= DECALS; pass++) {
        if (pass == SKIES) {
            if (skies.first) link = splice(link, &skies);
            continue;
        }
        for (uint32_t i = 0; pass < SKIES && i < LM_BANDS; i++)
            if (bands[pass][i].first) link = splice(link, &bands[pass][i]);
        for (uint32_t i = 0; i < lm_scene.materials.count; i++)
            if (queue.by_material[i].first && pass_of(i) == pass)
                link = splice(link, &queue.by_material[i]);
    }
    *link = far_to_near(blended);
    return first;
}
