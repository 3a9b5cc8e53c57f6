#include "backfaces.h"

#include <t3d/t3d.h>

#include "../core/base/arena.h"
#include "../core/draw/vertex.h"

#define MOST_INDICES 16384 /* in a frame's sifted strips; compile/memory.py repeats it */
/* The RSP is behind if a frame has more loads than these, since a draw takes the CPU about as long
 * as a load takes the RSP. exporters/measure/frames.py repeats them. */
#define LOADS_PER_DRAW 2
#define SPARE_LOADS 16
#define UNIT 127.0f      /* the length of a normal */
#define EYE_UNIT 4096.0f /* and of the direction of the eye */
#define SLACK 0.01f      /* of a cosine, for the rounding of both */
/* The flags of an index, as t3d_indexbuffer_convert leaves them. */
#define RESTART INT16_MIN
#define LAST 0x4000

typedef struct {
    int8_t x, y, z;
} normal;

static struct {
    normal *normals;         /* of the fronts of one-sided triangles */
    uint32_t *first_normals; /* by batch */
    int16_t *indices;
    uint32_t used, capacity;
    bool is_wanted; /* in this frame */
} level;

/* In the draw's stored space, the side that is seen of a triangle at p faces `eye` - `weight` * p.
 */
static lm_vec3 eye;
static float weight;

static bool is_one_sided(uint32_t material)
{
    return lm_scene.materials.records[material].flags &
           (LM_MATERIAL_CULL_BACK | LM_MATERIAL_CULL_FRONT);
}

static lm_strip_walk walk_of(const lm_batch_record *batch)
{
    return lm_strip_start(lm_scene.indices + batch->indices.first, batch->indices.count);
}

static int8_t rounded(float x) { return (int8_t)((int)(x * UNIT + 128.5f) - 128); }

static void find_normals(const lm_batch_record *batch, normal *next)
{
    for (lm_strip_walk walk = walk_of(batch); lm_strip_next(&walk);) {
        lm_vec3 n = lm_normalize(lm_strip_facing(&walk, lm_scene.pairs + batch->pairs.first));
        if (walk.number % 2 == 0) n = lm_mul(n, -1);
        *next++ = (normal){rounded(n.x), rounded(n.y), rounded(n.z)};
    }
}

/* Room for every object's strips twice over, up to the limit. */
static uint32_t capacity(void)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < lm_scene.object_count && count < MOST_INDICES; i++) {
        if (lm_scene.objects[i].mesh == LM_NONE) continue;
        lm_range range = lm_scene.meshes[lm_scene.objects[i].mesh].batches;
        const lm_batch_record *first = lm_scene.batches + range.first;
        for (const lm_batch_record *batch = first; batch < first + range.count; batch++)
            if (is_one_sided(batch->material)) count += batch->indices.count;
    }
    return lm_fewest(2 * count, MOST_INDICES);
}

const char *lm_backfaces_open(void)
{
    LM_ADOPT(level);
    if (!LM_TAKE(level.first_normals, lm_scene.batch_count)) return LM_OUT_OF_MEMORY;
    uint32_t triangles = 0;
    for (uint32_t i = 0; i < lm_scene.batch_count; i++) {
        const lm_batch_record *batch = &lm_scene.batches[i];
        level.first_normals[i] = triangles;
        if (!is_one_sided(batch->material)) continue;
        for (lm_strip_walk walk = walk_of(batch); lm_strip_next(&walk);) triangles++;
    }
    level.capacity = capacity();
    if (!LM_TAKE(level.normals, triangles) || !LM_TAKE(level.indices, level.capacity))
        return LM_OUT_OF_MEMORY;
    for (uint32_t i = 0; i < lm_scene.batch_count; i++)
        if (is_one_sided(lm_scene.batches[i].material))
            find_normals(&lm_scene.batches[i], level.normals + level.first_normals[i]);
    return NULL;
}

void lm_backfaces_begin_frame(const lm_plan *plan)
{
    int lead = -SPARE_LOADS;
    for (const lm_command *c = plan->commands; c < plan->commands + plan->command_count; c++) {
        if (c->type != LM_COMMAND_MESHES) continue;
        for (const lm_draw *draw = c->meshes.first; draw; draw = draw->next)
            lead += draw->load_count - LOADS_PER_DRAW;
    }
    level.is_wanted = lead > 0;
    level.used = 0;
}

/* The eye is found times the matrix's determinant, so a mirror turns it round as it does the
 * winding, and a flattened mesh needs no division. */
bool lm_backfaces_begin_draw(const lm_lens *lens, const lm_draw *draw)
{
    if (!level.is_wanted || draw->instance->pose || draw->batch >= LM_KEPT ||
        !is_one_sided(draw->material) || !is_one_sided(lm_scene.batches[draw->batch].material))
        return false;
    const lm_matrix *m = &draw->instance->to_view;
    lm_matrix cofactors = {
        .x = lm_cross(m->y, m->z), .y = lm_cross(m->z, m->x), .z = lm_cross(m->x, m->y)};
    eye = lm_matrix_project(&cofactors, lens->orthographic ? lm_v3(0, 0, 1) : m->origin);
    weight = lens->orthographic ? 0 : -lm_dot(m->x, cofactors.x);
    float size = fabsf(eye.x) + fabsf(eye.y) + fabsf(eye.z) + fabsf(weight);
    if (!(size > LM_TINY)) return false;
    float k = (lm_draw_culls(draw, false) ? 1 : -1) / size;
    eye = lm_mul(eye, k);
    weight *= k;
    return true;
}

/* Writes strips of the triangles whose normals have at least the dot product `least` with the
 * direction, and returns their end. No triangle takes more than three indices. */
static int16_t *keep_facing(const lm_strips *all, const normal *n, const int direction[3],
                            int least, int16_t *out)
{
    const int x = direction[0], y = direction[1], z = direction[2];
    bool is_turned = false, follows = false; /* every second triangle of a strip is turned */
    for (const int16_t *at = all->indices + 2, *end = all->indices + all->count; at < end;
         at++, n++, is_turned = !is_turned) {
        if (*at & RESTART) {
            at += 2;
            is_turned = follows = false;
        }
        if (n->x * x + n->y * y + n->z * z < least) {
            follows = false;
        } else if (follows) {
            *out++ = *at;
        } else {
            *out++ = at[-2 + is_turned] | RESTART;
            *out++ = at[-1 - is_turned] & ~RESTART;
            *out++ = *at;
            follows = !is_turned;
        }
    }
    return out;
}

/* A triangle goes only if it would face away wherever it were in the batch's box. */
void lm_backfaces_sift(uint32_t number, lm_strips *strips)
{
    if (level.used + 3 * strips->count > level.capacity) return;
    const lm_batch_record *batch = &lm_scene.batches[number];
    lm_vec3 toward = lm_step_by(eye, batch->center, -weight);
    float distance = lm_length(toward), radius = fabsf(weight) * lm_length(batch->half);
    if (!(distance > 2 * radius + 1e-9f)) return; /* or few would go */
    float k = EYE_UNIT / distance;
    int direction[3] = {(int)(toward.x * k), (int)(toward.y * k), (int)(toward.z * k)};
    int least = (int)(-UNIT * (radius * k + SLACK * EYE_UNIT));
    int16_t *first = level.indices + level.used;
    int16_t *end =
        keep_facing(strips, level.normals + level.first_normals[number], direction, least, first);
    if (end >= first + strips->count) return;
    *strips = (lm_strips){first, end - first};
    if (end == first) return;
    *first &= ~RESTART;
    end[-1] |= LAST;
    data_cache_hit_writeback(first, strips->count * sizeof *first);
    level.used += lm_padded_indices(strips->count);
}
