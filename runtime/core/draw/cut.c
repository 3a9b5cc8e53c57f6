/* Whole triangles keep their vertices and only get new indices. Where neither the mesh nor the exit
 * moves, those are kept from frame to frame. If the kept ones run out of room they are made afresh,
 * which costs time and changes no picture. */
#include "cut.h"

#include <string.h>

#include "../base/arena.h"
#include "queue.h"
#include "skins.h"
#include "usage.h"
#include "vertex.h"

#define MAX_RUNS 4 /* since no triangle takes more than three indices */
#define MAX_CACHED 256
#define FLAT 0.9f /* the squared cosine above which a triangle lies along a plane */

/* A batch's triangles, by what the clip planes do to them. In `indices` are runs of strips, of
 * those that stay whole, and then the corners of those that are crossed. */
typedef struct {
    uint8_t *indices;
    uint16_t runs[MAX_RUNS], crossed_count;
} partition;

/* A partition that is kept from frame to frame. Its plane's overlap is the least that it suits. */
typedef struct {
    lm_clip_plane clip;
    partition triangles;
    uint16_t next;
} cached_cut;

static struct {
    uint8_t *passing, *kept; /* indices for this frame alone, and for the cached cuts */
    cached_cut *cuts;        /* number 0 stands for none */
    uint16_t *first_cuts;    /* by batch */
    uint32_t kept_used, cut_count, generation;
    bool overflowed;
} cache;

const char *lm_cut_open(void)
{
    LM_ADOPT(cache);
    uint32_t any = lm_scene.portal_count > 0;
    cache.overflowed = any;
    bool taken = LM_TAKE(cache.passing, any * LM_CUT_INDICES) &&
                 LM_TAKE(cache.kept, any * LM_KEPT_INDICES) &&
                 LM_TAKE(cache.cuts, any * MAX_CACHED) &&
                 LM_TAKE(cache.first_cuts, any * lm_scene.batch_count);
    return taken ? lm_pieces_open() : LM_OUT_OF_MEMORY;
}

void lm_cut_reset(lm_plan *plan)
{
    if (cache.overflowed) {
        memset(cache.first_cuts, 0, lm_scene.batch_count * sizeof *cache.first_cuts);
        cache.kept_used = cache.cut_count = 0;
        cache.generation++;
    }
    cache.overflowed = false;
    plan->kept_indices = cache.kept;
    plan->kept_generation = cache.generation;
}

/* For each clip plane, a low bit says that a vertex is clearly in front, and a high one, behind.
 * Returns how far behind a clip plane is the furthest vertex that does not count as such. */
static float find_sides(const lm_draw *draw, const lm_clip_plane *clips, uint32_t clip_count,
                        uint8_t *sides)
{
    float lowest = 0;
    memset(sides, 0, 2u * draw->pair_count);
    for (uint32_t k = 0; k < clip_count; k++) {
        const lm_clip_plane clip = clips[k];
        const lm_vertex_pair *pairs = lm_draw_vertices(draw);
        for (uint32_t i = 0, count = 2u * draw->pair_count; i < count; i++) {
            float height = lm_plane_distance(&clip.plane, lm_vertex_position(pairs, i));
            if (height > clip.flush)
                sides[i] |= 1 << k;
            else if (height < -clip.overlap)
                sides[i] |= 1 << (LM_MAX_CLIP_PLANES + k);
            else
                lowest = lm_min(lowest, height);
        }
    }
    return -lowest;
}

/* The most indices that splitting a draw can take. */
static uint32_t most_indices(const lm_draw *draw) { return 3u * draw->index_count + 4 * MAX_RUNS; }

static partition split(const lm_draw *draw, const uint8_t *sides, uint32_t clip_count,
                       uint8_t *pool, uint32_t *used)
{
    uint8_t crossed[LM_CACHE_VERTICES * LM_CACHE_VERTEX_SIZE / 2][3];
    uint32_t in_front_of_all = (1u << clip_count) - 1, room = lm_cache_room(draw->pair_count);
    uint32_t run = 0, length = 0, continues = 0, crossed_count = 0;
    uint8_t *out = pool + *used;
    partition result = {.indices = out};
    for (lm_strip_walk walk = lm_strip_start(draw->indices, draw->index_count);
         lm_strip_next(&walk);) {
        uint32_t any = sides[walk.corners[0]] | sides[walk.corners[1]] | sides[walk.corners[2]];
        bool follows = continues == walk.number;
        continues = 0;
        if ((any & in_front_of_all) != in_front_of_all) continue;
        if (any >> LM_MAX_CLIP_PLANES) {
            lm_strip_triangle(&walk, crossed[crossed_count++]);
        } else if (follows && length < room) {
            out[length++] = (uint8_t)walk.corners[2];
            continues = walk.number + 1;
        } else {
            if (length + 3 > room) {
                result.runs[run++] = (uint16_t)length;
                out += lm_padded_indices(length);
                length = 0;
            }
            lm_strip_triangle(&walk, out + length);
            if (length) out[length] |= LM_STRIP_RESTART;
            length += 3;
            if (walk.number % 2) continues = walk.number + 1;
        }
    }
    result.runs[run] = (uint16_t)length;
    result.crossed_count = (uint16_t)crossed_count;
    out += lm_padded_indices(length);
    memcpy(out, crossed, 3 * crossed_count);
    *used = (uint32_t)(out - pool) + lm_padded_indices(3 * crossed_count);
    return result;
}

/* NULL if there is no room to keep it. */
static const partition *split_once(const lm_draw *draw, const lm_clip_plane *clip)
{
    uint16_t *first = &cache.first_cuts[draw->batch];
    for (uint32_t i = *first; i; i = cache.cuts[i].next) {
        const lm_clip_plane *known = &cache.cuts[i].clip;
        lm_vec3 a = known->plane.normal, b = clip->plane.normal;
        if (known->plane.constant == clip->plane.constant && a.x == b.x && a.y == b.y &&
            a.z == b.z && known->flush == clip->flush && known->overlap <= clip->overlap)
            return &cache.cuts[i].triangles;
    }
    if (cache.cut_count + 1 == MAX_CACHED ||
        cache.kept_used + most_indices(draw) > LM_KEPT_INDICES) {
        cache.overflowed = true;
        return NULL;
    }
    uint8_t sides[LM_CACHE_VERTICES];
    cached_cut *made = &cache.cuts[++cache.cut_count];
    made->clip = *clip;
    made->clip.overlap = find_sides(draw, clip, 1, sides);
    made->triangles = split(draw, sides, 1, cache.kept, &cache.kept_used);
    made->next = *first;
    *first = (uint16_t)cache.cut_count;
    return &made->triangles;
}

/* Queues the triangles that stay whole, and returns the corners of the others. */
static const uint8_t *queue_whole(const lm_draw *source, const partition *triangles, uint32_t batch)
{
    lm_draw draw = *source;
    draw.batch = batch;
    draw.indices = triangles->indices;
    for (uint32_t i = 0; i < MAX_RUNS && triangles->runs[i]; i++) {
        draw.index_count = triangles->runs[i];
        lm_queue_draw(&draw);
        draw.indices += lm_padded_indices(draw.index_count);
    }
    return draw.indices;
}

static bool can_split_afresh(const lm_draw *draw)
{
    return lm_used.cut_indices + most_indices(draw) <= LM_CUT_INDICES;
}

bool lm_cut_draw(const lm_draw *draw, const lm_clip_plane *clips, uint32_t clip_count, bool steady,
                 uint32_t *allowance)
{
    const partition *kept = steady && clip_count == 1 ? split_once(draw, clips) : NULL;
    partition fresh;
    uint32_t used = lm_used.cut_indices;
    if (!kept) {
        if (!can_split_afresh(draw)) return false;
        uint8_t sides[LM_CACHE_VERTICES];
        find_sides(draw, clips, clip_count, sides);
        fresh = split(draw, sides, clip_count, cache.passing, &used);
    }
    const partition *triangles = kept ? kept : &fresh;
    uint32_t crossed = triangles->crossed_count;
    if (crossed > *allowance || !lm_pieces_have_room(crossed, clip_count)) return false;
    *allowance -= crossed;
    lm_used.cut_indices = used;
    const uint8_t *corners = queue_whole(draw, triangles, kept ? LM_KEPT : LM_NONE);
    if (crossed) lm_pieces_draw(draw, corners, crossed, clips, clip_count);
    return true;
}

/* Whether some triangle lies along the plane, within its overlap and with no corner in front. */
static bool has_flat_triangle(const lm_draw *draw, const lm_plane *plane, const uint8_t *sides)
{
    for (lm_strip_walk walk = lm_strip_start(draw->indices, draw->index_count);
         lm_strip_next(&walk);) {
        const uint32_t *at = walk.corners;
        uint32_t a = sides[at[0]], b = sides[at[1]], c = sides[at[2]];
        if ((a | b | c) & 1 || a & b & c) continue;
        lm_vec3 facing = lm_strip_facing(&walk, lm_draw_vertices(draw));
        float cosine = lm_dot(lm_normalize(facing), lm_normalize(plane->normal));
        if (cosine * cosine > FLAT) return true;
    }
    return false;
}

void lm_cut_draw_for_lens(const lm_draw *draw, const lm_clip_plane *clip)
{
    uint8_t sides[LM_CACHE_VERTICES];
    find_sides(draw, clip, 1, sides);
    if (!has_flat_triangle(draw, &clip->plane, sides)) {
        lm_queue_draw(draw);
    } else if (can_split_afresh(draw)) {
        for (uint32_t i = 0; i < 2u * draw->pair_count; i++) sides[i] &= 1; /* so none is crossed */
        partition triangles = split(draw, sides, 1, cache.passing, &lm_used.cut_indices);
        queue_whole(draw, &triangles, LM_NONE);
    } else {
        lm_usage_hit(LM_BUDGET_CUTS);
        lm_queue_draw(draw);
    }
}
