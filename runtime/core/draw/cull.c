/* An exit is its view's near plane, and there are two ways to clip there. The CPU cuts exactly and
 * leaves depth its precision, so it takes the first triangles of a view. Past its allowance the
 * lens turns oblique and the RSP clips the rest, which spares the CPU and needs no room. */
#include "cull.h"

#include "../world/constraints/constraints.h"
#include "cut.h"
#include "eclipse.h"
#include "fixtures.h"
#include "lights.h"
#include "queue.h"
#include "skins.h"
#include "sphere_map.h"
#include "usage.h"

#define SIDES 6 /* left, right, far, top, bottom and near */
#define FAR_SIDE 2
#define FLUSH 0.001f  /* a wall this near an exit, at a size of 1, is the wall that it hangs on */
#define OVERLAP 0.01f /* of the exit's distance, so that no crack shows along the threshold */
/* Likewise. It is more, so that the lens spares what the CPU has cut. */
#define LENS_OVERLAP 0.015f
#define DISTANT 0.5f     /* a mesh's radius over its distance */
#define LARGE 0.3f       /* likewise */
#define CPU_TRIANGLES 64 /* that the CPU cuts at one exit */
/* The RSP's clipper may miss by this share of an edge. A batch so long that this could show as a
 * crack is cut on the CPU, up to a larger allowance. */
#define CLIPPER_ERROR 0.002f
#define CPU_TRIANGLES_IF_LONG 192
/* An eye this near its exit, at a size of 1, would leave an oblique lens no depth to speak of. The
 * gap between them is then so thin that it serves as the overlap, and the lens stays as it is. */
#define THIN_GAP 0.1f

#define DRAWN_ALONE (LM_MATERIAL_BLEND | LM_REMAPPED | LM_MATERIAL_LAYER_1 | LM_MATERIAL_LAYER_2)

/* Planes, in the world's space or in a mesh's. */
typedef struct {
    lm_plane sides[SIDES];
    lm_clip_plane clips[LM_MAX_CLIP_PLANES];
    uint32_t side_count, clip_count;
    bool cuts_body; /* its last clip plane is the portal that a traveller is in */
} volume;

static const lm_view *view;
static lm_culled *result;
static volume seen;
static uint32_t exit_flags; /* LM_LIVE, if the view's exit may move */
static float lens_gap;      /* from the exit back to where an oblique lens clips, or to the eye */
static bool gap_is_thin, is_eclipsed;
static lm_vec3 per_metre; /* of the world, along each axis of view space */

/* The plane where a x + b y + c z + d is zero in view space. */
static lm_plane from_view(float a, float b, float c, float d)
{
    lm_vec3 in_view = {a, b, c}, normal = lm_matrix_project(&view->to_view, in_view);
    float squared = lm_dot(normal, normal), k = squared > LM_TINY ? 1 / sqrtf(squared) : 0;
    return (lm_plane){lm_mul(normal, k), (lm_dot(in_view, view->to_view.origin) + d) * k};
}

static float exit_distance(const lm_view *v)
{
    return fabsf(lm_plane_distance(&v->exit, v->eye.origin));
}

lm_plane lm_cull_lens_plane(const lm_view *v)
{
    return (lm_plane){v->exit.normal, v->exit.constant + LENS_OVERLAP * exit_distance(v)};
}

void lm_cull_begin(const lm_view *for_view, const lm_camera *camera, lm_culled *into)
{
    view = for_view;
    result = into;
    lm_rect box = lm_window_bounds(&view->window);
    float left = box.left * (2.0f / LM_SCREEN_WIDTH) - 1,
          right = box.right * (2.0f / LM_SCREEN_WIDTH) - 1;
    float top = 1 - box.top * (2.0f / LM_SCREEN_HEIGHT),
          bottom = 1 - box.bottom * (2.0f / LM_SCREEN_HEIGHT);
    float flat = camera->orthographic, deep = 1 - flat; /* w is flat + deep * z */
    seen = (volume){.side_count = SIDES,
                    .sides = {
                        from_view(1, 0, -left * deep, -left * flat),
                        from_view(-1, 0, right * deep, right * flat),
                        from_view(0, 0, -1, camera->frustum.clip_end),
                        from_view(0, -1, top * deep, top * flat),
                        from_view(0, 1, -bottom * deep, -bottom * flat),
                        from_view(0, 0, 1, -camera->frustum.clip_start),
                    }};
    const lm_view *eclipse = lm_eclipse_find(view);
    is_eclipsed = eclipse != NULL;
    if (eclipse) seen.sides[FAR_SIDE] = lm_eclipse_plane(eclipse);
    if (view->portal) {
        exit_flags = lm_world.slots[view->portal->partner->object].flags & LM_LIVE;
        float flush = FLUSH * view->exit_size;
        float distance = exit_distance(view);
        float thin = lm_min(THIN_GAP, camera->frustum.clip_start) * lm_length(view->eye.x);
        gap_is_thin = !camera->orthographic && distance < thin;
        lens_gap = gap_is_thin ? distance : LENS_OVERLAP * distance;
        seen.clips[seen.clip_count++] = (lm_clip_plane){view->exit, flush, OVERLAP * distance};
    }
    const lm_matrix *m = &view->to_view;
    per_metre = lm_matrix_lengths(&(lm_matrix){.x = {m->x.x, m->y.x, m->z.x},
                                               .y = {m->x.y, m->y.y, m->z.y},
                                               .z = {m->x.z, m->y.z, m->z.z}});
    lm_lights_begin(view);
}

bool lm_cull_sees(const lm_sphere *sphere)
{
    for (uint32_t i = 0; i < SIDES; i++)
        if (!(lm_plane_distance(&seen.sides[i], sphere->center) >= -sphere->radius)) return false;
    return !view->portal || lm_plane_distance(&view->exit, sphere->center) >= -sphere->radius;
}

static lm_plane in_mesh(const lm_plane *plane, const lm_matrix *placed)
{
    return (lm_plane){lm_matrix_project(placed, plane->normal),
                      lm_plane_distance(plane, placed->origin)};
}

/* Keeps in `near` the planes that go through the sphere. False if it is wholly out of sight. */
static bool narrow(const lm_sphere *sphere, const lm_plane *cut, volume *near)
{
    near->side_count = near->clip_count = 0;
    for (uint32_t i = 0; i < SIDES; i++) {
        float height = lm_plane_distance(&seen.sides[i], sphere->center);
        if (!(height >= -sphere->radius)) return false;
        if (height < sphere->radius) near->sides[near->side_count++] = seen.sides[i];
    }
    if (seen.clip_count) {
        float height = lm_plane_distance(&seen.clips[0].plane, sphere->center);
        if (height < -sphere->radius) return false;
        if (height < sphere->radius) near->clips[near->clip_count++] = seen.clips[0];
    }
    near->cuts_body = cut != NULL;
    if (cut) near->clips[near->clip_count++] = (lm_clip_plane){*cut, 0, 0};
    return true;
}

/* How far a batch's box reaches along a direction, from its centre. */
static inline float reach(const lm_batch_record *batch, lm_vec3 direction)
{
    return lm_dot(lm_abs(direction), batch->half);
}

/* Returns how many clip planes go through the batch, or -1 if none of it is seen. `cuts_body` says
 * whether the portal that a traveller is in is among them. */
static int classify(const lm_batch_record *batch, const volume *v, lm_clip_plane *clips,
                    bool *cuts_body)
{
    for (const lm_plane *side = v->sides; side < v->sides + v->side_count; side++)
        if (lm_plane_distance(side, batch->center) + reach(batch, side->normal) < 0) return -1;
    int count = 0;
    *cuts_body = false;
    for (const lm_clip_plane *clip = v->clips; clip < v->clips + v->clip_count; clip++) {
        float height = lm_plane_distance(&clip->plane, batch->center);
        float half = reach(batch, clip->plane.normal);
        if (height + half <= clip->flush) return -1;
        if (height - half > clip->flush) continue;
        clips[count++] = *clip;
        *cuts_body = v->cuts_body && clip == v->clips + v->clip_count - 1;
    }
    return count;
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
    return has_layer ? middle + reach(batch, ahead) : middle;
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

static void queue_for_lens(const lm_draw *draw, lm_clip_plane exit)
{
    exit.overlap = lens_gap;
    lm_cut_draw_for_lens(draw, &exit);
    result->oblique = !gap_is_thin;
}

static void queue_across_exit(const lm_draw *draw, const lm_clip_plane *exit, bool steady)
{
    float length = 2 * reach(&lm_scene.batches[draw->batch], exit->plane.normal);
    bool is_long = CLIPPER_ERROR * length > exit->overlap;
    uint32_t most = is_long ? CPU_TRIANGLES_IF_LONG : result->oblique ? 0 : CPU_TRIANGLES;
    uint32_t allowance = most - lm_fewest(most, result->cut_triangles), left = allowance;
    if (allowance && lm_cut_draw(draw, exit, 1, steady, &left))
        result->cut_triangles += allowance - left;
    else
        queue_for_lens(draw, *exit);
}

/* Only the CPU can cut a traveller. With no room for that it stays whole, since most of what should
 * go is hidden behind its portal. */
static void queue_traveller(const lm_draw *draw, const lm_clip_plane *clips, uint32_t clip_count)
{
    if (lm_cut_draw(draw, clips, clip_count, false, &(uint32_t){UINT32_MAX})) return;
    lm_usage_hit(LM_BUDGET_CUTS);
    if (clip_count > 1)
        queue_for_lens(draw, clips[0]);
    else
        lm_queue_draw(draw);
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

static void queue_batches(lm_index object, const lm_mesh_record *mesh, const lm_matrix *placed,
                          const lm_sphere *bounds, const volume *near, const lm_pose *pose,
                          bool coarse)
{
    lm_instance *instance = NULL;
    lm_draw *last = NULL;
    bool shares_lights = true, included = false;
    const uint8_t *in_sight = coarse ? NULL : lm_fixtures_batches(object);
    bool is_all_seen = !in_sight && near->side_count + near->clip_count == 0;
    for (uint32_t i = mesh->batches.first, end = i + mesh->batches.count; i < end; i++) {
        if (in_sight && !in_sight[i - mesh->batches.first]) continue;
        const lm_batch_record *batch = &lm_scene.batches[i];
        if (pose) batch = lm_skins_batch(pose, batch, near->clip_count > 0);
        lm_clip_plane clips[LM_MAX_CLIP_PLANES];
        bool cuts_body;
        int clip_count = classify(batch, near, clips, &cuts_body);
        if (clip_count < 0) continue;
        if (is_eclipsed && lm_eclipse_hides(batch, near->sides, near->side_count)) continue;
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
            queue_traveller(&draw, clips, (uint32_t)clip_count);
        else
            queue_across_exit(&draw, clips,
                              !((lm_world.slots[object].flags | exit_flags) & LM_LIVE));
    }
}

static void cull(lm_index object, const lm_matrix *world, const lm_sphere *bounds,
                 const lm_plane *cut, bool coarse)
{
    volume near;
    if (!narrow(bounds, cut, &near) || !lm_fixtures_may_show(object, bounds)) return;
    const lm_mesh_record *mesh = &lm_scene.meshes[lm_record_of(object)->mesh];
    lm_matrix placed = *world;
    placed.origin = bounds->center;
    lm_matrix_scale(&placed, mesh->step);
    lm_sphere posed;
    const lm_pose *pose = NULL;
    if (lm_world.slots[object].flags & LM_RIGGED) {
        pose = lm_skins_pose(object, view->time_offset, world, &placed, &posed);
        if (!narrow(bounds = &posed, cut, &near)) return;
    }
    if (coarse || pose) near.side_count = 0;
    for (uint32_t i = 0; i < near.side_count; i++) near.sides[i] = in_mesh(&near.sides[i], &placed);
    for (lm_clip_plane *clip = near.clips; clip < near.clips + near.clip_count; clip++) {
        clip->plane = in_mesh(&clip->plane, &placed);
        /* A stored vertex may have been rounded by half a step along each axis. */
        float rounding = lm_dot(lm_abs(clip->plane.normal), lm_v3(0.5f, 0.5f, 0.5f));
        clip->flush += rounding;
        clip->overlap += rounding;
    }
    queue_batches(object, mesh, &placed, bounds, &near, pose, coarse);
}

void lm_cull_mesh(lm_index object, const lm_matrix *world, const lm_sphere *bounds,
                  const lm_plane *cut)
{
    cull(object, world, bounds, cut, false);
}

void lm_cull_mesh_coarsely(lm_index object, const lm_matrix *world, const lm_sphere *bounds,
                           const lm_plane *cut)
{
    cull(object, world, bounds, cut, true);
}
