/* Tiny3D can do this on the RSP, but only to normals in view space, and ours stay in the mesh's. */
#include "sphere_map.h"

#include <string.h>

#include "../base/arena.h"
#include "vertex.h"

#define COPIES 2 /* times that every reflecting mesh can be drawn in a frame */
#define MAX_PAIRS 4096
#define SLIDE 0.65f /* of the reflection across the screen, so that flat faces have one too */

static struct {
    lm_vertex_pair *pairs;
    uint32_t capacity, used;
} pool;

static bool reflects(uint32_t material)
{
    return lm_scene.materials.records[material].flags & LM_MATERIAL_SPHERE_MAP;
}

const char *lm_sphere_map_open(void)
{
    LM_ADOPT(pool);
    for (uint32_t i = 0; i < lm_scene.object_count; i++) {
        uint32_t mesh = lm_scene.objects[i].mesh;
        lm_range range = mesh == LM_NONE ? (lm_range){0, 0} : lm_scene.meshes[mesh].batches;
        for (uint32_t k = range.first; k < range.first + range.count && pool.capacity < MAX_PAIRS;
             k++)
            if (reflects(lm_scene.batches[k].material))
                pool.capacity += COPIES * lm_scene.batches[k].pairs.count;
    }
    return LM_TAKE(pool.pairs, pool.capacity) ? NULL : LM_OUT_OF_MEMORY;
}

uint32_t lm_sphere_map_capacity(void) { return pool.capacity; }
void lm_sphere_map_reset(void) { pool.used = 0; }

/* From -1 to 1 across the map, to what a vertex stores. */
static float stored(float place) { return (lm_clamp(place, -1, 1) + 1) * LM_SPHERE_MAP_SPAN * 16; }

void lm_sphere_map_apply(lm_draw *draw)
{
    if (draw->pair_count > pool.capacity - pool.used) return;
    lm_vertex_pair *made =
        memcpy(pool.pairs + pool.used, draw->pairs, draw->pair_count * sizeof *pool.pairs);
    pool.used += draw->pair_count;
    draw->pairs = made;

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
