/* The foreground is a small pyramid. A box round it in a mesh's stored space rules out nearly all
 * triangles by comparing whole numbers, and the rest are clipped to it in view space. */
#include "foreground.h"

#include "skins.h"
#include "vertex.h"

#define HALF_WIDTH (LM_SCREEN_WIDTH / 2.0f)
#define HALF_HEIGHT (LM_SCREEN_HEIGHT / 2.0f)
#define MARGIN 1 /* pixels round the box, for rounding on the screen */
#define SIDES 6
#define MOST_CORNERS (3 + SIDES) /* of a clipped triangle */
#define REACH 40000.0f           /* beyond any stored coordinate */

typedef struct {
    lm_vec3 base[4]; /* in view space, where its tip is the origin */
    lm_plane sides[SIDES];
    float length; /* along z */
} pyramid;

typedef struct {
    int low[3], high[3];
} stored_box;

/* False if it has no end, since the portal's horizon is in the box. */
static bool find_pyramid(const lm_foreground *f, const lm_draw *draw, pyramid *p)
{
    float near = f->lens->near_distance;
    if (!(near > 0)) return false;
    float lift = (float)lm_lens_lift(f->lens, draw) / LM_DEPTH_STEPS;
    lm_ramp r = lm_ramp_scale(&f->depth, -1, 1 - lift); /* `near` over the distance */
    lm_vec3 slant = {r.per_x * HALF_WIDTH, -r.per_y * HALF_HEIGHT,
                     lm_ramp_at(&r, (lm_point){HALF_WIDTH, HALF_HEIGHT})};
    float left = (float)(f->box.left - MARGIN) * (1 / HALF_WIDTH) - 1;
    float right = (float)(f->box.right + MARGIN) * (1 / HALF_WIDTH) - 1;
    float top = 1 - (float)(f->box.top - MARGIN) * (1 / HALF_HEIGHT);
    float bottom = 1 - (float)(f->box.bottom + MARGIN) * (1 / HALF_HEIGHT);
    p->length = 0;
    for (int i = 0; i < 4; i++) {
        lm_vec3 ray = {i % 2 ? left : right, i / 2 ? top : bottom, 1};
        float nearness = lm_dot(slant, ray);
        if (!(nearness > 1e-6f)) return false;
        p->base[i] = lm_mul(ray, near / nearness);
        p->length = lm_max(p->length, p->base[i].z);
    }
    p->sides[0] = (lm_plane){lm_mul(slant, -1), near};
    p->sides[1] = (lm_plane){{0, 1, -bottom}, 0};
    p->sides[2] = (lm_plane){{1, 0, -left}, 0};
    p->sides[3] = (lm_plane){{-1, 0, right}, 0};
    p->sides[4] = (lm_plane){{0, -1, top}, 0};
    p->sides[5] = (lm_plane){{0, 0, 1}, -near};
    return true;
}

/* False if the mesh is flattened. */
static bool find_stored_box(const pyramid *p, const lm_matrix *to_view, stored_box *box)
{
    if (!(fabsf(lm_matrix_determinant(to_view)) > 2 * LM_TINY)) return false;
    lm_matrix back = lm_matrix_invert(to_view);
    float low[3] = {back.origin.x, back.origin.y, back.origin.z}, high[3];
    memcpy(high, low, sizeof high);
    for (int i = 0; i < 4; i++) {
        lm_vec3 corner = lm_matrix_point(&back, p->base[i]);
        const float v[3] = {corner.x, corner.y, corner.z};
        for (int k = 0; k < 3; k++) low[k] = lm_min(low[k], v[k]), high[k] = lm_max(high[k], v[k]);
    }
    for (int k = 0; k < 3; k++) {
        box->low[k] = (int)lm_clamp(low[k], -REACH, REACH) - 1;
        box->high[k] = (int)lm_clamp(high[k], -REACH, REACH) + 1;
    }
    return true;
}

/* A cut draw has no box of its own to tell by. */
static bool may_meet(const stored_box *box, const lm_draw *load)
{
    if (load->batch >= LM_KEPT) return true;
    const lm_batch_record *batch = &lm_scene.batches[load->batch];
    const lm_pose *pose = load->instance->pose;
    lm_vec3 center = pose ? lm_v3(0, 0, 0) : batch->center, half = pose ? pose->half : batch->half;
    lm_vec3 low = lm_sub(center, half), high = lm_add(center, half);
    return low.x <= (float)box->high[0] && high.x >= (float)box->low[0] &&
           low.y <= (float)box->high[1] && high.y >= (float)box->low[1] &&
           low.z <= (float)box->high[2] && high.z >= (float)box->low[2];
}

/* Two bits: whether a stored coordinate is below the box, and above it. */
static inline uint32_t outside(const uint8_t *position, const stored_box *box, int axis)
{
    int x = lm_stored_number(position + 2 * axis);
    return (uint32_t)((x < box->low[axis]) << 1 | (x > box->high[axis])) << 2 * axis;
}

/* Keeps the part of a polygon that is in front of a plane, and returns how many corners it has. */
static uint32_t clip(const lm_vec3 *from, uint32_t count, const lm_plane *plane, lm_vec3 *to)
{
    uint32_t made = 0;
    float before = lm_plane_distance(plane, from[count - 1]);
    for (uint32_t i = 0, last = count - 1; i < count; last = i++) {
        float height = lm_plane_distance(plane, from[i]);
        if ((before > 0) != (height > 0))
            to[made++] = lm_lerp(from[last], from[i], before / (before - height));
        if (height > 0) to[made++] = from[i];
        before = height;
    }
    return lm_fewest(made, count + 1);
}

static bool is_clear_of_triangle(lm_foreground *f, const pyramid *p, const lm_draw *load,
                                 const uint32_t corners[3])
{
    lm_vec3 polygons[2][2 * MOST_CORNERS];
    uint32_t count = 3;
    for (int i = 0; i < 3; i++)
        polygons[0][i] =
            lm_matrix_point(&load->instance->to_view, lm_vertex_position(load->pairs, corners[i]));
    for (int k = 0; k < SIDES; k++)
        if (!(count = clip(polygons[k % 2], count, &p->sides[k], polygons[1 - k % 2]))) return true;
    lm_point points[MOST_CORNERS];
    for (uint32_t i = 0; i < count; i++) {
        lm_vec3 v = polygons[SIDES % 2][i];
        float k = 1 / lm_max(v.z, f->lens->near_distance);
        points[i] = (lm_point){HALF_WIDTH * (1 + v.x * k), HALF_HEIGHT * (1 - v.y * k)};
    }
    return f->give_way && f->give_way(&f->box, &(lm_window){points, count});
}

static bool is_clear_of_load(lm_foreground *f, const pyramid *p, stored_box box,
                             const lm_draw *load)
{
    uint8_t sides[LM_CACHE_VERTICES];
    for (uint32_t i = 0, count = 2u * load->pair_count; i < count; i++) {
        const uint8_t *at = load->pairs[i / 2].bytes + i % 2 * 8;
        sides[i] = (uint8_t)(outside(at, &box, 0) | outside(at, &box, 1) | outside(at, &box, 2));
    }
    for (lm_strip_walk walk = lm_strip_start(load->indices, load->index_count);
         lm_strip_next(&walk);) {
        uint32_t a = walk.corners[0], b = walk.corners[1], c = walk.corners[2];
        if (sides[a] & sides[b] & sides[c]) continue;
        if (!is_clear_of_triangle(f, p, load, (uint32_t[]){a, b, c})) return false;
    }
    return true;
}

bool lm_foreground_is_clear(lm_foreground *f, const lm_draw *draw)
{
    pyramid p;
    stored_box box;
    if (f->lens->orthographic || f->lens->oblique || !find_pyramid(f, draw, &p)) return false;
    if (draw->instance->nearest > p.length) return true;
    if (!find_stored_box(&p, &draw->instance->to_view, &box)) return false;
    LM_EACH_LOAD (load, draw) /* a skin would be slow to pose */
        if (may_meet(&box, &load) && (load.instance->pose || !is_clear_of_load(f, &p, box, &load)))
            return false;
    return true;
}
