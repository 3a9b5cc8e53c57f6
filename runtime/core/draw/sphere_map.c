/* Tiny3D can do this on the RSP, but only to normals in view space, and ours stay in the mesh's. */
#include "sphere_map.h"

#include <string.h>

#include "../base/arena.h"
#include "materials.h"
#include "skins.h"
#include "usage.h"
#include "vertex.h"

#define COPIES 2            /* times that every reflecting mesh can be drawn in a frame */
#define MAX_SPARE_PAIRS 512 /* for the copies that a game spawns */
#define MAX_PAIRS 4096
#define SLIDE 0.65f /* of the reflection across the screen, so that flat faces have one too */

static struct {
    lm_vertex_pair *pairs;
    uint32_t capacity;
} pool;

static uint32_t reflecting_pairs(const lm_mesh_record *mesh)
{
    const lm_batch_record *batches = lm_scene.batches + mesh->batches.first;
    uint32_t count = 0;
    for (uint32_t i = 0; i < mesh->batches.count && count < MAX_PAIRS; i++)
        if (lm_scene.materials.records[batches[i].material].flags & LM_REMAPPED)
            count += batches[i].pairs.count;
    return count;
}

const char *lm_sphere_map_open(void)
{
    LM_ADOPT(pool);
    uint32_t all = 0, most = 0;
    for (uint32_t i = 0; i < lm_scene.object_count; i++) {
        uint32_t mesh = lm_scene.objects[i].mesh;
        uint32_t pairs = mesh == LM_NONE ? 0 : reflecting_pairs(&lm_scene.meshes[mesh]);
        all += pairs;
        most = lm_most(most, pairs);
    }
    uint32_t spare = lm_fewest(most * lm_scene.settings->spare_objects, MAX_SPARE_PAIRS);
    pool.capacity = lm_fewest(COPIES * all + spare, MAX_PAIRS);
    return LM_TAKE(pool.pairs, pool.capacity) ? NULL : LM_OUT_OF_MEMORY;
}

uint32_t lm_sphere_map_capacity(void) { return pool.capacity; }

/* From -1 to 1 across the map, to what a vertex stores. */
static float stored(float place) { return (lm_clamp(place, -1, 1) + 1) * LM_SPHERE_MAP_SPAN * 16; }

void lm_sphere_map_apply(lm_draw *draw)
{
    if (draw->pair_count > pool.capacity - lm_used.reflecting_pairs) {
        lm_usage_hit(LM_BUDGET_REFLECTIONS);
        return;
    }
    lm_vertex_pair *made = memcpy(pool.pairs + lm_used.reflecting_pairs, lm_draw_vertices(draw),
                                  draw->pair_count * sizeof *pool.pairs);
    lm_used.reflecting_pairs += draw->pair_count;
    draw->pairs = made;
    if (lm_scene.materials.records[draw->material].flags & LM_MATERIAL_WARPED) {
        lm_materials_warp(draw->material, made, draw->pair_count);
        return;
    }

    const lm_matrix *m = &draw->instance->to_view;
    lm_vec3 right = lm_normalize(lm_v3(m->x.x, m->y.x, m->z.x));
    lm_vec3 up = lm_normalize(lm_v3(m->x.y, m->y.y, m->z.y));
    lm_vec3 ahead = lm_normalize(lm_v3(m->x.z, m->y.z, m->z.z));
    for (uint32_t i = 0; i < 2u * draw->pair_count; i++) {
        lm_vec3 normal = lm_vertex_normal(made, i);
        lm_vec3 seen = lm_matrix_point(m, lm_vertex_position(made, i));
        float depth = lm_max(lm_max(seen.z, LM_TINY), lm_max(fabsf(seen.x), fabsf(seen.y)));
        float slide = -SLIDE * lm_dot(ahead, normal) / depth;
        lm_vertex_set_texel(made, i, stored(lm_dot(right, normal) + slide * seen.x),
                            stored(-lm_dot(up, normal) - slide * seen.y));
    }
}
