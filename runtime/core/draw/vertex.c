#include "vertex.h"

/* Where the first vertex of a pair has each part. */
enum { NORMAL = 6, COLOR = 16, TEXEL = 24 };

static int16_t get(const uint8_t *bytes) { return (int16_t)(bytes[0] << 8 | bytes[1]); }

static void put(uint8_t *bytes, int32_t value)
{
    bytes[0] = (uint8_t)((uint32_t)value >> 8);
    bytes[1] = (uint8_t)value;
}

static int32_t nearest(float x, int32_t low, int32_t high)
{
    return (int32_t)(lm_clamp(x, (float)low, (float)high) - (float)low + 0.5f) + low;
}

lm_vec3 lm_vertex_normal(const lm_vertex_pair *pairs, uint32_t index)
{
    const uint8_t *wide = pairs[index / 2].bytes + index % 2 * 8;
    uint32_t n = (uint16_t)get(wide + NORMAL); /* 5, 6 and 5 signed bits */
    return lm_mul(lm_v3((int16_t)(n & 0xF800), (int16_t)(n << 5 & 0xFC00), (int16_t)(n << 11)),
                  1.0f / 32768);
}

void lm_vertex_set_texel(lm_vertex_pair *pairs, uint32_t index, float s, float t)
{
    uint8_t *narrow = pairs[index / 2].bytes + index % 2 * 4;
    put(narrow + TEXEL, nearest(s, INT16_MIN, INT16_MAX));
    put(narrow + TEXEL + 2, nearest(t, INT16_MIN, INT16_MAX));
}

lm_vertex lm_vertex_read(const lm_vertex_pair *pairs, uint32_t index)
{
    const uint8_t *narrow = pairs[index / 2].bytes + index % 2 * 4;
    return (lm_vertex){
        lm_vertex_position(pairs, index),
        lm_vertex_normal(pairs, index),
        {narrow[COLOR], narrow[COLOR + 1], narrow[COLOR + 2], narrow[COLOR + 3]},
        {get(narrow + TEXEL), get(narrow + TEXEL + 2)},
    };
}

void lm_vertex_write(lm_vertex_pair *pairs, uint32_t index, const lm_vertex *vertex)
{
    uint8_t *wide = pairs[index / 2].bytes + index % 2 * 8;
    uint8_t *narrow = pairs[index / 2].bytes + index % 2 * 4;
    const lm_vec3 *p = &vertex->position, *n = &vertex->normal;
    put(wide, nearest(p->x, INT16_MIN, INT16_MAX));
    put(wide + 2, nearest(p->y, INT16_MIN, INT16_MAX));
    put(wide + 4, nearest(p->z, INT16_MIN, INT16_MAX));
    put(wide + NORMAL, (nearest(n->x * 16, -16, 15) & 31) << 11 |
                           (nearest(n->y * 32, -32, 31) & 63) << 5 |
                           (nearest(n->z * 16, -16, 15) & 31));
    for (int i = 0; i < 4; i++) narrow[COLOR + i] = (uint8_t)nearest(vertex->color[i], 0, 255);
    lm_vertex_set_texel(pairs, index, vertex->texel[0], vertex->texel[1]);
}
