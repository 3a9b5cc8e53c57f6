/* An oblique near plane would do the same on the RSP, but it spends the depth buffer's precision
 * and Tiny3D's clipper is not exact along it. Whole triangles keep their vertices and only get new
 * indices, so the cost is small. */
#include "cut.h"

#include "../memory.h"
#include "queue.h"
#include "vertex.h"

#define MAX_CORNERS (3 + LM_MAX_BLADES)
#define PIECE_VERTICES 64 /* in one draw, each used once */

typedef struct {
    lm_vertex corners[MAX_CORNERS + 1];
    uint32_t count;
} polygon;

static lm_vertex_pair *pairs;
static uint8_t *indices;
static uint32_t pairs_used, indices_used;

const char *lm_cut_open(void)
{
    bool any = lm_scene.portal_count > 0;
    bool taken =
        LM_TAKE(pairs, any ? LM_CUT_PAIRS : 0) && LM_TAKE(indices, any ? LM_CUT_INDICES : 0);
    return taken ? NULL : LM_OUT_OF_MEMORY;
}

void lm_cut_reset(void) { pairs_used = indices_used = 0; }

/* Queues a draw whose indices are the newest, and starts the next after them. */
static void flush(lm_draw *draw)
{
    if (draw->index_count) lm_queue_draw(draw);
    indices_used += draw->index_count;
    draw->indices = indices + indices_used;
    draw->index_count = 0;
}

static void append(lm_draw *draw, uint32_t index, bool restart)
{
    uint8_t flag = restart && draw->index_count ? LM_STRIP_RESTART : 0;
    indices[indices_used + draw->index_count++] = (uint8_t)index | flag;
}

static lm_vertex between(const lm_vertex *a, const lm_vertex *b, float t)
{
    lm_vertex v = *a;
    v.position = lm_lerp(a->position, b->position, t);
    v.normal = lm_lerp(a->normal, b->normal, t);
    for (int i = 0; i < 4; i++) v.color[i] += (b->color[i] - a->color[i]) * t;
    for (int i = 0; i < 2; i++) v.texel[i] += (b->texel[i] - a->texel[i]) * t;
    return v;
}

static void slice(const polygon *from, const lm_blade *blade, polygon *to)
{
    to->count = 0;
    if (from->count < 3) return;
    const lm_vertex *a = &from->corners[from->count - 1];
    float ha = lm_plane_distance(&blade->plane, a->position) + blade->overlap;
    for (const lm_vertex *b = from->corners; b < from->corners + from->count; a = b++) {
        float hb = lm_plane_distance(&blade->plane, b->position) + blade->overlap;
        /* Always from the corner that stays, so that neighbours get the very same point. */
        if ((ha >= 0) != (hb >= 0) && to->count < MAX_CORNERS)
            to->corners[to->count++] =
                ha >= 0 ? between(a, b, ha / (ha - hb)) : between(b, a, hb / (hb - ha));
        if (hb >= 0 && to->count < MAX_CORNERS) to->corners[to->count++] = *b;
        ha = hb;
    }
}

static void flush_pieces(lm_draw *draw)
{
    uint32_t count = draw->index_count;
    if (count % 2) {
        lm_vertex last = lm_vertex_read(draw->pairs, count - 1);
        lm_vertex_write(pairs + pairs_used, count, &last);
    }
    draw->pair_count = (uint16_t)((count + 1) / 2);
    flush(draw);
    pairs_used += draw->pair_count;
    draw->pairs = pairs + pairs_used;
}

/* Makes new vertices for the triangles that the blades go through. */
static bool add_pieces(const lm_draw *source, const uint8_t (*triangles)[3], uint32_t count,
                       const lm_blade *blades, uint32_t blade_count)
{
    lm_draw draw = *source;
    draw.batch = LM_NONE;
    draw.pairs = pairs + pairs_used;
    draw.indices = indices + indices_used;
    draw.index_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (draw.index_count + MAX_CORNERS > PIECE_VERTICES) flush_pieces(&draw);
        if (pairs_used + PIECE_VERTICES / 2 > LM_CUT_PAIRS ||
            indices_used + PIECE_VERTICES > LM_CUT_INDICES)
            return false;
        polygon stages[2], *piece = stages;
        for (piece->count = 0; piece->count < 3; piece->count++)
            piece->corners[piece->count] =
                lm_vertex_read(source->pairs, triangles[i][piece->count]);
        for (uint32_t k = 0; k < blade_count; k++) {
            slice(piece, &blades[k], &stages[(k + 1) % 2]);
            piece = &stages[(k + 1) % 2];
        }
        /* As a strip, which takes corners from each side in turn. */
        for (uint32_t k = 0; piece->count >= 3 && k < piece->count; k++) {
            uint32_t corner = k % 2 ? (k + 1) / 2 : (piece->count - k / 2) % piece->count;
            lm_vertex_write(pairs + pairs_used, draw.index_count, &piece->corners[corner]);
            append(&draw, draw.index_count, k == 0);
        }
    }
    flush_pieces(&draw);
    return true;
}

bool lm_cut_draw(const lm_draw *source, const lm_blade *blades, uint32_t blade_count)
{
    /* For each blade, a low bit says that a vertex is clearly in front, and a high one, behind. */
    enum { BEHIND = LM_MAX_BLADES };
    uint8_t sides[LM_CACHE_VERTICES], in_front_of_all = (uint8_t)((1 << blade_count) - 1);
    for (uint32_t i = 0; i < 2u * source->pair_count; i++) {
        lm_vec3 position = lm_vertex_position(source->pairs, i);
        sides[i] = 0;
        for (uint32_t k = 0; k < blade_count; k++) {
            float height = lm_plane_distance(&blades[k].plane, position);
            if (height > blades[k].flush) sides[i] |= 1 << k;
            if (height < -blades[k].overlap) sides[i] |= 1 << (BEHIND + k);
        }
    }

    if (indices_used + 3u * source->index_count > LM_CUT_INDICES) return false;
    uint8_t crossed[LM_CACHE_VERTICES * LM_CACHE_VERTEX_SIZE / 2][3];
    uint32_t crossed_count = 0, room = lm_cache_room(source->pair_count), continues = 0;
    lm_draw draw = *source;
    draw.batch = LM_NONE;
    draw.indices = indices + indices_used;
    draw.index_count = 0;
    for (lm_strip_walk walk = lm_strip_start(source->indices, source->index_count);
         lm_strip_next(&walk);) {
        uint8_t any = sides[walk.corners[0]] | sides[walk.corners[1]] | sides[walk.corners[2]];
        bool follows = continues == walk.number;
        continues = 0;
        if ((any & in_front_of_all) != in_front_of_all) continue;
        if (any >> BEHIND) {
            for (int k = 0; k < 3; k++) crossed[crossed_count][k] = lm_strip_corner(&walk, k);
            crossed_count++;
        } else if (follows && draw.index_count < room) {
            append(&draw, walk.corners[2], false);
            continues = walk.number + 1;
        } else {
            if (draw.index_count + 3u > room) flush(&draw);
            for (int k = 0; k < 3; k++) append(&draw, lm_strip_corner(&walk, k), k == 0);
            if (walk.number % 2) continues = walk.number + 1;
        }
    }
    flush(&draw);
    return add_pieces(source, (const uint8_t(*)[3])crossed, crossed_count, blades, blade_count);
}
