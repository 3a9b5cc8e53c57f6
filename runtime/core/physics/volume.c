/* A body and a volume are both convex. So they meet if one chosen point of the body is in the
 * volume, or else if one of the volume's faces is in the body. Both still hold with everything cut
 * off at a portal's plane, as long as the point is on the side that is kept. */
#include "volume.h"

#include "crossing.h"
#include "overlap.h"
#include "tree.h"

typedef struct {
    lm_search search;
    const lm_body *body;
} face_search;

void lm_visitor_locate(lm_visitor *visitor, const lm_body *body)
{
    visitor->body = body;
    const lm_portal *portal = visitor->portal = lm_mouth_find(body, 0, 1);
    if (!portal) return;
    visitor->plane = lm_portal_plane(portal);
    visitor->is_joined = lm_mouth_is_joined(portal);
    if (visitor->is_joined) visitor->back = lm_portal_matrix(portal->partner);
}

static void meet_face(lm_search *search, const lm_triangle *triangle)
{
    lm_overlap overlap;
    search->done |= lm_overlap_find(((face_search *)search)->body, triangle, 0, &overlap);
}

/* `cube` takes the cube from -1 to 1 to the volume. Only what is in front of `side` counts, unless
 * that is NULL. `point` is in that part of the body. */
static bool meets(const lm_body *body, const lm_matrix *cube, const lm_plane *side, lm_vec3 point)
{
    const lm_vec3 axes[5] = {cube->x, cube->y, cube->z, cube->x, cube->y};
    bool holds_point = true, is_astride[6];
    for (int face = 0; face < 6; face++) {
        const lm_vec3 *axis = &axes[face / 2];
        lm_vec3 out = lm_normalize(lm_cross(axis[1], axis[2]));
        if ((lm_dot(out, *axis) < 0) != face % 2) out = lm_negate(out);
        lm_plane plane = {out, -lm_dot(out, cube->origin) - fabsf(lm_dot(out, *axis))};
        float distance = lm_plane_distance(&plane, body->frame.origin);
        if (distance > lm_body_support(body, lm_negate(out))) return false;
        is_astride[face] = distance >= -lm_body_support(body, out);
        holds_point &= lm_plane_distance(&plane, point) <= 0;
    }
    face_search search = {{.visit = meet_face, .done = holds_point}, body};
    for (int face = 0; face < 6 && !search.search.done; face++) {
        if (!is_astride[face]) continue;
        const lm_vec3 *axis = &axes[face / 2];
        lm_vec3 middle = lm_step_by(cube->origin, *axis, face % 2 ? -1 : 1), cut[5];
        lm_vec3 a = lm_add(axis[1], axis[2]), b = lm_sub(axis[1], axis[2]);
        lm_vec3 whole[4] = {lm_add(middle, a), lm_add(middle, b), lm_sub(middle, a),
                            lm_sub(middle, b)};
        int count = side ? lm_polygon_clip(whole, 4, side, cut) : 4;
        lm_search_polygon(&search.search, side ? cut : whole, count, LM_NO_INDEX, false);
    }
    return search.search.done;
}

static bool meets_placed(const lm_body *body, const lm_box *bounds, const lm_matrix *place,
                         const lm_plane *side, lm_vec3 point)
{
    lm_box box = lm_box_transform(place, bounds);
    if (!lm_boxes_meet(&box, &body->box)) return false;
    lm_matrix cube = {place->x, place->y, place->z, box.center};
    lm_matrix_scale(&cube, bounds->half);
    return meets(body, &cube, side, point);
}

/* The point of a body that is furthest along a unit vector. */
static lm_vec3 tip_of(const lm_body *body, lm_vec3 direction)
{
    lm_vec3 local = lm_matrix_project(&body->frame, direction), half = body->half;
    if (body->shape == LM_BOX)
        return lm_matrix_point(&body->frame,
                               lm_v3(copysignf(half.x, local.x), copysignf(half.y, local.y),
                                     copysignf(half.z, local.z)));
    bool is_base = body->shape == LM_CAPSULE && local.z < 0;
    return lm_step_by(is_base ? lm_capsule_base(body) : body->frame.origin, direction, body->inner);
}

bool lm_volume_holds(lm_index object, const lm_visitor *visitor)
{
    const lm_body *body = visitor->body;
    const lm_matrix *place = &lm_world.matrices[object];
    const lm_plane *near_side = visitor->portal ? &visitor->plane : NULL;
    lm_box bounds = lm_tree_bounds(object);
    if (meets_placed(body, &bounds, place, near_side, body->frame.origin)) return true;
    if (!near_side || !visitor->is_joined) return false;

    lm_plane far_side = {lm_negate(near_side->normal), -near_side->constant};
    lm_vec3 tip = tip_of(body, far_side.normal);
    lm_matrix brought = lm_matrix_mul(&visitor->back, place);
    return lm_plane_distance(&far_side, tip) > 0 &&
           meets_placed(body, &bounds, &brought, &far_side, tip);
}
