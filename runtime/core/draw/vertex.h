/* Reads and writes vertices, which are kept as the RSP wants them: big-endian, and in pairs. */
#ifndef LM_VERTEX_H
#define LM_VERTEX_H

#include "../format.h"

typedef struct {
    lm_vec3 position, normal;
    float color[4]; /* 0 to 255 */
    float texel[2]; /* in 1/32 of a texel */
} lm_vertex;

static inline lm_vec3 lm_vertex_position(const lm_vertex_pair *pairs, uint32_t index)
{
    const uint8_t *b = pairs[index / 2].bytes + index % 2 * 8;
    return lm_v3((int16_t)(b[0] << 8 | b[1]), (int16_t)(b[2] << 8 | b[3]),
                 (int16_t)(b[4] << 8 | b[5]));
}

lm_vec3 lm_vertex_normal(const lm_vertex_pair *pairs, uint32_t index);
void lm_vertex_set_texel(lm_vertex_pair *pairs, uint32_t index, float s, float t);
lm_vertex lm_vertex_read(const lm_vertex_pair *pairs, uint32_t index);
void lm_vertex_write(lm_vertex_pair *pairs, uint32_t index, const lm_vertex *vertex);

/* Walks the triangles of a run of strips. */
typedef struct {
    const uint8_t *next, *end;
    uint32_t
        number; /* of the triangle in its strip, from 1; in even ones the winding is reversed */
    uint8_t corners[3];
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

/* Corner 0, 1 or 2 of the triangle, anticlockwise from its front. */
static inline uint8_t lm_strip_corner(const lm_strip_walk *walk, int corner)
{
    return walk->corners[walk->number % 2 ? corner : 2 - corner];
}

#endif
