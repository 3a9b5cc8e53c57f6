#include "cull.h"

#include "../world/constraints/constraints.h"
#include "exit.h"
#include "fixtures.h"
#include "lights.h"
#include "planes.h"
#include "queue.h"
#include "skins.h"
#include "sphere_map.h"
#include "usage.h"

#define DISTANT 0.5f /* a mesh's radius over its distance */
#define LARGE 0.3f   /* likewise */

#define DRAWN_ALONE (LM_MATERIAL_BLEND | LM_REMAPPED | LM_MATERIAL_LAYER_1 | LM_MATERIAL_LAYER_2)

static const lm_view *view;
static lm_culled *result;
static lm_vec3 per_metre; /* of the world, along each axis of view space */

/* The instance that the last skin was drawn whole with, which the rest of its character shares. */
static struct {
    lm_instance *instance;
    uint32_t serial;
} character;

void lm_cull_begin(const lm_view *for_view, const lm_camera *camera, lm_culled *into)
{
    view = for_view;
    result = into;
    character.instance = NULL;
    lm_planes_begin(view, camera);
    if (view->portal) lm_planes_add_exit(lm_exit_begin(view, camera, into));
    const lm_matrix *m = &view->to_view;
    per_metre = lm_matrix_lengths(&(lm_matrix){.x = {m->x.x, m->y.x, m->z.x},
                                               .y = {m->x.y, m->y.y, m->z.y},
                                               .z = {m->x.z, m->y.z, m->z.z}});
    lm_lights_begin(view);
}

/* Widens the instance's limits to hold a box in view space. */
static void include(lm_instance *instance, lm_vec3 center, lm_vec3 half)
{
    instance->nearest = lm_min(instance->nearest, center.z - half.z);
    instance->farthest = lm_max(instance->farthest, center.z + half.z);
    instance->widest =
        lm_max(instance->widest, lm_max(fabsf(center.x) + half.x, fabsf(center.y) + half.y));
    result->nearest = lm_min(result->nearest, instance->nearest);
    result->farthest = lm_max(result->farthest, instance->farthest);
}

static void include_batch(lm_instance *instance, const lm_batch_record *batch)
{
    const lm_matrix *m = &instance->to_view;
    lm_vec3 half =
        lm_step_by(lm_step_by(lm_mul(lm_abs(m->x), batch->half.x), lm_abs(m->y), batch->half.y),
                   lm_abs(m->z), batch->half.z);
    include(instance, lm_matrix_point(m, batch->center), half);
}

/* Includes a whole mesh at once, if it is so far away that its batches would give no better. */
static bool include_distant(lm_instance *instance, float radius)
{
    lm_vec3 center = instance->to_view.origin, half = lm_mul(per_metre, radius);
    if (half.z > DISTANT * center.z) return false;
    include(instance, center, half);
    return true;
}

static float distance_of(const lm_matrix *m, const lm_batch_record *batch)
{
    lm_vec3 ahead = lm_v3(m->x.z, m->y.z, m->z.z);
    float middle = lm_dot(ahead, batch->center) + m->origin.z;
    bool has_layer = lm_material_layer(&lm_scene.materials.records[batch->material]);
    return has_layer ? middle + lm_batch_reach(batch, ahead) : middle;
}

/* A pixel that fails the depth test costs less than half of one that passes. A mesh's far end
 * decides, so that a room comes after what is in it. Each band is twice as deep as the last. */
static uint8_t band_of(lm_index object, const lm_instance *instance, float radius)
{
    float middle = instance->to_view.origin.z, half = per_metre.z * radius;
    if (half < LARGE * middle) return 0;
    if (half > middle && lm_world.slots[object].flags & LM_PER_VIEW) return LM_SKY_BAND;
    uint8_t band = 1;
    for (float far = middle + half; far > 2 && band < LM_BANDS; far *= 0.5f) band++;
    return band;
}

static lm_instance *new_instance(const lm_matrix *placed, const lm_pose *pose)
{
    lm_instance *instance = lm_queue_instance();
    if (!instance) return NULL;
    instance->to_view = lm_matrix_mul(&view->to_view, placed);
    instance->pose = pose;
    instance->nearest = LM_FAR_AWAY;
    instance->farthest = instance->widest = 0;
    instance->mirrored = lm_matrix_determinant(placed) < 0;
    return instance;
}

/* What copies the camera is as near in the outer view, where it hides the portal. So an exit culls
 * it, but need not cut it. */
static bool copies_camera(lm_index object)
{
    for (; object != LM_NO_INDEX && lm_world.slots[object].flags & LM_PER_VIEW;
         object = lm_world.slots[object].parent)
        LM_EACH_CONSTRAINT (c, object)
            if (lm_constraints.items[c].type == LM_COPY_CAMERA) return true;
    return false;
}

/* Makes batch `number` one more load of the draw before, if that changes nothing or is `coarse`. */
static bool extend(lm_draw *last, const lm_instance *instance, uint32_t number, bool coarse)
{
    uint32_t material = lm_scene.batches[number].material;
    if (!last || last->instance != instance || last->material != material ||
        last->batch + last->load_count != number || last->load_count == UINT16_MAX)
        return false;
    uint32_t flags = lm_scene.materials.records[material].flags;
    if (!coarse && flags & DRAWN_ALONE) return false;
    if (flags & LM_REMAPPED) lm_usage_hit(LM_BUDGET_REFLECTIONS);
    last->load_count++;
    return true;
}

/* Adds all the further batches of its material before `end`, and returns the one after them. */
static uint32_t extend_far(lm_draw *draw, uint32_t end)
{
    uint32_t next = draw->batch + draw->load_count;
    end = lm_fewest(end, draw->batch + UINT16_MAX);
    while (next < end && lm_scene.batches[next].material == draw->material) next++;
    draw->load_count = (uint16_t)(next - draw->batch);
    return next;
}

static LM_HOT_PLAN void queue_batches(lm_index object, const lm_mesh_record *mesh,
                                      const lm_matrix *placed, const lm_sphere *bounds,
                                      const lm_planes *near, const lm_pose *pose, bool coarse)
{
    lm_instance *instance = NULL;
    lm_draw *last = NULL;
    bool shares_lights = true, included = false;
    const uint8_t *in_sight = coarse ? NULL : lm_fixtures_batches(object);
    bool is_all_seen = !in_sight && near->side_count + near->clip_count == 0;
    for (uint32_t i = mesh->batches.first, end = i + mesh->batches.count; i < end; i++) {
        if (in_sight && !in_sight[i - mesh->batches.first]) continue;
        const lm_batch_record *batch = &lm_scene.batches[i];
        if (pose) batch = lm_skins_batch(pose, batch);
        lm_clip_plane clips[LM_MAX_CLIP_PLANES];
        bool cuts_body;
        int clip_count = lm_planes_classify(batch, near, clips, &cuts_body);
        if (clip_count < 0) continue;
        if (!instance || !shares_lights) {
            if (!(instance = new_instance(placed, pose))) return;
            instance->band = band_of(object, instance, bounds->radius);
            included = include_distant(instance, bounds->radius);
            if (shares_lights) {
                lm_lit_part whole = {*bounds, mesh->batches,
                                     coarse || pose || mesh->batches.count == 1};
                shares_lights = lm_lights_choose(instance, placed, bounds, &whole);
            }
        }
        if (!included) include_batch(instance, batch);
        if (!shares_lights) {
            lm_sphere round = {lm_matrix_point(placed, batch->center),
                               lm_length(batch->half) / mesh->radius * bounds->radius};
            lm_lights_choose(instance, placed, bounds, &(lm_lit_part){round, {i, 1}, true});
        }
        bool whole = clip_count == 0 || (!cuts_body && copies_camera(object));
        if (whole && extend(last, instance, i, coarse)) {
            if (is_all_seen && included && shares_lights) i = extend_far(last, end) - 1;
            continue;
        }
        lm_draw draw = {.instance = instance,
                        .distance = distance_of(&instance->to_view, batch),
                        .material = (uint16_t)batch->material,
                        .load_count = 1};
        lm_draw_set_batch(&draw, i);
        if (whole)
            last = lm_queue_draw(&draw);
        else if (cuts_body)
            lm_exit_queue_traveller(&draw, clips, (uint32_t)clip_count);
        else
            lm_exit_queue(&draw, clips, object);
    }
}

/* The queue may have been wound back since the instance was made. */
static bool shares_instance(const lm_placed_pose *rig)
{
    return character.instance && character.serial == rig->serial &&
           character.instance + 1 == lm_queue_instances() + lm_used.instances &&
           character.instance->pose == rig->pose;
}

static bool begin_character(lm_index object, const lm_mesh_record *mesh, const lm_placed_pose *rig)
{
    lm_instance *instance = character.instance = new_instance(&rig->placed, rig->pose);
    if (!instance) return false;
    character.serial = rig->serial;
    instance->band = band_of(object, instance, rig->bounds.radius);
    if (!include_distant(instance, rig->bounds.radius))
        include_batch(instance, &(lm_batch_record){.half = rig->pose->half});
    lm_lights_choose(instance, &rig->placed, &rig->bounds,
                     &(lm_lit_part){rig->bounds, mesh->batches, true});
    return true;
}

/* Queues every batch of a skin that nothing cuts. */
static void queue_whole_skin(const lm_mesh_record *mesh, const lm_pose *pose, bool coarse)
{
    lm_batch_record box = {.half = pose->half};
    lm_draw *last = NULL;
    for (uint32_t i = mesh->batches.first, end = i + mesh->batches.count; i < end;) {
        if (extend(last, character.instance, i, coarse)) {
            i = extend_far(last, end);
            continue;
        }
        box.material = lm_scene.batches[i].material;
        lm_draw draw = {.instance = character.instance,
                        .distance = distance_of(&character.instance->to_view, &box),
                        .material = (uint16_t)box.material,
                        .load_count = 1};
        lm_draw_set_batch(&draw, i++);
        last = lm_queue_draw(&draw);
    }
}

static void cull_skin(lm_index object, const lm_mesh_record *mesh, const lm_matrix *world,
                      const lm_plane *cut, bool coarse)
{
    const lm_placed_pose *rig = lm_skins_pose(object, view->time_offset, world);
    if (cut || !shares_instance(rig)) {
        lm_planes near;
        if (!lm_planes_narrow(&rig->bounds, cut, &near)) return;
        if (near.clip_count) {
            near.side_count = 0;
            lm_planes_into_mesh(&near, &rig->placed);
            queue_batches(object, mesh, &rig->placed, &rig->bounds, &near, rig->pose, coarse);
            return;
        }
        if (!begin_character(object, mesh, rig)) return;
    }
    queue_whole_skin(mesh, rig->pose, coarse);
}

static LM_HOT_PLAN void cull(lm_index object, const lm_matrix *world, const lm_sphere *bounds,
                             const lm_plane *cut, bool coarse)
{
    lm_planes near;
    if (!lm_planes_narrow(bounds, cut, &near) || !lm_fixtures_may_show(object, bounds)) return;
    const lm_mesh_record *mesh = &lm_scene.meshes[lm_record_of(object)->mesh];
    if (lm_world.slots[object].flags & LM_RIGGED) {
        cull_skin(object, mesh, world, cut, coarse);
        return;
    }
    lm_matrix placed = *world;
    placed.origin = bounds->center;
    lm_matrix_scale(&placed, mesh->step);
    if (coarse) near.side_count = 0;
    lm_planes_into_mesh(&near, &placed);
    queue_batches(object, mesh, &placed, bounds, &near, NULL, coarse);
}

LM_HOT_PLAN void lm_cull_mesh(lm_index object, const lm_matrix *world, const lm_sphere *bounds,
                              const lm_plane *cut)
{
    cull(object, world, bounds, cut, false);
}

void lm_cull_mesh_coarsely(lm_index object, const lm_matrix *world, const lm_sphere *bounds,
                           const lm_plane *cut)
{
    cull(object, world, bounds, cut, true);
}
