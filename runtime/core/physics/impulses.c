#include "impulses.h"

#define MENDING 0.4f        /* the part of an overlap that one step takes away */
#define BALL_FOOTPRINT 0.1f /* radii */
#define FLUSH 0.5f          /* slops by which the gaps of a face that lies flat may differ */

LM_HOT_SOLVER lm_footprint lm_contact_footprint(const lm_contact *c)
{
    const lm_body *a = c->a;
    if (c->count == 1)
        return (lm_footprint){c->points[0].arm,
                              a->shape == LM_SPHERE ? BALL_FOOTPRINT * a->inner : 0};
    float highest = lm_contact_gap(c) + 2 * a->slop;
    lm_vec3 sum = LM_ZERO, last = LM_ZERO;
    int bearing = 0;
    for (const lm_contact_point *p = c->points; p < c->points + c->count; p++) {
        if (p->gap > highest) continue;
        sum = lm_add(sum, last = p->arm);
        bearing++;
    }
    if (bearing == 1) return (lm_footprint){sum, 0};
    lm_vec3 middle = lm_mul(sum, 1.0f / (float)bearing);
    return (lm_footprint){middle, 0.6f * lm_length(lm_sub(last, middle))};
}

LM_APART static lm_motion motion_between(const lm_body *a, const lm_body *b)
{
    lm_vec3 swing = lm_cross(b->spin, lm_sub(a->frame.origin, b->frame.origin));
    return (lm_motion){lm_sub(a->velocity, lm_add(b->velocity, swing)), lm_sub(a->spin, b->spin)};
}

/* The velocity of the first body's origin, and its spin, relative to what it touches. */
LM_HOT_SOLVER LM_APART static lm_motion relative_motion(const lm_contact *c)
{
    if (c->b) return motion_between(c->a, c->b);
    return (lm_motion){lm_sub(c->a->velocity, c->drift), c->a->spin};
}

LM_HOT_SOLVER void lm_contact_measure(lm_contact *c)
{
    lm_motion relative = relative_motion(c);
    float closing = -lm_dot(relative.linear, c->normal);
    lm_vec3 tilting = lm_cross(relative.angular, c->normal);
    for (lm_contact_point *p = c->points; p < c->points + c->count; p++)
        p->closing = closing + lm_dot(p->arm, tilting);
}

LM_HOT_SOLVER bool lm_contact_is_slack(const lm_contact *c)
{
    if (lm_contact_load(c) > 0) return false;
    lm_motion relative = relative_motion(c);
    float closing = -lm_dot(relative.linear, c->normal), drift = lm_dot(c->drift, c->normal);
    lm_vec3 tilting = lm_cross(relative.angular, c->normal);
    for (const lm_contact_point *p = c->points; p < c->points + c->count; p++)
        if (closing + lm_dot(p->arm, tilting) > lm_max(p->gap * (1 / LM_STEP) + drift, 0))
            return false;
    return true;
}

LM_HOT_SOLVER static lm_wrench total_of(const lm_contact *c, float load, const lm_vec3 *middle)
{
    lm_vec3 moment = LM_ZERO;
    for (const lm_contact_point *p = c->points; p < c->points + c->count; p++)
        if (p->impulse > 0) moment = lm_step_by(moment, p->arm, p->impulse);
    lm_vec3 angular = lm_add(lm_cross(moment, c->normal), lm_cross(*middle, c->grip));
    return (lm_wrench){lm_step_by(c->grip, c->normal, load),
                       lm_step_by(angular, c->normal, c->twist)};
}

/* What `b` is given in return. */
LM_APART static lm_wrench reaction(const lm_contact *c, const lm_wrench *w)
{
    lm_vec3 apart = lm_sub(c->b->frame.origin, c->a->frame.origin);
    return (lm_wrench){lm_negate(w->linear), lm_sub(lm_cross(apart, w->linear), w->angular)};
}

LM_HOT_SOLVER void lm_contact_clear(lm_contact *c)
{
    for (int i = 0; i < c->count; i++) c->points[i].impulse = 0;
    c->grip = LM_ZERO;
    c->twist = 0;
}

LM_HOT_SOLVER lm_wrench lm_contact_wrench(const lm_contact *c, const lm_body *body)
{
    lm_footprint footprint = lm_contact_footprint(c);
    lm_wrench w = total_of(c, lm_contact_load(c), &footprint.arm);
    return body == c->a ? w : reaction(c, &w);
}

LM_HOT_SOLVER void lm_wrench_apply(const lm_wrench *w, lm_body *body)
{
    body->velocity = lm_step_by(body->velocity, w->linear, body->inverse_mass);
    body->spin = lm_add(body->spin, lm_body_spin_from(body, &w->angular));
}

LM_HOT_SOLVER void lm_contact_apply(const lm_contact *c)
{
    if (lm_contact_load(c) == 0) return;
    lm_wrench w = lm_contact_wrench(c, c->a);
    lm_wrench_apply(&w, c->a);
    if (!c->b) return;
    w = reaction(c, &w);
    lm_wrench_apply(&w, c->b);
}

/* The angular impulse that changes a body's spin by `spin`. */
static lm_vec3 momentum_of(const lm_body *body, lm_vec3 spin)
{
    lm_vec3 k = body->inverse_inertia;
    if (k.x == k.y && k.y == k.z) return lm_mul(spin, 1 / k.x);
    spin = lm_matrix_project(&body->frame, spin);
    return lm_matrix_vector(&body->frame, lm_v3(spin.x / k.x, spin.y / k.y, spin.z / k.z));
}

/* Shares a load among the points so that it acts at `center`. False if that lies outside them. */
static bool share_load(lm_contact *c, float load, lm_vec3 center)
{
    static const uint8_t triangles[4][3] = {{0, 1, 2}, {0, 1, 3}, {0, 2, 3}, {1, 2, 3}};
    lm_vec3 spokes[LM_CONTACT_POINTS];
    float areas[LM_CONTACT_POINTS][LM_CONTACT_POINTS], shares[LM_CONTACT_POINTS] = {0}, sum = 0;
    for (int j = 0; j < c->count; j++) {
        spokes[j] = lm_sub(c->points[j].arm, center);
        lm_vec3 across = lm_cross(spokes[j], c->normal);
        for (int i = 0; i < j; i++) areas[i][j] = lm_dot(spokes[i], across);
    }
    for (int t = 0; t < (c->count == 3 ? 1 : 4); t++) {
        int i = triangles[t][0], j = triangles[t][1], k = triangles[t][2];
        float u = areas[j][k], v = -areas[i][k], w = areas[i][j];
        if (!(u >= 0 && v >= 0 && w >= 0) && !(u <= 0 && v <= 0 && w <= 0)) continue;
        shares[i] += fabsf(u);
        shares[j] += fabsf(v);
        shares[k] += fabsf(w);
        sum += fabsf(u + v + w);
    }
    if (sum <= c->a->slop * c->a->slop) return false;
    load /= sum;
    for (int i = 0; i < c->count; i++) c->points[i].impulse = shares[i] * load;
    return true;
}

/* Puts the load on the point of the contact's outline that is nearest to `center`, and gives the
 * body the difference. Passes would take very long to bring it there across a narrow face. */
LM_APART static void tip(lm_contact *c, lm_body *body, float load, lm_vec3 center)
{
    lm_wrench before = lm_contact_wrench(c, body);
    float least = -1;
    for (int j = 1; j < c->count; j++) {
        lm_vec3 from = lm_flatten(lm_sub(c->points[j].arm, center), c->normal);
        for (int i = 0; i < j; i++) {
            lm_vec3 edge = lm_sub(c->points[i].arm, c->points[j].arm);
            float t = lm_clamp(-lm_dot(from, edge) / (lm_square(edge) + 1e-12f), 0, 1);
            float squared = lm_square(lm_step_by(from, edge, t));
            if (least >= 0 && squared >= least) continue;
            least = squared;
            for (int k = 0; k < c->count; k++)
                c->points[k].impulse = k == i ? load * t : k == j ? load * (1 - t) : 0;
        }
    }
    lm_wrench change = lm_wrench_sub(lm_contact_wrench(c, body), before);
    lm_wrench_apply(&change, body);
}

/* With `afresh`, the body has not been given the contact's impulses. */
LM_HOT_SOLVER static bool hold(lm_contact *c, lm_body *body, bool afresh)
{
    if (c->count < 3) return false;
    float gap = lm_contact_gap(c), highest = lm_max(gap, 0) + FLUSH * lm_contact_slop(c);
    for (int i = 0; i < c->count; i++)
        if (c->points[i].gap > highest) return false;

    /* The change of relative motion that leaves only the gap to close, and what it would take. */
    lm_motion excess = relative_motion(c);
    float allowed = lm_max(gap / LM_STEP + lm_dot(c->drift, c->normal), 0);
    lm_vec3 apart = lm_sub(body->frame.origin, c->a->frame.origin);
    excess.linear = lm_step_by(excess.linear, c->normal, allowed);
    if (body != c->a) excess.linear = lm_add(excess.linear, lm_cross(excess.angular, apart));
    lm_vec3 push = lm_mul(excess.linear, -1 / body->inverse_mass);
    float load = afresh ? 0 : lm_contact_load(c), total = load + lm_dot(push, c->normal);
    lm_vec3 grip = lm_flatten(push, c->normal);
    if (!afresh) grip = lm_add(c->grip, grip);
    float limit = c->friction * total;
    if (total * body->inverse_mass < 1e-6f || lm_square(grip) > limit * limit) return false;

    lm_footprint footprint = lm_contact_footprint(c);
    lm_vec3 torque = lm_negate(momentum_of(body, excess.angular));
    if (!afresh) torque = lm_add(total_of(c, load, &footprint.arm).angular, torque);
    if (body != c->a) torque = lm_add(torque, lm_cross(apart, push));
    torque = lm_sub(torque, lm_cross(footprint.arm, grip));
    float twist = lm_dot(torque, c->normal);
    if (fabsf(twist) > limit * footprint.radius) return false;
    lm_vec3 center = lm_mul(lm_cross(c->normal, torque), 1 / total);
    if (!share_load(c, total, center)) {
        if (c->b || load > 0) tip(c, body, total, center);
        return false;
    }
    c->grip = grip;
    c->twist = twist;
    float side = body == c->a ? -1 : 1;
    body->velocity = lm_step_by(body->velocity, excess.linear, side);
    body->spin = lm_step_by(body->spin, excess.angular, side);
    return true;
}

LM_HOT_SOLVER bool lm_contact_hold(lm_contact *c, lm_body *body) { return hold(c, body, false); }
LM_HOT_SOLVER bool lm_contact_hold_afresh(lm_contact *c) { return hold(c, c->a, true); }

LM_HOT_SOLVER void lm_contact_roll(lm_contact *c)
{
    lm_body *ball = c->a;
    lm_contact_clear(c);
    float drift = lm_dot(c->drift, c->normal), radius = ball->inner;
    float stop = c->points[0].closing - lm_max(c->points[0].gap * (1 / LM_STEP) + drift, 0);
    if (stop <= 0) return;
    /* These are changes of speed. A solid ball gives 7/2 as much at its surface as at its centre.
     */
    lm_vec3 slip = lm_flatten(lm_sub(ball->velocity, c->drift), c->normal);
    slip = lm_step_by(slip, lm_cross(c->normal, ball->spin), radius);
    lm_vec3 grip = lm_limit(lm_mul(slip, -2.0f / 7), c->friction * stop);
    float spin_gain = 2.5f / radius, most = c->friction * stop * BALL_FOOTPRINT * spin_gain;
    float twist = lm_clamp(-lm_dot(ball->spin, c->normal), -most, most);
    ball->velocity = lm_add(ball->velocity, lm_step_by(grip, c->normal, stop));
    ball->spin = lm_step_by(ball->spin, lm_cross(grip, c->normal), spin_gain);
    ball->spin = lm_step_by(ball->spin, c->normal, twist);
    float mass = 1 / ball->inverse_mass;
    c->points[0].impulse = stop * mass;
    c->grip = lm_mul(grip, mass);
    c->twist = twist * mass * radius * radius / 2.5f;
}

LM_HOT_SOLVER void lm_contact_separate(const lm_contact *c)
{
    lm_body *a = c->a, *b = c->b;
    /* Scenery has made its move already, and the bodies are about to follow. */
    float depth = -lm_contact_gap(c) - lm_dot(c->drift, c->normal) * LM_STEP - lm_contact_slop(c);
    if (c->other >= LM_FIRST_WALL) depth = lm_min(depth, 0); /* the walls mend their own */
    if (depth > 0) depth = lm_min(MENDING * depth, (b ? lm_min(a->inner, b->inner) : a->inner) / 4);
    depth -= lm_dot(b ? lm_sub(a->move, b->move) : a->move, c->normal);
    if (depth <= 0) return;
    float share = b ? a->inverse_mass / (a->inverse_mass + b->inverse_mass) : 1;
    a->move = lm_step_by(a->move, c->normal, depth * share);
    if (b) b->move = lm_step_by(b->move, c->normal, depth * (share - 1));
}
