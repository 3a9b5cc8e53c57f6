#include "patches.h"

#include "nearby.h"

#define MAX_PATCHES 6

static lm_patch patches[MAX_PATCHES];
static int count;

float lm_touch_gap(const lm_touch *touch)
{
    float gap = touch->points[0].gap;
    for (int i = 1; i < touch->count; i++) gap = lm_min(gap, touch->points[i].gap);
    return gap;
}

/* The deepest, with a liking for corners; the furthest from it; and the furthest to each side. */
void lm_touch_reduce(lm_touch *touch)
{
    if (touch->count <= 4) return;
    const lm_touch_point *p = touch->points;
    int chosen[4] = {0};
    float best = 0, least = 0;
    for (int i = 0; i < touch->count; i++) {
        float score = 0.1f * lm_length(p[i].arm) - p[i].gap;
        if (i > 0 && score <= best) continue;
        best = score;
        chosen[0] = i;
    }
    lm_vec3 first = p[chosen[0]].arm;
    best = 0;
    for (int i = 0; i < touch->count; i++) {
        float score = lm_square(lm_sub(p[i].arm, first));
        if (score <= best) continue;
        best = score;
        chosen[1] = i;
    }
    lm_vec3 across = lm_cross(lm_sub(p[chosen[1]].arm, first), touch->normal);
    float aside = 0.01f * best; /* a point nearer to the line than this adds nothing */
    best = aside;
    least = -aside;
    chosen[2] = chosen[3] = -1;
    for (int i = 0; i < touch->count; i++) {
        float score = lm_dot(lm_sub(p[i].arm, first), across);
        if (score > best) chosen[2] = i;
        if (score < least) chosen[3] = i;
        best = lm_max(best, score);
        least = lm_min(least, score);
    }
    static lm_touch_point kept[4];
    touch->count = 0;
    for (int i = 0; i < 4; i++)
        if (chosen[i] >= 0) kept[touch->count++] = p[chosen[i]];
    for (int i = 0; i < touch->count; i++) touch->points[i] = kept[i];
}

/* The patch that a touch belongs to. Once all are taken, it replaces one that is further off. */
static lm_patch *patch_for(const lm_touch *touch, const lm_triangle *triangle)
{
    for (lm_patch *p = patches; p < patches + count; p++)
        if (p->object == triangle->object && p->beyond == triangle->beyond &&
            lm_dot(p->touch.normal, touch->normal) > 0.999f)
            return p;
    lm_patch *patch = &patches[count < MAX_PATCHES ? count++ : 0];
    if (patch->touch.count > 0) {
        for (lm_patch *p = patches + 1; p < patches + count; p++)
            if (lm_touch_gap(&p->touch) > lm_touch_gap(&patch->touch)) patch = p;
        if (lm_touch_gap(&patch->touch) < lm_touch_gap(touch)) return NULL;
    }
    patch->touch.normal = touch->normal;
    patch->touch.count = patch->triangle_count = 0;
    patch->object = triangle->object;
    patch->beyond = triangle->beyond;
    return patch;
}

static void merge(const lm_touch *touch, const lm_triangle *triangle)
{
    lm_patch *patch = patch_for(touch, triangle);
    if (!patch) return;
    if (patch->triangle_count < LM_PATCH_TRIANGLES)
        patch->triangles[patch->triangle_count] = triangle;
    patch->triangle_count++;
    for (int i = 0; i < touch->count; i++) {
        if (patch->touch.count == LM_TOUCH_POINTS) lm_touch_reduce(&patch->touch);
        patch->touch.points[patch->touch.count++] = touch->points[i];
    }
}

/* Whether `front` keeps the body from reaching `back`, as a floor tile hides the side of the next.
 */
static bool shields(const lm_body *body, const lm_patch *front, const lm_patch *back)
{
    lm_vec3 normal = front->touch.normal;
    if (back->triangle_count > LM_PATCH_TRIANGLES || lm_dot(normal, back->touch.normal) > 0.999f)
        return false;
    const lm_touch_point *point = &front->touch.points[0];
    float level = lm_dot(normal, point->arm) - point->gap + 2 * body->slop;
    for (int i = 0; i < back->triangle_count; i++)
        for (int corner = 0; corner < 3; corner++)
            if (lm_dot(normal, lm_sub(back->triangles[i]->corners[corner], body->frame.origin)) >
                level)
                return false;
    return true;
}

/* Of two that shield each other, the one that bears more weight stays. */
static bool is_shielded(const lm_body *body, const lm_patch *patch)
{
    for (const lm_patch *p = patches; p < patches + count; p++) {
        if (p == patch || !shields(body, p, patch)) continue;
        float more = lm_dot(lm_sub(patch->touch.normal, p->touch.normal), body->gravity);
        if (more >= 0 || !shields(body, patch, p)) return true;
    }
    return false;
}

int lm_patches_find(lm_body *body, lm_patch **found)
{
    static lm_touch touch;
    lm_box box = lm_box_grow(&body->box, body->reach);
    const lm_nearby *nearby = lm_nearby_find(body, &box);
    count = 0;
    for (int i = 0; i < MAX_PATCHES; i++) patches[i].touch.count = 0;
    for (uint32_t i = 0; i < nearby->count; i++)
        if (lm_touch_triangle(body, nearby->triangles[i], body->reach, &touch))
            merge(&touch, nearby->triangles[i]);
    body->pressed |= nearby->incomplete;
    for (int i = count; i-- > 0;) {
        if (is_shielded(body, &patches[i]))
            patches[i] = patches[--count];
        else
            body->pressed |= lm_touch_gap(&patches[i].touch) < -body->inner / 4;
    }
    *found = patches;
    return count;
}
