#include "pieces.h"

#include "../base/arena.h"
#include "queue.h"
#include "skins.h"
#include "usage.h"
#include "vertex.h"

#define MAX_CORNERS (3 + LM_MAX_CLIP_PLANES)
#define DRAW_VERTICES 64 /* in one draw, each used once */

typedef struct {
    lm_packed_vertex corners[MAX_CORNERS];
    uint32_t count;
} polygon;

static struct {
    lm_vertex_pair *pairs;
    uint8_t *indices; /* each at the same place as its vertex is in `pairs` */
} pool;

const char *lm_pieces_open(void)
{
    LM_ADOPT(pool);
    uint32_t count = lm_scene.portal_count ? LM_CUT_PAIRS : 0;
    return LM_TAKE(pool.pairs, count) && LM_TAKE(pool.indices, 2 * count) ? NULL : LM_OUT_OF_MEMORY;
}

bool lm_pieces_have_room(uint32_t count, uint32_t clip_count)
{
    uint32_t vertices = count * (3 + clip_count);
    uint32_t draws = 1 + vertices / (DRAW_VERTICES - MAX_CORNERS); /* each may waste a vertex */
    return (vertices + draws) / 2 <= LM_CUT_PAIRS - lm_used.cut_pairs;
}

static float height_of(const lm_packed_vertex *vertex, const lm_clip_plane *clip)
{
    return lm_plane_distance(&clip->plane, lm_position_at(vertex->placed)) + clip->overlap;
}

static void slice(const polygon *from, const lm_clip_plane *clip, polygon *to)
{
    to->count = 0;
    if (from->count < 3) return;
    const lm_packed_vertex *a = &from->corners[from->count - 1];
    float ha = height_of(a, clip);
    for (const lm_packed_vertex *b = from->corners; b < from->corners + from->count; a = b++) {
        float hb = height_of(b, clip);
        /* Always from the corner that stays, so that neighbours get the very same point. */
        if ((ha >= 0) != (hb >= 0) && to->count < MAX_CORNERS)
            lm_vertex_blend(ha >= 0 ? a : b, ha >= 0 ? b : a, lm_max(ha, hb) / fabsf(ha - hb),
                            &to->corners[to->count++]);
        if (hb >= 0 && to->count < MAX_CORNERS) to->corners[to->count++] = *b;
        ha = hb;
    }
}

/* Queues the newest `count` vertices. */
static void flush(const lm_draw *source, uint32_t count)
{
    if (count == 0) return;
    lm_vertex_pair *made = pool.pairs + lm_used.cut_pairs;
    lm_packed_vertex last = lm_vertex_take(made, count - 1);
    if (count % 2) lm_vertex_put(made, count, &last);
    lm_draw draw = *source;
    draw.batch = LM_NONE;
    draw.pairs = made;
    draw.indices = pool.indices + 2 * lm_used.cut_pairs;
    draw.pair_count = (uint16_t)((count + 1) / 2);
    draw.index_count = (uint16_t)count;
    lm_queue_draw(&draw);
    lm_used.cut_pairs += draw.pair_count;
}

void lm_pieces_draw(const lm_draw *source, const uint8_t *corners, uint32_t count,
                    const lm_clip_plane *clips, uint32_t clip_count)
{
    const lm_vertex_pair *pairs = lm_draw_vertices(source);
    uint32_t made = 0;
    for (const uint8_t *end = corners + 3 * count; corners < end; corners += 3) {
        if (made + MAX_CORNERS > DRAW_VERTICES) {
            flush(source, made);
            made = 0;
        }
        polygon stages[2], *piece = stages;
        piece->count = 3;
        for (int k = 0; k < 3; k++) piece->corners[k] = lm_vertex_take(pairs, corners[k]);
        for (uint32_t k = 0; k < clip_count; k++) {
            slice(piece, &clips[k], &stages[(k + 1) % 2]);
            piece = &stages[(k + 1) % 2];
        }
        /* As a strip, which takes corners from each side in turn. */
        piece->count = lm_fewest(piece->count, 3 + clip_count);
        for (uint32_t k = 0; piece->count >= 3 && k < piece->count; k++, made++) {
            uint32_t corner = k % 2 ? (k + 1) / 2 : k ? piece->count - k / 2 : 0;
            lm_vertex_put(pool.pairs + lm_used.cut_pairs, made, &piece->corners[corner]);
            pool.indices[2 * lm_used.cut_pairs + made] =
                (uint8_t)(made | (made && !k ? LM_STRIP_RESTART : 0));
        }
    }
    flush(source, made);
}
