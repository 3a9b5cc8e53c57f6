#include "first_person.h"

#define MAX_PITCH 1.5f
#define RIGHTING 0.12f /* the part of a tilt that one step takes away */

static lm_quat pitched(float angle) { return lm_quat_about(lm_v3(1, 0, 0), angle); }

lm_quat lm_head_rotation(const lm_head *head, const lm_body *body)
{
    return lm_quat_mul(lm_quat_mul(body->rotation, head->tilt), pitched(head->pitch));
}

lm_matrix lm_head_eye(const lm_head *head, const lm_body *body)
{
    lm_vec3 size = lm_v3(body->size, body->size, body->size);
    lm_matrix m =
        lm_matrix_compose(&(lm_transform){body->frame.origin, lm_head_rotation(head, body), size});
    return (lm_matrix){m.x, m.z, lm_negate(m.y), m.origin};
}

lm_vec3 lm_head_look(const lm_head *head, const lm_body *body)
{
    return lm_negate(lm_normalize(lm_head_eye(head, body).z));
}

void lm_head_step(lm_head *head, float pitch)
{
    head->pitch = lm_clamp(head->pitch + pitch, -MAX_PITCH, MAX_PITCH);
    lm_quat *tilt = &head->tilt;
    if (tilt->w == 1 && tilt->x == 0 && tilt->y == 0 && tilt->z == 0) return;
    *tilt = fabsf(tilt->w) > 0.9999995f ? LM_NO_TURN : lm_quat_slerp(*tilt, LM_NO_TURN, RIGHTING);
}

lm_vec3 lm_head_heading(const lm_head *head, const lm_body *body, lm_vec3 up)
{
    lm_vec3 look = lm_head_look(head, body), ahead = lm_flatten(look, up);
    if (lm_square(ahead) >= 0.1f) return ahead;
    /* A head that looks straight up or down comes level by the shortest way. */
    return lm_mul(lm_flatten(lm_head_eye(head, body).y, up), -lm_dot(look, up));
}

void lm_head_keep(lm_head *head, const lm_body *body, lm_quat rotation)
{
    head->tilt =
        lm_quat_mul(lm_quat_mul(lm_quat_invert(body->rotation), rotation), pitched(-head->pitch));
}
