#include "shapes.h"

#include <libdragon.h>

/* Meshes use the far half of the depth buffer's range, which is also its finer half. */
static float stored_depth(float depth) { return depth > 0 ? 0.5f + depth / 2 : 0; }

static void triangle(const lm_corner corners[3])
{
    float v[3][3];
    for (int i = 0; i < 3; i++) {
        v[i][0] = corners[i].x;
        v[i][1] = corners[i].y;
        v[i][2] = 0.5f + corners[i].depth / 2;
    }
    rdpq_triangle(&TRIFMT_ZBUF, v[0], v[1], v[2]);
}

void lm_shapes_draw(const lm_shape *shape)
{
    bool flat = shape->depth.per_x == 0 && shape->depth.per_y == 0;
    rdpq_mode_begin();
    rdpq_set_mode_standard();
    rdpq_mode_combiner(RDPQ_COMBINER_FLAT);
    rdpq_mode_zbuf(shape->mode == LM_SHAPE_SOLID, true);
    if (flat) rdpq_mode_zoverride(true, stored_depth(lm_min(shape->depth.base, 1)), 0);
    if (shape->mode == LM_SHAPE_DEPTH) rdpq_mode_blender(RDPQ_BLENDER((IN_RGB, 0, MEMORY_RGB, 1)));
    rdpq_mode_end();
    rdpq_set_prim_color(color_from_packed32(shape->color));
    lm_shape_triangulate(shape, triangle);
}
