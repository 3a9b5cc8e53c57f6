/* A box meets everything in its own space. Once a normal is chosen, the other shape's polygon is
 * cut to the outline of the box's face that is nearest to that normal, and the corners that remain
 * are the points. That serves for corner, edge and face alike. */
#include "touch.h"

/* A body that is no further than this many slops through a triangle's plane meets only its face.
 * So it cannot catch on the edges of a flat floor. */
#define SHALLOW 4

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

/* Keeps the part of a polygon where side * coordinate <= limit. Returns its number of corners. */
static int cut(lm_axes *polygon, int count, int axis, float side, float limit)
{
    if (count == 0) return 0;
    lm_axes in[LM_TOUCH_POINTS];
    for (int i = 0; i < count; i++) in[i] = polygon[i];
    int kept = 0;
    const lm_axes *last = &in[count - 1];
    float before = side * last->at[axis] - limit;
    for (const lm_axes *p = in; p < in + count && kept < LM_TOUCH_POINTS; last = p++) {
        float over = side * p->at[axis] - limit;
        if ((over > 0) != (before > 0))
            polygon[kept++].v = lm_lerp(last->v, p->v, before / (before - over));
        if (over <= 0 && kept < LM_TOUCH_POINTS) polygon[kept++] = *p;
        before = over;
    }
    return kept;
}

/* Cuts a polygon to the box's width along one axis, in place. Returns its number of corners. */
static int trim(lm_axes *polygon, int count, int axis, float half)
{
    bool over = false, under = false;
    for (const lm_axes *p = polygon; p < polygon + count; p++) {
        over |= p->at[axis] > half;
        under |= p->at[axis] < -half;
    }
    if (over) count = cut(polygon, count, axis, 1, half);
    return under ? cut(polygon, count, axis, -1, half) : count;
}

/* The polygon, which is used up, and the normal are in the box's space. */
static bool box_polygon(const lm_body *box, lm_axes polygon[LM_TOUCH_POINTS], int count,
                        lm_vec3 normal, float margin, lm_touch *touch)
{
    lm_axes half = {box->half}, n = {normal};
    int w = lm_longest_axis(normal), u = next[w], v = next[u];
    count = trim(polygon, trim(polygon, count, u, half.at[u]), v, half.at[v]);
    float face = n.at[w] > 0 ? -half.at[w] : half.at[w];
    touch->count = 0;
    for (lm_axes *p = polygon; p < polygon + count; p++) {
        float gap = (face - p->at[w]) * n.at[w];
        if (gap >= margin) continue;
        p->at[w] = face;
        touch->points[touch->count++] = (lm_touch_point){lm_matrix_vector(&box->frame, p->v), gap};
    }
    if (touch->count) touch->normal = lm_matrix_vector(&box->frame, normal);
    return touch->count > 0;
}

/* The corners, about its centre, of the box's face that looks most nearly along `direction`. */
static void face_toward(const lm_matrix *frame, lm_vec3 half, lm_vec3 direction, lm_axes corners[4])
{
    lm_axes local = {lm_matrix_project(frame, direction)};
    lm_vec3 axes[3] = {lm_mul(frame->x, half.x), lm_mul(frame->y, half.y),
                       lm_mul(frame->z, half.z)};
    int w = lm_longest_axis(local.v), u = next[w], v = next[u];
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
    lm_axes corners[4];
    face_toward(&body->frame, body->half, lm_negate(normal), corners);
    touch->normal = normal;
    touch->count = 0;
    for (int i = 0; i < 4; i++) {
        float gap = distance + lm_dot(normal, corners[i].v);
        if (gap < margin) touch->points[touch->count++] = (lm_touch_point){corners[i].v, gap};
    }
    return touch->count > 0;
}

static void take_axis(parting *best, float x, float y, float z, float gap)
{
    float squared = lm_square(lm_v3(x, y, z));
    if (squared < LM_TINY) return;
    float k = 1 / sqrtf(squared);
    *best = (parting){lm_mul(lm_v3(x, y, z), k), gap * k};
}

/* Takes `axis`, along which the other shape spans `low` to `high` and the box `reach` each way, if
 * it parts them by `bias` more than the best so far. Squares are compared, which saves a root. */
static inline void consider(parting *best, lm_vec3 axis, float low, float high, float reach,
                            float bias)
{
    float gap = lm_max(low, -high) - reach, needed = best->gap + bias;
    if (gap * fabsf(gap) <= needed * fabsf(needed) * lm_square(axis)) return;
    if (low > -high) axis = lm_negate(axis);
    take_axis(best, axis.x, axis.y, axis.z, gap);
}

static void part_from_triangle(const lm_body *box, const lm_axes c[3], float margin, parting *best)
{
    lm_vec3 half = box->half;
    float bias = box->slop;
    lm_vec3 low = lm_lowest(c[0].v, lm_lowest(c[1].v, c[2].v));
    lm_vec3 high = lm_highest(c[0].v, lm_highest(c[1].v, c[2].v));
    consider(best, units[0], low.x, high.x, half.x, bias);
    consider(best, units[1], low.y, high.y, half.y, bias);
    consider(best, units[2], low.z, high.z, half.z, bias);
    for (int i = 0; i < 3 && best->gap < margin; i++) {
        /* The axes that are square to this edge and to each of the box's. */
        lm_vec3 edge = lm_sub(c[next[i]].v, c[i].v), e = lm_abs(edge);
        lm_vec3 on = lm_cross(edge, c[i].v), off = lm_cross(edge, c[next[next[i]]].v);
        low = lm_lowest(on, off);
        high = lm_highest(on, off);
        consider(best, lm_v3(0, -edge.z, edge.y), low.x, high.x, e.z * half.y + e.y * half.z, bias);
        consider(best, lm_v3(edge.z, 0, -edge.x), low.y, high.y, e.x * half.z + e.z * half.x, bias);
        consider(best, lm_v3(-edge.y, edge.x, 0), low.z, high.z, e.y * half.x + e.x * half.y, bias);
    }
}

/* The triangle's normal on the body's side, and the gap between its plane and the body. */
static inline parting from_plane(const lm_body *body, const lm_triangle *triangle, lm_vec3 *local)
{
    lm_vec3 normal = triangle->plane.normal;
    float distance = lm_plane_distance(&triangle->plane, body->frame.origin);
    parting out = {distance < 0 ? lm_negate(normal) : normal, fabsf(distance) - body->inner};
    if (body->shape == LM_SPHERE) return out;
    *local = lm_matrix_project(&body->frame, out.normal);
    out.gap = fabsf(distance) - lm_dot(lm_abs(*local), body->half);
    return out;
}

typedef struct {
    float u, v;
} flat_point;

/* Keeps the part of a polygon where a * u + b * v + c >= 0. */
static int cut_flat(const flat_point *in, int count, float a, float b, float c, flat_point *out)
{
    int kept = 0;
    const flat_point *last = &in[count - 1];
    float before = a * last->u + b * last->v + c;
    for (const flat_point *p = in; p < in + count && kept < LM_TOUCH_POINTS; last = p++) {
        float inside = a * p->u + b * p->v + c;
        if ((inside < 0) != (before < 0)) {
            float t = before / (before - inside);
            out[kept++] =
                (flat_point){last->u + (p->u - last->u) * t, last->v + (p->v - last->v) * t};
        }
        if (inside >= 0 && kept < LM_TOUCH_POINTS) out[kept++] = *p;
        before = inside;
    }
    return kept;
}

/* Whether three coordinates all lie beyond `half`, on one side. */
static inline bool is_aside(float a, float b, float c, float half)
{
    return a > half ? b > half && c > half : a < -half && b < -half && c < -half;
}

/* The commonest case by far, so it has a quicker way: the box's face is cut, in two dimensions, by
 * those of the triangle's edges that cross it. Often none does. */
static bool box_face(const lm_body *box, const lm_triangle *triangle, const parting *plane,
                     lm_axes normal, float margin, lm_touch *touch)
{
    const lm_vec3 *axes[3] = {&box->frame.x, &box->frame.y, &box->frame.z};
    lm_axes half = {box->half};
    int w = lm_longest_axis(normal.v), u = next[w], v = next[u];
    float hu = half.at[u], hv = half.at[v], nu = normal.at[u], nv = normal.at[v];
    lm_vec3 corners[3];
    flat_point c[3];
    for (int i = 0; i < 3; i++) {
        corners[i] = lm_sub(triangle->corners[i], box->frame.origin);
        c[i].u = lm_dot(*axes[u], corners[i]);
    }
    if (is_aside(c[0].u, c[1].u, c[2].u, hu)) return false;
    for (int i = 0; i < 3; i++) c[i].v = lm_dot(*axes[v], corners[i]);
    if (is_aside(c[0].v, c[1].v, c[2].v, hv)) return false;
    bool clockwise = (c[1].u - c[0].u) * (c[2].v - c[0].v) < (c[1].v - c[0].v) * (c[2].u - c[0].u);
    flat_point polygons[2][LM_TOUCH_POINTS], *polygon = polygons[0];
    polygon[0] = (flat_point){hu, hv};
    polygon[1] = (flat_point){-hu, hv};
    polygon[2] = (flat_point){-hu, -hv};
    polygon[3] = (flat_point){hu, -hv};
    int count = 4;
    for (int i = 0; i < 3 && count > 0; i++) {
        const flat_point *from = &c[clockwise ? next[i] : i], *to = &c[clockwise ? i : next[i]];
        float a = from->v - to->v, b = to->u - from->u, middle = -a * from->u - b * from->v;
        float reach = fabsf(a) * hu + fabsf(b) * hv;
        if (middle < -reach) return false;
        if (middle >= reach) continue;
        flat_point *out = polygons[polygon == polygons[0]];
        count = cut_flat(polygon, count, a, b, middle, out);
        polygon = out;
    }

    float middle = plane->gap + fabsf(nu) * hu + fabsf(nv) * hv;
    lm_vec3 face = lm_mul(*axes[w], normal.at[w] > 0 ? -half.at[w] : half.at[w]);
    touch->normal = plane->normal;
    touch->count = 0;
    for (const flat_point *p = polygon; p < polygon + count; p++) {
        float gap = middle + nu * p->u + nv * p->v;
        if (gap >= margin) continue;
        lm_vec3 arm = lm_step_by(lm_step_by(face, *axes[u], p->u), *axes[v], p->v);
        touch->points[touch->count++] = (lm_touch_point){arm, gap};
    }
    return touch->count > 0;
}

enum lm_facing lm_touch_face(const lm_body *body, const lm_triangle *triangle, float margin,
                             lm_touch *touch)
{
    lm_axes local = {LM_ZERO};
    parting plane = from_plane(body, triangle, &local.v);
    if (plane.gap >= margin) return LM_CLEAR;
    if (plane.gap < -SHALLOW * body->slop) return LM_ASTRIDE;
    if (body->shape == LM_BOX)
        return box_face(body, triangle, &plane, local, margin, touch) ? LM_TOUCHING : LM_CLEAR;
    if (!lm_triangle_covers(triangle, body->frame.origin)) return LM_CLEAR;
    one_point(touch, plane.normal, lm_mul(plane.normal, -body->inner), plane.gap, margin);
    return LM_TOUCHING;
}

bool lm_touch_astride(const lm_body *body, const lm_triangle *triangle, float margin,
                      lm_touch *touch)
{
    lm_vec3 center = body->frame.origin, local = LM_ZERO;
    parting best = from_plane(body, triangle, &local);
    if (body->shape == LM_BOX) {
        lm_axes corners[LM_TOUCH_POINTS];
        for (int i = 0; i < 3; i++)
            corners[i].v = lm_matrix_project(&body->frame, lm_sub(triangle->corners[i], center));
        best.normal = local;
        part_from_triangle(body, corners, margin, &best);
        return best.gap < margin && box_polygon(body, corners, 3, best.normal, margin, touch);
    }
    if (!lm_triangle_covers(triangle, center)) {
        lm_vec3 away = lm_sub(center, lm_triangle_nearest_edge(triangle, center));
        float distance = lm_length(away);
        if (distance > body->slop) best.normal = lm_mul(away, 1 / distance);
        best.gap = distance - body->inner;
    }
    return one_point(touch, best.normal, lm_mul(best.normal, -body->inner), best.gap, margin);
}

static bool box_box(const lm_body *a, const lm_body *b, float margin, lm_touch *touch)
{
    const lm_matrix *f = &a->frame;
    lm_matrix other = {lm_matrix_project(f, b->frame.x), lm_matrix_project(f, b->frame.y),
                       lm_matrix_project(f, b->frame.z),
                       lm_matrix_project(f, lm_sub(b->frame.origin, f->origin))};
    const lm_vec3 axes[3] = {other.x, other.y, other.z};
    /* In a regular pile, most neighbours only graze a box's edges, and bear nothing. */
    lm_box round = lm_box_transform(&other, &(lm_box){LM_ZERO, b->half});
    lm_vec3 gaps = lm_sub(lm_abs(round.center), lm_add(round.half, a->half));
    float slop = lm_min(a->slop, b->slop);
    if (a->pace + b->pace < SHALLOW * slop &&
        (gaps.x > -slop) + (gaps.y > -slop) + (gaps.z > -slop) > 1)
        return false;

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
    lm_axes corners[LM_TOUCH_POINTS];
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
        lm_axes local = {lm_matrix_project(&body->frame, offset)};
        lm_vec3 away = lm_sub(local.v, lm_confine(local.v, body->half));
        out.gap = lm_length(away);
        if (out.gap > body->slop) {
            away = lm_mul(away, 1 / out.gap);
        } else {
            lm_axes over = {lm_sub(lm_abs(local.v), body->half)};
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
