#include "shapes.h"

#include "viewport.h"

/* Meshes use the far half of the depth buffer's range, which is also its finer half. Rounding can
 * put them a little before the near plane, so a shape that is at it goes right to the front. */
static void triangle(const lm_corner corners[3])
{
    bool foremost = corners[0].depth + corners[1].depth + corners[2].depth == 0;
    float v[3][3];
    for (int i = 0; i < 3; i++) {
        v[i][0] = corners[i].x - 0.5f; /* the RDP samples a pixel at its top left corner */
        v[i][1] = corners[i].y - 0.5f;
        v[i][2] = foremost ? 0 : 0.5f + corners[i].depth / 2;
    }
    rdpq_triangle(&TRIFMT_ZBUF, v[0], v[1], v[2]);
}

static void draw_window(const lm_shape *shape)
{
    rdpq_mode_begin();
    rdpq_set_mode_standard();
    rdpq_mode_combiner(RDPQ_COMBINER_FLAT);
    rdpq_mode_zbuf(shape->mode == LM_SHAPE_SOLID, true);
    if (shape->mode == LM_SHAPE_DEPTH) rdpq_mode_blender(RDPQ_BLENDER((IN_RGB, 0, MEMORY_RGB, 1)));
    rdpq_mode_end();
    rdpq_set_prim_color(color_from_packed32(shape->color));
    lm_shape_triangulate(shape, triangle);
}

/* The depth buffer is filled as if it were a picture. */
static void clear(const lm_shape *shape, const surface_t *depth)
{
    lm_rect box = shape->clearing;
    rdpq_set_color_image(depth);
    rdpq_set_mode_fill(color_from_packed16(shape->clears_far ? ZBUF_MAX : 0));
    rdpq_fill_rectangle(box.left, box.top, box.right, box.bottom);
    rdpq_set_mode_standard();
    rdpq_set_color_image(rdpq_get_attached());
    lm_viewport_restore_scissor();
}

void lm_shapes_draw(const lm_shape *shape, const surface_t *depth)
{
    if (shape->window) draw_window(shape);
    if (lm_shape_has_clearing(shape)) clear(shape, depth);
}
