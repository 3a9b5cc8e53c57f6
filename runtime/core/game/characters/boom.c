/* A wall shortens the boom at once, and it grows back slowly. If the boom would leave the outline
 * of a gate, it bends to stay inside and is drawn in, so the camera still comes through. */
#include "boom.h"

#include <string.h>

#include "../../physics/ray.h"

#define EASING 0.06f     /* the part of the way to its full length that it grows in a step */
#define DRAWING_IN 0.03f /* the part of its full length that a gate takes in a step */
#define STRAIGHTENING 0.9f
#define MOST_BEND 0.08f /* radians in a step */
#define SHORTEST 0.01f  /* of its full length */

/* What is left of the boom, beyond the gates so far. */
typedef struct {
    lm_matrix head; /* carried through those gates */
    float from;     /* the length at which this part begins */
    const lm_portal *exit;
} leg;

static lm_vec3 point_at(const lm_boom *boom, const leg *l, float length)
{
    return lm_matrix_point(&l->head, lm_mul(lm_add(lm_v3(0, 0, 1), boom->slant), length));
}

/* How long the boom may be, if this leg goes no further than `to`. It keeps `clearance` from the
 * plane of what it meets, or half of what the leg's start has. */
static float room(const lm_boom *boom, const leg *l, float to, float clearance)
{
    lm_ray ray = {.from = point_at(boom, l, l->from), .to = point_at(boom, l, to), .fraction = 1};
    if (!lm_ray_meets_scenery(&ray, LM_NO_INDEX, l->exit)) return to;
    float height = fabsf(lm_dot(ray.normal, lm_sub(ray.to, ray.from))) * ray.fraction;
    float kept = 1 - lm_min(clearance * lm_length(l->head.x) / lm_max(height, 1e-6f), 0.5f);
    return l->from + (to - l->from) * ray.fraction * kept;
}

/* The length at which the boom goes through the portal's plane from the front, or 0. */
static float length_to(const lm_boom *boom, const leg *l, const lm_portal *portal)
{
    lm_plane plane = lm_portal_plane(portal);
    float start = lm_plane_distance(&plane, l->head.origin);
    float descent = start - lm_plane_distance(&plane, point_at(boom, l, 1));
    return descent > 1e-6f ? lm_max(start / descent, l->from + 1e-6f) : 0;
}

/* Bends the boom toward the inside of the gate's outline, and returns whether it had to. */
static bool bend_into(lm_boom *boom, const leg *l, const lm_portal *gate, float at, float margin)
{
    const lm_matrix *m = &lm_world.matrices[gate->object];
    lm_vec3 point = point_at(boom, l, at), local = lm_mouth_local(gate, point);
    margin *= lm_min(at / boom->length, 1) * lm_length(l->head.x) / lm_length(m->y);
    float width = lm_max(gate->half_width - margin, gate->half_width / 2);
    float height = lm_max(gate->half_height - margin, gate->half_height / 2);
    lm_vec3 unit = lm_v3(local.x / width, 0, local.z / height);
    lm_vec3 inside = gate->ellipse ? lm_limit(unit, 1) : lm_confine(unit, lm_v3(1, 1, 1));
    if (lm_square(lm_sub(inside, unit)) < 1e-10f) return false;
    lm_vec3 wanted = lm_matrix_point(m, lm_v3(inside.x * width, 0, inside.z * height));
    lm_vec3 change = lm_matrix_project(&l->head, lm_sub(wanted, point));
    change = lm_mul(change, 1 / (lm_square(l->head.x) * lm_max(at, 1e-3f)));
    boom->slant = lm_limit(lm_add(boom->slant, lm_limit(change, MOST_BEND)), 0.7f);
    return true;
}

/* The portal that the camera has backed into from the front since the last step, or NULL. */
static const lm_portal *entered(const lm_boom *boom, const leg *l)
{
    float fraction;
    lm_path path = {point_at(boom, l, l->from), point_at(boom, l, boom->length), 1, 1};
    const lm_portal *portal = lm_crossing_find(&path, &fraction);
    if (!portal || portal->partner->exit_only) return NULL;
    lm_plane plane = lm_portal_plane(portal);
    return lm_plane_distance(&plane, boom->eye.origin) >= 0 ? portal : NULL;
}

static void trace(lm_boom *boom, const lm_matrix *head, const lm_body *body)
{
    float full = body->character->camera_distance, clearance = body->character->radius / 2;
    leg l = {*head, 0, NULL};
    uint32_t known = boom->gate_count, count = 0;
    boom->time_offset = 0;
    for (; count < LM_BOOM_GATES; count++) {
        const lm_portal *gate = count < known ? boom->gates[count] : NULL;
        if (count == known) gate = entered(boom, &l);
        float at = gate && lm_mouth_is_joined(gate) ? length_to(boom, &l, gate) : 0;
        if (at == 0 || at >= boom->length) break;
        if (bend_into(boom, &l, gate, at, clearance)) {
            boom->length = lm_max(boom->length - DRAWING_IN * full, SHORTEST * full);
            at = length_to(boom, &l, gate);
        }
        if (at == 0 || at >= boom->length || room(boom, &l, at, clearance) < at) break;
        lm_matrix through = lm_portal_matrix(gate);
        l = (leg){lm_matrix_mul(&through, &l.head), at, gate->partner};
        boom->gates[count] = gate;
        boom->time_offset += gate->time_offset;
    }
    boom->gate_count = count;
    /* It looks twice as far, so that it slows for a wall that it meets at a slant. */
    float fraction, reach = 2 * boom->length - l.from;
    lm_path path = {point_at(boom, &l, l.from), point_at(boom, &l, reach), 1, 1};
    if (lm_crossing_find(&path, &fraction))
        reach = lm_max(l.from + (reach - l.from) * fraction, boom->length);
    float most = room(boom, &l, reach, clearance);
    boom->length = lm_max(lm_min(boom->length, most), SHORTEST * full);
    boom->eye = l.head;
    boom->eye.origin = point_at(boom, &l, boom->length);
}

void lm_boom_reset(lm_boom *boom, const lm_matrix *head, const lm_body *body)
{
    *boom = (lm_boom){.eye = *head, .length = body->character->camera_distance};
    trace(boom, head, body);
}

void lm_boom_crossed(lm_boom *boom, const lm_portal *entry)
{
    const lm_portal **gates = boom->gates;
    if (boom->gate_count > 0 && gates[0] == entry) { /* the camera went first */
        memmove(gates, gates + 1, --boom->gate_count * sizeof *gates);
        return;
    }
    memmove(gates + 1, gates, (LM_BOOM_GATES - 1) * sizeof *gates);
    gates[0] = entry->partner;
    boom->gate_count += boom->gate_count < LM_BOOM_GATES;
}

void lm_boom_step(lm_boom *boom, const lm_matrix *head, const lm_body *body)
{
    boom->length += EASING * (body->character->camera_distance - boom->length);
    boom->slant = lm_square(boom->slant) > 1e-10f ? lm_mul(boom->slant, STRAIGHTENING) : LM_ZERO;
    trace(boom, head, body);
}
