/* Scalars, vectors and quaternions.
 *
 * The console traps on NaN, overflow and division by zero, so whatever divides says what it does
 * with nothing. */
#ifndef LM_VECTOR_H
#define LM_VECTOR_H

#include <math.h>

#include "../../liminal.h"

#define LM_NO_TURN ((lm_quat){1, 0, 0, 0})
#define LM_PI 3.14159265f
#define LM_TINY 1e-24f /* a squared length below this has no direction */

static inline float lm_min(float a, float b) { return a < b ? a : b; }
static inline float lm_max(float a, float b) { return a > b ? a : b; }
static inline uint32_t lm_fewest(uint32_t a, uint32_t b) { return a < b ? a : b; }
static inline uint32_t lm_most(uint32_t a, uint32_t b) { return a > b ? a : b; }
/* NaN gives `low`. */
static inline float lm_clamp(float x, float low, float high)
{
    return lm_min(lm_max(x, low), high);
}

static inline lm_vec3 lm_v3(float x, float y, float z) { return (lm_vec3){x, y, z}; }
static inline lm_vec3 lm_add(lm_vec3 a, lm_vec3 b)
{
    return lm_v3(a.x + b.x, a.y + b.y, a.z + b.z);
}
static inline lm_vec3 lm_sub(lm_vec3 a, lm_vec3 b)
{
    return lm_v3(a.x - b.x, a.y - b.y, a.z - b.z);
}
static inline lm_vec3 lm_mul(lm_vec3 a, float k) { return lm_v3(a.x * k, a.y * k, a.z * k); }
static inline lm_vec3 lm_abs(lm_vec3 a) { return lm_v3(fabsf(a.x), fabsf(a.y), fabsf(a.z)); }
static inline float lm_dot(lm_vec3 a, lm_vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
static inline float lm_length(lm_vec3 a) { return sqrtf(lm_dot(a, a)); }

/* An order of points, for settling ties by where things are. */
static inline bool lm_precedes(lm_vec3 a, lm_vec3 b)
{
    return a.x != b.x ? a.x < b.x : a.y != b.y ? a.y < b.y : a.z < b.z;
}

/* a + b * k */
static inline lm_vec3 lm_step_by(lm_vec3 a, lm_vec3 b, float k) { return lm_add(a, lm_mul(b, k)); }
static inline lm_vec3 lm_lerp(lm_vec3 a, lm_vec3 b, float t)
{
    return lm_step_by(a, lm_sub(b, a), t);
}

static inline lm_vec3 lm_cross(lm_vec3 a, lm_vec3 b)
{
    return lm_v3(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

/* Zero stays zero. */
static inline lm_vec3 lm_normalize(lm_vec3 a)
{
    float squared = lm_dot(a, a);
    return squared > LM_TINY ? lm_mul(a, 1.0f / sqrtf(squared)) : lm_v3(0, 0, 0);
}

static inline float lm_plane_distance(const lm_plane *plane, lm_vec3 point)
{
    return lm_dot(plane->normal, point) + plane->constant;
}

/* `b` first, then `a`. */
static inline lm_quat lm_quat_mul(lm_quat a, lm_quat b)
{
    return (lm_quat){a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z,
                     a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y,
                     a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
                     a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w};
}

/* `axis` must have unit length. */
static inline lm_quat lm_quat_about(lm_vec3 axis, float angle)
{
    lm_vec3 v = lm_mul(axis, sinf(angle / 2));
    return (lm_quat){cosf(angle / 2), v.x, v.y, v.z};
}

static inline lm_quat lm_quat_invert(lm_quat q) { return (lm_quat){q.w, -q.x, -q.y, -q.z}; }

/* Zero gives no rotation. */
static inline lm_quat lm_quat_normalize(lm_quat q)
{
    float squared = q.w * q.w + q.x * q.x + q.y * q.y + q.z * q.z;
    if (!(squared > LM_TINY)) return (lm_quat){1, 0, 0, 0};
    float k = 1.0f / sqrtf(squared);
    return (lm_quat){q.w * k, q.x * k, q.y * k, q.z * k};
}

#endif
