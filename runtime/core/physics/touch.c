/* A box meets everything in its own space. Once a normal is chosen, the other shape's polygon is
 * cut to the outline of the box's face that is nearest to that normal, and the corners that remain
 * are the points. That serves for corner, edge and face alike. */
#include "touch.h"

/* A body that is no further than this many slops through a triangle's plane meets only its face.
 * So it cannot catch on the edges of a flat floor. */
#define SHALLOW 4

typedef union {
    lm_vec3 v;
    float at[3];
} vector;

typedef struct {
    lm_vec3 normal;
    float gap;
} parting;

static const uint8_t next[3] = {1, 2, 0};
static const lm_vec3 units[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};

static bool one_point(lm_touch *touch, lm_vec3 normal, lm_vec3 arm, float gap, float margin)
{
    touch->normal = normal;
    touch->count = 1;
    touch->points[0] = (lm_touch_point){arm, gap};
    return gap < margin;
}

static int longest_axis(lm_vec3 v)
{
    v = lm_abs(v);
    return v.x > v.y && v.x > v.z ? 0 : v.y > v.z ? 1 : 2;
}

/* Keeps the part of a polygon where side * coordinate <= limit. */
static int cut(const vector *in, int count, int axis, float side, float limit, vector *out)
{
    if (count == 0) return 0;
    int kept = 0;
    const vector *last = &in[count - 1];
    float before = side * last->at[axis] - limit;
    for (const vector *p = in; p < in + count && kept < LM_TOUCH_POINTS; last = p++) {
        float over = side * p->at[axis] - limit;
        if ((over > 0) != (before > 0))
            out[kept++].v = lm_lerp(last->v, p->v, before / (before - over));
        if (over <= 0 && kept < LM_TOUCH_POINTS) out[kept++] = *p;
        before = over;
    }
    return kept;
}

/* The polygon and the normal are in the box's space. */
static bool box_polygon(const lm_body *box, const vector *polygon, int count, lm_vec3 normal,
                        float margin, lm_touch *touch)
{
    static vector a[LM_TOUCH_POINTS], b[LM_TOUCH_POINTS];
    vector half = {box->half}, n = {normal};
    int w = longest_axis(normal), u = next[w], v = next[u];
    count = cut(polygon, count, u, 1, half.at[u], a);
    count = cut(a, count, u, -1, half.at[u], b);
    count = cut(b, count, v, 1, half.at[v], a);
    count = cut(a, count, v, -1, half.at[v], b);
    float face = n.at[w] > 0 ? -half.at[w] : half.at[w];
    touch->count = 0;
    for (vector *p = b; p < b + count; p++) {
        float gap = (face - p->at[w]) * n.at[w];
        if (gap >= margin) continue;
        p->at[w] = face;
        touch->points[touch->count++] = (lm_touch_point){lm_matrix_vector(&box->frame, p->v), gap};
    }
    if (touch->count) touch->normal = lm_matrix_vector(&box->frame, normal);
    return touch->count > 0;
}

/* The corners, about its centre, of the box's face that looks most nearly along `direction`. */
static void face_toward(const lm_matrix *frame, lm_vec3 half, lm_vec3 direction, vector corners[4])
{
    vector local = {lm_matrix_project(frame, direction)};
    lm_vec3 axes[3] = {lm_mul(frame->x, half.x), lm_mul(frame->y, half.y),
                       lm_mul(frame->z, half.z)};
    int w = longest_axis(local.v), u = next[w], v = next[u];
    lm_vec3 middle = local.at[w] > 0 ? axes[w] : lm_negate(axes[w]);
    lm_vec3 sum = lm_add(axes[u], axes[v]), difference = lm_sub(axes[u], axes[v]);
    corners[0].v = lm_add(middle, sum);
    corners[1].v = lm_add(middle, difference);
    corners[2].v = lm_sub(middle, sum);
    corners[3].v = lm_sub(middle, difference);
}

bool lm_touch_plane(const lm_body *body, const lm_plane *plane, float margin, lm_touch *touch)
{
    lm_vec3 normal = plane->normal;
    float distance = lm_plane_distance(plane, body->frame.origin);
    if (distance - body->outer >= margin) return false;
    if (body->shape == LM_SPHERE)
        return one_point(touch, normal, lm_mul(normal, -body->inner), distance - body->inner,
                         margin);
    vector corners[4];
    face_toward(&body->frame, body->half, lm_negate(normal), corners);
    touch->normal = normal;
    touch->count = 0;
    for (int i = 0; i < 4; i++) {
        float gap = distance + lm_dot(normal, corners[i].v);
        if (gap < margin) touch->points[touch->count++] = (lm_touch_point){corners[i].v, gap};
    }
    return touch->count > 0;
}

/* Takes `axis`, along which the other shape spans `low` to `high` and the box `reach` each way, if
 * it parts them by `bias` more than the best so far. */
static void consider(parting *best, lm_vec3 axis, float low, float high, float reach, float bias)
{
    float gap = lm_max(low, -high) - reach, needed = best->gap + bias;
    if (gap <= 0 && needed >= 0) return;
    float squared = lm_square(axis);
    if (squared < LM_TINY) return;
    float k = 1 / sqrtf(squared);
    if (gap * k > needed) *best = (parting){lm_mul(axis, low > -high ? -k : k), gap * k};
}

static void part_from_triangle(const lm_body *box, const vector c[3], float margin, parting *best)
{
    vector half = {box->half};
    for (int i = 0; i < 3; i++) {
        float low = lm_min(c[0].at[i], lm_min(c[1].at[i], c[2].at[i]));
        float high = lm_max(c[0].at[i], lm_max(c[1].at[i], c[2].at[i]));
        consider(best, units[i], low, high, half.at[i], box->slop);
    }
    for (int e = 0; e < 3 && best->gap < margin; e++) {
        vector edge = {lm_sub(c[next[e]].v, c[e].v)};
        const vector *on = &c[e], *off = &c[next[next[e]]];
        for (int w = 0; w < 3; w++) {
            int u = next[w], v = next[u];
            vector axis = {LM_ZERO};
            axis.at[u] = -edge.at[v];
            axis.at[v] = edge.at[u];
            float a = axis.at[u] * on->at[u] + axis.at[v] * on->at[v];
            float b = axis.at[u] * off->at[u] + axis.at[v] * off->at[v];
            float reach = fabsf(axis.at[u]) * half.at[u] + fabsf(axis.at[v]) * half.at[v];
            consider(best, axis.v, lm_min(a, b), lm_max(a, b), reach, box->slop);
        }
    }
}

static bool box_triangle(const lm_body *box, const lm_triangle *triangle, lm_vec3 normal,
                         float distance, float margin, lm_touch *touch)
{
    parting best = {lm_matrix_project(&box->frame, normal), 0};
    best.gap = distance - lm_dot(lm_abs(best.normal), box->half);
    if (best.gap >= margin) return false;
    vector corners[3];
    for (int i = 0; i < 3; i++)
        corners[i].v =
            lm_matrix_project(&box->frame, lm_sub(triangle->corners[i], box->frame.origin));
    if (best.gap < -SHALLOW * box->slop) part_from_triangle(box, corners, margin, &best);
    return best.gap < margin && box_polygon(box, corners, 3, best.normal, margin, touch);
}

bool lm_touch_triangle(const lm_body *body, const lm_triangle *triangle, float margin,
                       lm_touch *touch)
{
    lm_vec3 center = body->frame.origin, normal = triangle->plane.normal;
    float distance = lm_dot(normal, lm_sub(center, triangle->corners[0]));
    if (distance < 0) normal = lm_negate(normal);
    distance = fabsf(distance);
    if (distance - body->outer >= margin) return false;
    if (body->shape == LM_BOX) return box_triangle(body, triangle, normal, distance, margin, touch);

    if (!lm_triangle_covers(triangle, center)) {
        if (distance - body->inner >= -SHALLOW * body->slop) return false;
        lm_vec3 away = lm_sub(center, lm_triangle_nearest_edge(triangle, center));
        distance = lm_length(away);
        if (distance > body->slop) normal = lm_mul(away, 1 / distance);
    }
    return one_point(touch, normal, lm_mul(normal, -body->inner), distance - body->inner, margin);
}

static bool box_box(const lm_body *a, const lm_body *b, float margin, lm_touch *touch)
{
    const lm_matrix *f = &a->frame;
    lm_matrix other = {lm_matrix_project(f, b->frame.x), lm_matrix_project(f, b->frame.y),
                       lm_matrix_project(f, b->frame.z),
                       lm_matrix_project(f, lm_sub(b->frame.origin, f->origin))};
    const lm_vec3 axes[3] = {other.x, other.y, other.z};
    parting best = {units[2], -2 * (a->outer + b->outer)};
    for (int i = 0; i < 15 && best.gap < margin; i++) {
        lm_vec3 axis = i < 3   ? units[i]
                       : i < 6 ? axes[i - 3]
                               : lm_cross(units[i / 3 - 2], axes[i % 3]);
        if (i >= 6 && lm_square(axis) < 0.01f) continue; /* edges that are all but parallel */
        float middle = lm_dot(axis, other.origin);
        float reach = lm_dot(lm_abs(axis), a->half) +
                      lm_dot(lm_abs(lm_matrix_project(&other, axis)), b->half);
        consider(&best, axis, middle, middle, reach, i < 3 ? 0 : a->slop);
    }
    if (best.gap >= margin) return false;
    vector corners[4];
    face_toward(&other, b->half, best.normal, corners);
    for (int i = 0; i < 4; i++) corners[i].v = lm_add(corners[i].v, other.origin);
    return box_polygon(a, corners, 4, best.normal, margin, touch);
}

/* The point on a sphere or a box that is nearest to `point`, with the normal there, outward. */
static parting surface_toward(const lm_body *body, lm_vec3 point, lm_vec3 *surface)
{
    lm_vec3 offset = lm_sub(point, body->frame.origin);
    parting out = {units[2], lm_length(offset)};
    if (body->shape == LM_SPHERE) {
        if (out.gap > body->slop) out.normal = lm_mul(offset, 1 / out.gap);
        out.gap -= body->inner;
    } else {
        vector local = {lm_matrix_project(&body->frame, offset)};
        lm_vec3 away = lm_sub(local.v, lm_confine(local.v, body->half));
        out.gap = lm_length(away);
        if (out.gap > body->slop) {
            away = lm_mul(away, 1 / out.gap);
        } else {
            vector over = {lm_sub(lm_abs(local.v), body->half)};
            int axis = over.v.x > over.v.y && over.v.x > over.v.z ? 0 : over.v.y > over.v.z ? 1 : 2;
            away = lm_mul(units[axis], local.at[axis] < 0 ? -1 : 1);
            out.gap = over.at[axis];
        }
        out.normal = lm_matrix_vector(&body->frame, away);
    }
    *surface = lm_step_by(point, out.normal, -out.gap);
    return out;
}

bool lm_touch_body(const lm_body *body, const lm_body *other, float margin, lm_touch *touch)
{
    lm_vec3 center = other->frame.origin, surface;
    if (other->shape == LM_BOX) {
        if (body->shape == LM_BOX) return box_box(body, other, margin, touch);
        parting out = surface_toward(other, body->frame.origin, &surface);
        return one_point(touch, out.normal, lm_mul(out.normal, -body->inner), out.gap - body->inner,
                         margin);
    }
    if (other->shape == LM_CAPSULE) { /* it stands for the sphere in it that is nearest */
        lm_vec3 top = center, base = lm_capsule_base(other);
        surface_toward(body, lm_segment_nearest(top, base, body->frame.origin), &surface);
        center = lm_segment_nearest(top, base, surface);
    }
    parting out = surface_toward(body, center, &surface);
    return one_point(touch, lm_negate(out.normal), lm_sub(surface, body->frame.origin),
                     out.gap - other->inner, margin);
}
