#include "follow.h"

#define GIMBAL_LOCK 3.75e-5f /* the cosine of the pitch below which Blender sets the yaw to 0 */
#define SQUARE 1e-5f         /* axes that are this near a right angle are not sheared */

/* Blender reads XYZ Euler angles off a mirrored matrix as if it were a rotation. That keeps the X
 * axis, and finds the roll about it from how high the other two point. */
static lm_matrix misread(const lm_matrix *mirrored)
{
    lm_matrix m = lm_matrix_rotation(mirrored);
    lm_matrix_scale(&m, lm_v3(-1, -1, -1));
    bool locked = m.x.x * m.x.x + m.x.y * m.x.y <= GIMBAL_LOCK * GIMBAL_LOCK;
    lm_vec3 level = locked ? lm_v3(0, 1, 0) : lm_normalize(lm_v3(-m.x.y, m.x.x, 0));
    float cosine = locked ? m.y.y : m.z.z, sine = locked ? -m.z.y : m.y.z;
    m.y = lm_normalize(lm_step_by(lm_mul(level, cosine), lm_cross(m.x, level), sine));
    m.z = lm_cross(m.x, m.y);
    return m;
}

/* `lengths` are those of the target's axes. Most targets need only be divided by them. */
static inline lm_matrix rotation_of(const lm_matrix *target, lm_vec3 lengths)
{
    if (lengths.x * lengths.y > LM_TINY) {
        lm_vec3 x = lm_mul(target->x, 1 / lengths.x), y = lm_mul(target->y, 1 / lengths.y);
        lm_vec3 z = lm_cross(x, y), slant = lm_abs(lm_step_by(target->z, z, -lengths.z));
        if (fabsf(lm_dot(x, y)) < SQUARE && slant.x + slant.y + slant.z < SQUARE * lengths.z)
            return (lm_matrix){x, y, z, {0, 0, 0}};
    }
    return lm_matrix_determinant(target) < 0 ? misread(target) : lm_matrix_rotation(target);
}

static float ratio(float a, float b) { return b * b > LM_TINY ? a / b : 1.0f; }

void lm_follow_axes(lm_matrix *owner, const lm_matrix *target, int channels,
                    const lm_transform *offset)
{
    lm_vec3 lengths = lm_matrix_lengths(target);
    lm_vec3 scale = channels & LM_SCALE ? lengths : lm_matrix_lengths(owner);
    if (channels & LM_SCALE && offset)
        scale =
            lm_v3(scale.x * offset->scale.x, scale.y * offset->scale.y, scale.z * offset->scale.z);

    lm_matrix axes;
    if (channels & LM_ROTATION) {
        if (lm_matrix_determinant(owner) < 0) scale = lm_mul(scale, -1);
        axes = rotation_of(target, lengths);
        if (offset) {
            lm_matrix turn = lm_matrix_from_quat(offset->rotation);
            lm_vec3 x = lm_matrix_vector(&axes, turn.x), y = lm_matrix_vector(&axes, turn.y);
            axes = (lm_matrix){x, y, lm_cross(x, y), {0, 0, 0}};
        }
    } else {
        axes = (lm_matrix){
            lm_normalize(owner->x), lm_normalize(owner->y), lm_normalize(owner->z), {0, 0, 0}};
    }
    owner->x = lm_mul(axes.x, scale.x);
    owner->y = lm_mul(axes.y, scale.y);
    owner->z = lm_mul(axes.z, scale.z);
}

lm_transform lm_follow_capture(const lm_matrix *owner, const lm_matrix *target)
{
    lm_matrix into = lm_matrix_invert(target);
    lm_transform mine = lm_matrix_decompose(owner);
    lm_vec3 a = lm_abs(mine.scale), b = lm_matrix_lengths(target);
    lm_matrix theirs = rotation_of(target, b);
    return (lm_transform){
        lm_matrix_point(&into, mine.position),
        lm_quat_mul(lm_quat_invert(lm_quat_from_rotation(&theirs)), mine.rotation),
        {ratio(a.x, b.x), ratio(a.y, b.y), ratio(a.z, b.z)}};
}
