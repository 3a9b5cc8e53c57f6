#include "thinning.h"

#include "touch.h"

static int column(float coordinate, float half)
{
    return (int)lm_clamp((coordinate / half + 1) * LM_THINNING_GRID / 2, 0, LM_THINNING_GRID - 1);
}

/* `normal` and `arm` are in the body's own space. */
static int cell_of(lm_vec3 half, lm_vec3 normal, lm_vec3 arm)
{
    int x = column(arm.x, half.x), y = column(arm.y, half.y), z = column(arm.z, half.z);
    int axis = lm_longest_axis(normal);
    int side = 2 * axis + ((axis == 0 ? normal.x : axis == 1 ? normal.y : normal.z) > 0);
    return (side * LM_THINNING_GRID + (axis == 0 ? y : x)) * LM_THINNING_GRID + (axis == 2 ? y : z);
}

static void consider(lm_search *search, const lm_triangle *triangle)
{
    lm_thinning *thinning = (lm_thinning *)search;
    const lm_body *body = thinning->body;
    lm_touch touch;
    enum lm_facing facing = lm_touch_face(body, triangle, thinning->margin, &touch);
    bool astride = facing == LM_ASTRIDE;
    if (astride ? !lm_touch_astride(body, triangle, thinning->margin, &touch) : facing == LM_CLEAR)
        return;
    lm_vec3 normal = lm_matrix_project(&body->frame, touch.normal);
    for (const lm_touch_point *p = touch.points; p < touch.points + touch.count; p++) {
        int at = 2 * cell_of(body->half, normal, lm_matrix_project(&body->frame, p->arm)) + astride;
        /* Of points that are as near as each other, the outermost steadies a box best. */
        float gap = p->gap - body->slop * lm_square(p->arm) / (body->outer * body->outer);
        if (gap >= thinning->gaps[at]) continue;
        thinning->gaps[at] = gap;
        thinning->kept[at] = *triangle;
    }
}

void lm_thinning_begin(lm_thinning *thinning, const lm_body *body, const lm_box *box,
                       lm_triangle *room)
{
    thinning->search = (lm_search){.box = *box, .visit = consider};
    thinning->body = body;
    thinning->margin = box->half.x - body->box.half.x;
    thinning->kept = room;
    for (int i = 0; i < LM_THINNED; i++) thinning->gaps[i] = thinning->margin;
}

uint32_t lm_thinning_list(const lm_thinning *thinning, const lm_triangle **list)
{
    uint32_t count = 0;
    for (int i = 0; i < LM_THINNED; i++)
        if (thinning->gaps[i] < thinning->margin) list[count++] = &thinning->kept[i];
    return count;
}
