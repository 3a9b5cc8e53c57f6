/* A motion lists its bones' keys in the order in which they are posed, so one pass reads it. */
#include "skeleton.h"

#include <string.h>

/* The keys on either side of a tick, and how far along it is. */
typedef struct {
    uint32_t a, b;
    float t;
} span;

static inline span locate(const int16_t *channel, float tick)
{
    const uint16_t *ticks = (const uint16_t *)channel + 1;
    uint32_t count = (uint16_t)channel[0], whole = (uint32_t)(int32_t)tick, low = 0, high = count;
    while (high - low > 1) {
        uint32_t middle = (low + high) / 2;
        if (ticks[middle] <= whole)
            low = middle;
        else
            high = middle;
    }
    if (high == count) return (span){low, low, 0};
    return (span){low, high, (tick - ticks[low]) / (float)(ticks[high] - ticks[low])};
}

static inline float between(int32_t a, int32_t b, float t) { return (float)a + (float)(b - a) * t; }

/* Its length is not 1, which matrix_of_turn allows for. */
static inline lm_quat read_rotation(const int16_t *channel, float tick)
{
    span s = locate(channel, tick);
    const int16_t *values = channel + 1 + (uint16_t)channel[0];
    const int16_t *a = values + 4 * s.a, *b = values + 4 * s.b;
    return (lm_quat){between(a[0], b[0], s.t), between(a[1], b[1], s.t), between(a[2], b[2], s.t),
                     between(a[3], b[3], s.t)};
}

/* How far a position or a scale is from the usual one. */
static lm_vec3 read_change(const int16_t *channel, float tick)
{
    span s = locate(channel, tick);
    const int16_t *exponent = channel + 1 + (uint16_t)channel[0];
    const int16_t *a = exponent + 1 + 3 * s.a, *b = exponent + 1 + 3 * s.b;
    uint32_t bits = (uint32_t)(*exponent + 127) << 23;
    float unit;
    memcpy(&unit, &bits, sizeof unit);
    return lm_mul(
        lm_v3(between(a[0], b[0], s.t), between(a[1], b[1], s.t), between(a[2], b[2], s.t)), unit);
}

static inline float quat_dot(lm_quat a, lm_quat b)
{
    return a.w * b.w + a.x * b.x + a.y * b.y + a.z * b.z;
}

/* Takes a quaternion of any length, for one division and no root. */
static inline lm_matrix matrix_of_turn(lm_quat q)
{
    float squared = quat_dot(q, q), k = squared > 1e-6f ? 2 / squared : 0;
    float x = q.x * k, y = q.y * k, z = q.z * k;
    float xx = q.x * x, yy = q.y * y, zz = q.z * z, xy = q.x * y, yz = q.y * z, zx = q.z * x;
    float wx = q.w * x, wy = q.w * y, wz = q.w * z;
    return (lm_matrix){{1 - yy - zz, xy + wz, zx - wy},
                       {xy - wz, 1 - xx - zz, yz + wx},
                       {zx + wy, yz - wx, 1 - xx - yy},
                       {0, 0, 0}};
}

/* One layer, as far as it has been read. */
typedef struct {
    const int16_t *next;
    float tick, weight;
} reader;

/* Adds the reader's share of its next bone to `sum`. Returns whether that bone is scaled. */
static inline bool add_bone(reader *r, lm_transform *sum)
{
    const int16_t *turns = r->next, *moves = turns + lm_channel_length(turns, true);
    const int16_t *scales = moves + lm_channel_length(moves, false);
    r->next = scales + lm_channel_length(scales, false);
    lm_quat q = *turns ? read_rotation(turns, r->tick) : (lm_quat){INT16_MAX, 0, 0, 0};
    lm_quat *all = &sum->rotation;
    float k = quat_dot(*all, q) < 0 ? -r->weight : r->weight;
    *all = (lm_quat){all->w + q.w * k, all->x + q.x * k, all->y + q.y * k, all->z + q.z * k};
    if (*moves) sum->position = lm_step_by(sum->position, read_change(moves, r->tick), r->weight);
    if (*scales) sum->scale = lm_step_by(sum->scale, read_change(scales, r->tick), r->weight);
    return *scales != 0;
}

static void skip_bone(reader *r)
{
    for (int channel = 0; channel < 3; channel++)
        r->next += lm_channel_length(r->next, channel == 0);
}

static inline float tick_of(const lm_layer *layer)
{
    return lm_clamp(layer->frame * layer->motion->ticks_per_frame, 0, UINT16_MAX);
}

void lm_layer_box(const lm_layer *layer, lm_vec3 *center, lm_vec3 *half)
{
    const int16_t *centers = lm_rigs.keys + layer->motion->keys.first;
    const int16_t *halves = centers + lm_channel_length(centers, false);
    *center = *centers ? read_change(centers, tick_of(layer)) : lm_v3(0, 0, 0);
    *half = *halves ? read_change(halves, tick_of(layer)) : lm_v3(0, 0, 0);
}

void lm_skeleton_rewind(lm_skeleton *skeleton)
{
    skeleton->posed = 0;
    for (uint32_t i = 0; i < skeleton->stance.count; i++) {
        const int16_t *keys = lm_rigs.keys + skeleton->stance.layers[i].motion->keys.first;
        for (int k = 0; k < LM_BOX_CHANNELS; k++) keys += lm_channel_length(keys, false);
        skeleton->next[i] = keys;
    }
}

static void pose_bones(lm_skeleton *skeleton, uint32_t count, bool sockets_only)
{
    const lm_stance *stance = &skeleton->stance;
    reader readers[LM_MAX_LAYERS], *end = readers + stance->count;
    for (uint32_t k = 0; k < stance->count; k++)
        readers[k] =
            (reader){skeleton->next[k], tick_of(&stance->layers[k]), stance->layers[k].weight};
    lm_matrix *bones = skeleton->bones;
    const lm_bone_record *bone = lm_rigs.bones + stance->rig->bones.first + skeleton->posed;
    for (uint32_t i = skeleton->posed; i < count; i++, bone++) {
        if (sockets_only && !bone->bears_socket) {
            for (reader *r = readers; r < end; r++) skip_bone(r);
            continue;
        }
        lm_transform sum = {bone->position, {0, 0, 0, 0}, {1, 1, 1}};
        bool is_scaled = false;
        for (reader *r = readers; r < end; r++) is_scaled |= add_bone(r, &sum);
        lm_matrix local = matrix_of_turn(sum.rotation);
        if (bone->parent == LM_NONE) sum.position = lm_sub(sum.position, skeleton->center);
        local.origin = lm_mul(sum.position, skeleton->per_metre);
        if (is_scaled) lm_matrix_scale(&local, sum.scale);
        if (bone->parent == LM_NONE) {
            bones[i] = local;
            continue;
        }
        const lm_matrix above = bones[bone->parent];
        bones[i] =
            (lm_matrix){lm_matrix_vector(&above, local.x), lm_matrix_vector(&above, local.y),
                        lm_matrix_vector(&above, local.z), lm_matrix_point(&above, local.origin)};
    }
    for (uint32_t k = 0; k < stance->count; k++) skeleton->next[k] = readers[k].next;
    skeleton->posed = count;
}

void lm_skeleton_advance(lm_skeleton *skeleton, uint32_t count)
{
    pose_bones(skeleton, count, false);
}

void lm_skeleton_pose_sockets(const lm_stance *stance, lm_matrix *bones)
{
    lm_skeleton skeleton = {.stance = *stance, .bones = bones, .per_metre = 1};
    lm_skeleton_rewind(&skeleton);
    pose_bones(&skeleton, stance->rig->bones.count, true);
}

bool lm_stances_match(const lm_stance *a, const lm_stance *b)
{
    if (a->count != b->count || a->rig->bones.first != b->rig->bones.first ||
        a->rig->bones.count != b->rig->bones.count)
        return false;
    for (const lm_layer *p = a->layers, *q = b->layers; p < a->layers + a->count; p++, q++)
        if (p->motion != q->motion || p->frame != q->frame || p->weight != q->weight) return false;
    return true;
}
