/* The search is brought onto the mesh's grid, where boxes compare as integers. Only the triangles
 * that it finds are brought into the world. */
#include "tree.h"

#include "collider.h"

typedef struct {
    int32_t low[3], high[3];
    bool is_ray;
    lm_vec3 center, ray;
} grid_search;

static lm_vec3 divide(lm_vec3 a, lm_vec3 b) { return lm_v3(a.x / b.x, a.y / b.y, a.z / b.z); }

static void set_range(grid_search *grid, int axis, float center, float half)
{
    grid->low[axis] = (int32_t)lm_clamp(center - half, -2 * LM_GRID, 2 * LM_GRID) - 1;
    grid->high[axis] = (int32_t)lm_clamp(center + half, -2 * LM_GRID, 2 * LM_GRID) + 1;
}

static void to_grid(const lm_matrix *m, const lm_tree_record *tree, const lm_search *search,
                    grid_search *grid)
{
    lm_box box = {LM_ZERO, {LM_GRID, LM_GRID, LM_GRID}};
    lm_matrix into = lm_matrix_invert(m);
    bool flattened = lm_square(into.x) == 0; /* then any triangle may be anywhere */
    grid->is_ray = !flattened && lm_square(search->ray) > 0;
    if (!flattened) {
        box = lm_box_transform(&into, &search->box);
        box = (lm_box){divide(lm_sub(box.center, tree->origin), tree->step),
                       divide(box.half, tree->step)};
    }
    if (grid->is_ray) {
        grid->center = box.center;
        grid->ray = divide(lm_matrix_vector(&into, search->ray), tree->step);
        box.half = lm_abs(grid->ray);
    }
    set_range(grid, 0, box.center.x, box.half.x);
    set_range(grid, 1, box.center.y, box.half.y);
    set_range(grid, 2, box.center.z, box.half.z);
}

static bool ray_meets(const grid_search *grid, const lm_node_record *node)
{
    lm_vec3 low = lm_v3(node->low[0], node->low[1], node->low[2]);
    lm_vec3 high = lm_v3(node->high[0], node->high[1], node->high[2]);
    lm_vec3 half = lm_step_by(lm_v3(2, 2, 2), lm_sub(high, low), 0.5f), r = lm_abs(grid->ray);
    lm_vec3 miss = lm_abs(lm_cross(lm_step_by(grid->center, lm_add(low, high), -0.5f), grid->ray));
    return miss.x <= half.y * r.z + half.z * r.y && miss.y <= half.z * r.x + half.x * r.z &&
           miss.z <= half.x * r.y + half.y * r.x;
}

static inline bool node_meets(const grid_search *grid, const lm_node_record *node)
{
    for (int i = 0; i < 3; i++)
        if (node->low[i] > grid->high[i] || node->high[i] < grid->low[i]) return false;
    return !grid->is_ray || ray_meets(grid, node);
}

static inline bool face_meets(const grid_search *grid, const int16_t *a, const int16_t *b,
                              const int16_t *c)
{
    for (int i = 0; i < 3; i++) {
        int32_t low = grid->low[i], high = grid->high[i];
        if ((a[i] < low && b[i] < low && c[i] < low) || (a[i] > high && b[i] > high && c[i] > high))
            return false;
    }
    return true;
}

LM_HOT void lm_tree_search(lm_index object, lm_search *search)
{
    const lm_tree_record *tree = &lm_physics.trees[lm_collider_of(object)->tree];
    const lm_node_record *nodes = lm_physics.nodes + tree->first_node;
    const lm_face_record *faces = lm_physics.faces + tree->faces.first;
    const lm_point_record *points = lm_physics.points + tree->points.first;
    lm_matrix m = lm_world.matrices[object];
    grid_search grid;
    to_grid(&m, tree, search, &grid);
    m.origin = lm_matrix_point(&m, tree->origin);
    lm_matrix_scale(&m, tree->step);
    lm_triangle triangle = {.object = object};

    /* Counted from 1, a node's children are 2n and 2n + 1, so the walk needs no stack. */
    uint32_t leaves = 1u << tree->depth, node = 1;
    do {
        bool meets = node_meets(&grid, &nodes[node - 1]);
        if (meets && node < leaves) {
            node *= 2;
            continue;
        }
        if (meets) {
            uint64_t start = (uint64_t)(node - leaves) * tree->faces.count;
            const lm_face_record *end = faces + ((start + tree->faces.count) >> tree->depth);
            for (const lm_face_record *f = faces + (start >> tree->depth); f < end; f++) {
                const int16_t *at[3] = {points[f->points[0]].at, points[f->points[1]].at,
                                        points[f->points[2]].at};
                if (!face_meets(&grid, at[0], at[1], at[2])) continue;
                for (int i = 0; i < 3; i++)
                    triangle.corners[i] = lm_matrix_point(&m, lm_v3(at[i][0], at[i][1], at[i][2]));
                if (lm_triangle_finish(&triangle)) search->visit(search, &triangle);
                if (search->done) return;
            }
        }
        for (node++; node % 2 == 0;) node /= 2;
    } while (node != 1);
}

void lm_search_polygon(lm_search *search, const lm_vec3 *corners, int count, lm_index object,
                       bool beyond)
{
    for (int i = 2; i < count && !search->done; i++) {
        lm_triangle part = {.corners = {corners[0], corners[i - 1], corners[i]},
                            .object = object,
                            .beyond = beyond};
        if (lm_triangle_finish(&part)) search->visit(search, &part);
    }
}

lm_box lm_tree_bounds(lm_index object)
{
    const lm_tree_record *tree = &lm_physics.trees[lm_collider_of(object)->tree];
    return (lm_box){tree->origin, lm_mul(tree->step, LM_GRID)};
}
