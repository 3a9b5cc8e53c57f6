#include "vertex.h"

enum { NORMAL = LM_VERTEX_NORMAL, COLOR = LM_VERTEX_COLOR, TEXEL = LM_VERTEX_TEXEL };
enum { SIGNS = 0x8410 }; /* of a normal */

static int16_t get(const uint8_t *bytes) { return (int16_t)lm_stored_number(bytes); }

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

void lm_vertex_place(lm_vertex_pair *pairs, uint32_t index, lm_vec3 position, lm_vec3 normal)
{
    uint8_t *wide = pairs[index / 2].bytes + index % 2 * 8;
    put(wide, nearest(position.x, INT16_MIN, INT16_MAX));
    put(wide + 2, nearest(position.y, INT16_MIN, INT16_MAX));
    put(wide + 4, nearest(position.z, INT16_MIN, INT16_MAX));
    put(wide + NORMAL, (nearest(16 * normal.x, -16, 15) & 31) << 11 |
                           (nearest(32 * normal.y, -32, 31) & 63) << 5 |
                           (nearest(16 * normal.z, -16, 15) & 31));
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

/* `share` is out of 32,768. */
static int32_t mix(int32_t a, int32_t b, int32_t share)
{
    return a + (((b - a) * share + 16384) >> 15);
}

void lm_vertex_blend(const lm_packed_vertex *a, const lm_packed_vertex *b, float share,
                     lm_packed_vertex *result)
{
    int32_t k = (int32_t)(lm_clamp(share, 0, 1) * 32768);
    for (int i = 0; i < 6; i += 2)
        put(result->placed + i, mix(get(a->placed + i), get(b->placed + i), k));
    for (int i = 0; i < 4; i += 2)
        put(result->texel + i, mix(get(a->texel + i), get(b->texel + i), k));
    for (int i = 0; i < 4; i++) result->color[i] = (uint8_t)mix(a->color[i], b->color[i], k);
    /* With the sign bits flipped, the normal's three fields mix as plain numbers. */
    int32_t from = (uint16_t)get(a->placed + NORMAL) ^ SIGNS;
    int32_t to = (uint16_t)get(b->placed + NORMAL) ^ SIGNS;
    int32_t x = mix(from >> 11, to >> 11, k), y = mix(from >> 5 & 63, to >> 5 & 63, k);
    put(result->placed + NORMAL, (x << 11 | y << 5 | mix(from & 31, to & 31, k)) ^ SIGNS);
}
