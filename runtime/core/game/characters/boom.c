/* A wall shortens the boom at once, and it grows back slowly. Once the boom no longer fits through
 * a gate, the camera leaves it and dives for the opening, so it never has to jump to the other
 * side.
 */
#include "boom.h"

#include <string.h>

#include "../../physics/ray.h"

#define EASING 0.06f /* the part of the way to its full length that it grows in a step */
#define STRAIGHTENING 0.92f
/* In parts of its full length. */
#define SHORTEST 0.01f
#define DIVE_GAIN 0.004f /* in how far a dive goes in a step */
#define FASTEST_DIVE 0.08f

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

/* The nearest point of a portal that is `margin` metres within its outline. */
static lm_vec3 within(const lm_portal *portal, lm_vec3 point, float margin)
{
    const lm_matrix *m = &lm_world.matrices[portal->object];
    lm_vec3 local = lm_mouth_local(portal, point);
    margin /= lm_length(m->y);
    float width = lm_max(portal->half_width - margin, portal->half_width / 2);
    float height = lm_max(portal->half_height - margin, portal->half_height / 2);
    lm_vec3 unit = lm_v3(local.x / width, 0, local.z / height);
    unit = portal->ellipse ? lm_limit(unit, 1) : lm_confine(unit, lm_v3(1, 1, 1));
    return lm_matrix_point(m, lm_v3(unit.x * width, 0, unit.z * height));
}

/* Whether the leg gets through the gate at that length. The head itself may graze the rim. */
static bool fits(const lm_boom *boom, const leg *l, const lm_portal *gate, float at,
                 float clearance)
{
    float size = lm_length(l->head.x), margin = clearance * size * at / boom->length;
    lm_vec3 point = point_at(boom, l, at);
    return lm_length(lm_sub(within(gate, point, margin), point)) < 0.01f * clearance * size &&
           room(boom, l, at, clearance) == at;
}

static leg pass(lm_boom *boom, const leg *l, const lm_portal *gate, float at)
{
    lm_matrix through = lm_portal_matrix(gate);
    boom->time_offset += gate->time_offset;
    return (leg){lm_matrix_mul(&through, &l->head), at, gate->partner};
}

/* Moves the camera toward the last gate, and through it once it is there. */
static void dive(lm_boom *boom, const lm_matrix *head, const lm_body *body)
{
    float full = body->character->camera_distance, size = lm_length(boom->eye.x);
    boom->dive = lm_min(boom->dive + DIVE_GAIN * full, FASTEST_DIVE * full);
    const lm_portal *opening = boom->gates[boom->gate_count - 1]->partner;
    lm_vec3 place = boom->eye.origin;
    lm_vec3 way = lm_sub(within(opening, place, body->character->radius * size / 2), place);
    bool is_there = lm_length(way) <= boom->dive * size;
    place = lm_add(place, lm_limit(way, boom->dive * size));
    if (is_there) {
        lm_matrix through = lm_portal_matrix(opening);
        place = lm_step_by(place, lm_portal_plane(opening).normal, -SHORTEST * full * size);
        place = lm_matrix_point(&through, place);
        boom->gate_count--;
        boom->dive = 0;
    }
    leg l = {*head, 0, NULL};
    boom->time_offset = 0;
    for (uint32_t i = 0; i < boom->gate_count; i++) l = pass(boom, &l, boom->gates[i], 0);
    lm_vec3 offset = lm_matrix_project(&l.head, lm_sub(place, l.head.origin));
    offset = lm_mul(offset, 1 / lm_square(l.head.x));
    boom->length = lm_max(lm_length(offset), SHORTEST * full);
    boom->slant = lm_sub(lm_mul(offset, 1 / boom->length), lm_v3(0, 0, 1));
    boom->eye = l.head;
    boom->eye.origin = place;
}

/* The portal that the leg goes into, if the head could be seen back through it; or NULL. */
static const lm_portal *entered(const lm_boom *boom, const leg *l)
{
    float fraction;
    lm_path path = {point_at(boom, l, l->from), point_at(boom, l, boom->length), 1, 1};
    const lm_portal *portal = lm_crossing_find(&path, &fraction);
    return portal && !portal->partner->exit_only ? portal : NULL;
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
        float at = gate ? length_to(boom, &l, gate) : 0;
        if (at == 0 || at >= boom->length) break;
        if (count < known && !fits(boom, &l, gate, at, clearance)) {
            boom->dive = lm_length(body->velocity) * LM_STEP / body->size;
            dive(boom, head, body);
            return;
        }
        if (count == known && room(boom, &l, at, clearance) < at) break;
        if (count == known && lm_mouth_local(gate, boom->eye.origin).y > 0) {
            /* It has come round behind the portal, and must get in front before it can go in. */
            boom->length = lm_max(boom->length - FASTEST_DIVE * full, at - SHORTEST * full);
            break;
        }
        boom->gates[count] = gate;
        l = pass(boom, &l, gate, at);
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
    boom->dive = 0;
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
    for (uint32_t i = 0; i < boom->gate_count; i++)
        if (!lm_mouth_is_joined(boom->gates[i])) boom->gate_count = i;
    if (boom->gate_count == 0) boom->dive = 0;
    if (boom->dive > 0) {
        dive(boom, head, body);
        return;
    }
    boom->length += EASING * (body->character->camera_distance - boom->length);
    boom->slant = lm_square(boom->slant) > 1e-10f ? lm_mul(boom->slant, STRAIGHTENING) : LM_ZERO;
    trace(boom, head, body);
}
