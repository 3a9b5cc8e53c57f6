#include "matrix.h"

LM_HOT_PLAN lm_matrix lm_matrix_mul(const lm_matrix *a, const lm_matrix *b)
{
    return (lm_matrix){lm_matrix_vector(a, b->x), lm_matrix_vector(a, b->y),
                       lm_matrix_vector(a, b->z), lm_matrix_point(a, b->origin)};
}

LM_HOT lm_matrix lm_matrix_invert(const lm_matrix *m)
{
    lm_vec3 a = lm_cross(m->y, m->z), b = lm_cross(m->z, m->x), c = lm_cross(m->x, m->y);
    float determinant = lm_dot(m->x, a);
    float k = fabsf(determinant) > LM_TINY ? 1.0f / determinant : 0.0f;
    lm_matrix inverse = {{a.x * k, b.x * k, c.x * k},
                         {a.y * k, b.y * k, c.y * k},
                         {a.z * k, b.z * k, c.z * k},
                         {0, 0, 0}};
    inverse.origin = lm_mul(lm_matrix_vector(&inverse, m->origin), -1.0f);
    return inverse;
}

/* Gershgorin's bound on the largest eigenvalue of the transpose of m times m. */
float lm_matrix_stretch(const lm_matrix *m)
{
    float xy = fabsf(lm_dot(m->x, m->y)), yz = fabsf(lm_dot(m->y, m->z));
    float zx = fabsf(lm_dot(m->z, m->x));
    return sqrtf(lm_max(lm_dot(m->x, m->x) + xy + zx,
                        lm_max(lm_dot(m->y, m->y) + xy + yz, lm_dot(m->z, m->z) + yz + zx)));
}

lm_matrix lm_matrix_compose(const lm_transform *transform)
{
    lm_matrix m = lm_matrix_from_quat(transform->rotation);
    m.origin = transform->position;
    lm_matrix_scale(&m, transform->scale);
    return m;
}

lm_transform lm_matrix_decompose(const lm_matrix *m)
{
    lm_matrix rotation = lm_matrix_rotation(m);
    return (lm_transform){m->origin, lm_quat_from_rotation(&rotation), lm_matrix_signed_lengths(m)};
}

lm_vec3 lm_matrix_signed_lengths(const lm_matrix *m)
{
    lm_vec3 lengths = lm_matrix_lengths(m);
    return lm_matrix_determinant(m) < 0 ? lm_mul(lengths, -1.0f) : lengths;
}

static lm_vec3 any_perpendicular(lm_vec3 v)
{
    return lm_normalize(lm_cross(v, fabsf(v.z) < 0.9f ? lm_v3(0, 0, 1) : lm_v3(1, 0, 0)));
}

lm_matrix lm_matrix_rotation(const lm_matrix *m)
{
    lm_vec3 y = lm_normalize(m->y);
    if (lm_dot(y, y) == 0) y = lm_normalize(lm_cross(m->z, m->x));
    if (lm_dot(y, y) == 0) y = lm_v3(0, 1, 0);
    lm_vec3 x = lm_normalize(lm_step_by(m->x, y, -lm_dot(m->x, y)));
    lm_vec3 z = lm_normalize(lm_step_by(m->z, y, -lm_dot(m->z, y)));

    /* X and Z each give way by half of what they are out of square: the new X lies midway between
     * the old one and the X that Z implies. A mirror is undone by negating every axis. */
    lm_vec3 implied = lm_cross(y, z);
    if (lm_dot(x, implied) < 0) {
        y = lm_mul(y, -1.0f);
        x = lm_mul(x, -1.0f);
    }
    x = lm_normalize(lm_add(x, implied));
    if (lm_dot(x, x) == 0) x = any_perpendicular(y);
    return (lm_matrix){x, y, lm_cross(x, y), {0, 0, 0}};
}

/* Each branch gives the quaternion times four times its largest component. */
lm_quat lm_quat_from_rotation(const lm_matrix *r)
{
    float a = r->x.x, b = r->y.y, c = r->z.z;
    float wx = r->y.z - r->z.y, wy = r->z.x - r->x.z, wz = r->x.y - r->y.x;
    float xy = r->x.y + r->y.x, yz = r->y.z + r->z.y, zx = r->z.x + r->x.z;
    lm_quat q = a + b + c > 0     ? (lm_quat){1 + a + b + c, wx, wy, wz}
                : a >= b && a > c ? (lm_quat){wx, 1 + a - b - c, xy, zx}
                : b > c           ? (lm_quat){wy, xy, 1 - a + b - c, yz}
                                  : (lm_quat){wz, zx, yz, 1 - a - b + c};
    return lm_quat_normalize(q.w < 0 ? (lm_quat){-q.w, -q.x, -q.y, -q.z} : q);
}

lm_quat lm_quat_slerp(lm_quat a, lm_quat b, float t)
{
    float cosine = a.w * b.w + a.x * b.x + a.y * b.y + a.z * b.z, from = 1 - t, to = t;
    if (fabsf(cosine) < 0.9995f) { /* nearer than that, a straight line is as good */
        float angle = acosf(fabsf(cosine));
        from = sinf(from * angle);
        to = sinf(to * angle);
    }
    if (cosine < 0) to = -to;
    return lm_quat_normalize((lm_quat){a.w * from + b.w * to, a.x * from + b.x * to,
                                       a.y * from + b.y * to, a.z * from + b.z * to});
}
