/* Affine transforms. They may shear and mirror, as Blender's may. */
#ifndef LM_MATRIX_H
#define LM_MATRIX_H

#include "hot.h"
#include "vector.h"

/* The images of the three axes and of the origin. */
typedef struct {
    lm_vec3 x, y, z, origin;
} lm_matrix;

#define LM_IDENTITY ((lm_matrix){{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0, 0, 0}})

static inline lm_vec3 lm_matrix_vector(const lm_matrix *m, lm_vec3 v)
{
    return lm_step_by(lm_step_by(lm_mul(m->x, v.x), m->y, v.y), m->z, v.z);
}

static inline lm_vec3 lm_matrix_point(const lm_matrix *m, lm_vec3 p)
{
    return lm_add(lm_matrix_vector(m, p), m->origin);
}

/* The transpose of m times v, which for a rotation is its inverse. */
static inline lm_vec3 lm_matrix_project(const lm_matrix *m, lm_vec3 v)
{
    return lm_v3(lm_dot(m->x, v), lm_dot(m->y, v), lm_dot(m->z, v));
}

static inline float lm_matrix_determinant(const lm_matrix *m)
{
    return lm_dot(m->x, lm_cross(m->y, m->z));
}

static inline lm_vec3 lm_matrix_lengths(const lm_matrix *m)
{
    return lm_v3(lm_length(m->x), lm_length(m->y), lm_length(m->z));
}

static inline void lm_matrix_scale(lm_matrix *m, lm_vec3 scale)
{
    m->x = lm_mul(m->x, scale.x);
    m->y = lm_mul(m->y, scale.y);
    m->z = lm_mul(m->z, scale.z);
}

/* The quaternion must have unit length. */
static inline lm_matrix lm_matrix_from_quat(lm_quat q)
{
    float x = q.x + q.x, y = q.y + q.y, z = q.z + q.z;
    float xx = q.x * x, yy = q.y * y, zz = q.z * z, xy = q.x * y, yz = q.y * z, zx = q.z * x;
    float wx = q.w * x, wy = q.w * y, wz = q.w * z;
    return (lm_matrix){{1 - yy - zz, xy + wz, zx - wy},
                       {xy - wz, 1 - xx - zz, yz + wx},
                       {zx + wy, yz - wx, 1 - xx - yy},
                       {0, 0, 0}};
}

/* `b` first, then `a`. */
lm_matrix lm_matrix_mul(const lm_matrix *a, const lm_matrix *b);
/* A flattened matrix has no inverse, and gives all zeros. */
lm_matrix lm_matrix_invert(const lm_matrix *m);
/* No vector grows by more than this. It is exact unless m shears. */
float lm_matrix_stretch(const lm_matrix *m);

/* The rotation must have unit length. */
lm_matrix lm_matrix_compose(const lm_transform *transform);
lm_transform lm_matrix_decompose(const lm_matrix *m);
/* Shear goes, and Y keeps its direction, as in Blender. A mirror counts as three negative scales.
 */
lm_matrix lm_matrix_rotation(const lm_matrix *m);
/* The axes' lengths, all negated if m mirrors. */
lm_vec3 lm_matrix_signed_lengths(const lm_matrix *m);
lm_quat lm_quat_from_rotation(const lm_matrix *rotation);
lm_quat lm_quat_slerp(lm_quat a, lm_quat b, float t);

#endif
