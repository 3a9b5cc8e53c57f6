/* Reads and writes vertices, which are kept as the RSP wants them: big-endian, and in pairs. */
#ifndef LM_VERTEX_H
#define LM_VERTEX_H

#include <string.h>

#include "../scene/format.h"

/* Where the first vertex of a pair has each part. */
enum { LM_VERTEX_NORMAL = 6, LM_VERTEX_COLOR = 16, LM_VERTEX_TEXEL = 24 };

typedef struct {
    lm_vec3 position, normal;
    float color[4]; /* 0 to 255 */
    float texel[2]; /* in 1/32 of a texel */
} lm_vertex;

/* One vertex's bytes, out of its pair. */
typedef struct {
    _Alignas(8) uint8_t placed[8]; /* the position, then the normal */
    uint8_t color[4], texel[4];
} lm_packed_vertex;

/* A signed number of 16 bits. Told that it is aligned, the console loads it in one step. */
static inline int lm_stored_number(const uint8_t *bytes)
{
    const uint8_t *b = __builtin_assume_aligned(bytes, 2);
    return (int16_t)(b[0] << 8 | b[1]);
}

static inline lm_vec3 lm_position_at(const uint8_t *b)
{
    return lm_v3((float)lm_stored_number(b), (float)lm_stored_number(b + 2),
                 (float)lm_stored_number(b + 4));
}

static inline lm_vec3 lm_vertex_position(const lm_vertex_pair *pairs, uint32_t index)
{
    return lm_position_at(pairs[index / 2].bytes + index % 2 * 8);
}

static inline lm_packed_vertex lm_vertex_take(const lm_vertex_pair *pairs, uint32_t index)
{
    const uint8_t *pair = pairs[index / 2].bytes;
    lm_packed_vertex vertex;
    memcpy(vertex.placed, pair + index % 2 * 8, 8);
    memcpy(vertex.color, pair + index % 2 * 4 + LM_VERTEX_COLOR, 4);
    memcpy(vertex.texel, pair + index % 2 * 4 + LM_VERTEX_TEXEL, 4);
    return vertex;
}

static inline void lm_vertex_put(lm_vertex_pair *pairs, uint32_t index,
                                 const lm_packed_vertex *vertex)
{
    uint8_t *pair = pairs[index / 2].bytes;
    memcpy(pair + index % 2 * 8, vertex->placed, 8);
    memcpy(pair + index % 2 * 4 + LM_VERTEX_COLOR, vertex->color, 4);
    memcpy(pair + index % 2 * 4 + LM_VERTEX_TEXEL, vertex->texel, 4);
}

/* The vertex that lies a `share` of the way from `a` to `b`. */
void lm_vertex_blend(const lm_packed_vertex *a, const lm_packed_vertex *b, float share,
                     lm_packed_vertex *result);
lm_vec3 lm_vertex_normal(const lm_vertex_pair *pairs, uint32_t index);
/* Each is rounded to the nearest that a vertex can hold. */
void lm_vertex_place(lm_vertex_pair *pairs, uint32_t index, lm_vec3 position, lm_vec3 normal);
void lm_vertex_set_texel(lm_vertex_pair *pairs, uint32_t index, float s, float t);
lm_vertex lm_vertex_read(const lm_vertex_pair *pairs, uint32_t index);

/* Walks the triangles of a run of strips. */
typedef struct {
    const uint8_t *next, *end;
    uint32_t
        number; /* of the triangle in its strip, from 1; in even ones the winding is reversed */
    uint32_t corners[3];
} lm_strip_walk;

static inline lm_strip_walk lm_strip_start(const uint8_t *indices, uint32_t count)
{
    return (lm_strip_walk){indices, indices + count, 0, {0, 0, 0}};
}

/* Moves to the next triangle, or returns false. `corners` is in the strip's order. */
static inline bool lm_strip_next(lm_strip_walk *walk)
{
    if (walk->next == walk->end) return false;
    if (walk->number == 0 || *walk->next & LM_STRIP_RESTART) {
        walk->corners[1] = *walk->next++ & ~LM_STRIP_RESTART;
        walk->corners[2] = *walk->next++;
        walk->number = 0;
    }
    walk->corners[0] = walk->corners[1];
    walk->corners[1] = walk->corners[2];
    walk->corners[2] = *walk->next++;
    walk->number++;
    return true;
}

/* A vector square to the triangle, toward either side, and as long as twice its area. */
static inline lm_vec3 lm_strip_facing(const lm_strip_walk *walk, const lm_vertex_pair *pairs)
{
    lm_vec3 corner = lm_vertex_position(pairs, walk->corners[0]);
    return lm_cross(lm_sub(lm_vertex_position(pairs, walk->corners[1]), corner),
                    lm_sub(lm_vertex_position(pairs, walk->corners[2]), corner));
}

/* The triangle's corners, anticlockwise from its front. */
static inline void lm_strip_triangle(const lm_strip_walk *walk, uint8_t corners[3])
{
    corners[0] = (uint8_t)(walk->number % 2 ? walk->corners[0] : walk->corners[2]);
    corners[1] = (uint8_t)walk->corners[1];
    corners[2] = (uint8_t)(walk->number % 2 ? walk->corners[2] : walk->corners[0]);
}

#endif
