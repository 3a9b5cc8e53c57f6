#include "seams.h"

#include "../base/arena.h"
#include "../scene/changes.h"
#include "../world/world.h"
#include "vertex.h"

#define LEVEL 0.7f /* the cosine of the steepest floor */

typedef struct {
    float level_excess; /* its level area, less its steep area */
    bool may_hide;
    bool is_steep; /* somewhere on the mesh in hand */
} material_use;

static material_use *uses;

/* Returns whether any of the batch is level. `up` and `area_scale` are those of its stored space.
 */
static bool measure_batch(const lm_batch_record *batch, lm_vec3 up, float area_scale)
{
    const lm_vertex_pair *pairs = lm_scene.pairs + batch->pairs.first;
    material_use *use = &uses[batch->material];
    bool any_level = false;
    for (lm_strip_walk walk =
             lm_strip_start(lm_scene.indices + batch->indices.first, batch->indices.count);
         lm_strip_next(&walk);) {
        lm_vec3 facing = lm_strip_facing(&walk, pairs);
        float area = lm_length(facing);
        bool level = fabsf(lm_dot(facing, up)) > LEVEL * area;
        use->level_excess += (level ? area : -area) * area_scale;
        use->is_steep |= !level && area > 0;
        any_level |= level;
    }
    return any_level;
}

static void measure_mesh(const lm_mesh_record *mesh, lm_matrix placed)
{
    lm_matrix_scale(&placed, mesh->step);
    lm_vec3 up = lm_normalize(lm_matrix_project(&placed, lm_v3(0, 0, 1)));
    const lm_batch_record *first = lm_scene.batches + mesh->batches.first,
                          *end = first + mesh->batches.count;
    bool any_level = false;
    for (const lm_batch_record *batch = first; batch < end; batch++)
        any_level |= measure_batch(batch, up, lm_dot(placed.x, placed.x));
    for (const lm_batch_record *batch = first; batch < end; batch++) {
        material_use *use = &uses[batch->material];
        use->may_hide |= use->is_steep && any_level;
        use->is_steep = false;
    }
}

/* The pages of a flip-book are on no batch, but stand in for a material that is. */
static void pass_to_variants(void)
{
    for (const lm_change_record *c = lm_changes.records; c < lm_changes.records + lm_changes.count;
         c++)
        for (uint32_t i = 0; c->subject == LM_CHANGE_MATERIAL && i < c->variants.count; i++)
            uses[c->variants.first + i] = uses[c->number];
}

const char *lm_seams_open(void)
{
    LM_ADOPT(uses);
    if (!LM_TAKE(uses, lm_scene.materials.count)) return LM_OUT_OF_MEMORY;
    uint32_t next = 0; /* meshes are numbered in the order of their first use */
    for (uint32_t i = 0; i < lm_scene.object_count; i++) {
        uint32_t mesh = lm_scene.objects[i].mesh;
        if (mesh == LM_NONE || mesh < next) continue;
        measure_mesh(&lm_scene.meshes[mesh], lm_world.matrices[i]);
        next = mesh + 1;
    }
    pass_to_variants();
    return NULL;
}

bool lm_seams_is_floor(uint32_t material) { return uses[material].level_excess > 0; }
bool lm_seams_may_hide(uint32_t material) { return uses[material].may_hide; }
