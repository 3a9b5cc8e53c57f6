#include "patches.h"

#include "../base/budget.h"
#include "ground.h"

#define MAX_PATCHES 6
#define FACE_WORK 3 /* for a box and one triangle */
#define ASTRIDE_WORK 10

static lm_patch patches[MAX_PATCHES];
static int count;
static float lost_gap; /* the least of any touch that found no room */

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
    float best = 0, least = 0, liking = 0.05f / lm_max(lm_length(p->arm), 1e-6f);
    for (int i = 0; i < touch->count; i++) {
        float score = liking * lm_square(p[i].arm) - p[i].gap;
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
    bool full = count == MAX_PATCHES;
    lm_patch *patch = &patches[full ? 0 : count++];
    if (full) {
        for (lm_patch *p = patches + 1; p < patches + count; p++)
            if (lm_touch_gap(&p->touch) > lm_touch_gap(&patch->touch)) patch = p;
        float kept = lm_touch_gap(&patch->touch), gap = lm_touch_gap(touch);
        lost_gap = lm_min(lost_gap, lm_max(kept, gap));
        if (kept < gap) return NULL;
    }
    patch->touch.normal = touch->normal;
    patch->touch.count = patch->triangle_count = 0;
    patch->object = triangle->object;
    patch->beyond = triangle->beyond;
    return patch;
}

static void merge(const lm_body *body, const lm_touch *touch, const lm_triangle *triangle)
{
    lm_patch *patch = patch_for(touch, triangle);
    if (!patch) return;
    const lm_touch_point *point = touch->points;
    if (patch->triangle_count == 0)
        patch->level = lm_dot(touch->normal, point->arm) - point->gap + 2 * body->slop;
    if (patch->triangle_count < LM_PATCH_TRIANGLES)
        patch->triangles[patch->triangle_count] = triangle;
    patch->triangle_count++;
    if (body->shape == LM_SPHERE && patch->touch.count > 0) {
        if (point->gap < patch->touch.points[0].gap) patch->touch.points[0] = *point;
        return;
    }
    for (int i = 0; i < touch->count; i++) {
        if (patch->touch.count == LM_TOUCH_POINTS) lm_touch_reduce(&patch->touch);
        patch->touch.points[patch->touch.count++] = touch->points[i];
    }
}

/* Whether the patch keeps the body from reaching the triangle, as one floor tile hides the side of
 * the next. */
static bool hides(const lm_body *body, const lm_patch *patch, const lm_triangle *triangle)
{
    for (int i = 0; i < 3; i++)
        if (lm_dot(patch->touch.normal, lm_sub(triangle->corners[i], body->frame.origin)) >
            patch->level)
            return false;
    return true;
}

static bool shields(const lm_body *body, const lm_patch *front, const lm_patch *back)
{
    if (back->triangle_count > LM_PATCH_TRIANGLES ||
        lm_dot(front->touch.normal, back->touch.normal) > 0.999f)
        return false;
    for (int i = 0; i < back->triangle_count; i++)
        if (!hides(body, front, back->triangles[i])) return false;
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

/* Returns the work that it took. */
static uint32_t gather(const lm_body *body, float reach, const lm_nearby *nearby)
{
    static const lm_triangle *astride[LM_MAX_NEARBY];
    lm_touch touch;
    int astride_count = count = 0;
    for (uint32_t i = 0; i < nearby->count; i++) {
        enum lm_facing facing = lm_touch_face(body, nearby->triangles[i], reach, &touch);
        if (facing == LM_TOUCHING) merge(body, &touch, nearby->triangles[i]);
        if (facing == LM_ASTRIDE) astride[astride_count++] = nearby->triangles[i];
    }
    uint32_t work = FACE_WORK * nearby->count;
    for (int i = 0, faces = count; i < astride_count; i++) {
        int face = 0;
        while (face < faces && !hides(body, &patches[face], astride[i])) face++;
        if (face < faces) continue;
        work += ASTRIDE_WORK;
        if (lm_touch_astride(body, astride[i], reach, &touch)) merge(body, &touch, astride[i]);
    }
    return body->shape == LM_BOX ? work : work / 3;
}

lm_patches lm_patches_find(lm_body *body, float reach)
{
    lm_box box = lm_box_grow(&body->box, reach);
    const lm_nearby *nearby = lm_nearby_find(body, &box);
    const lm_triangle *ground = lm_ground_find(body, nearby, &reach, &patches->touch);
    uint32_t work = nearby->count;
    if (ground) {
        count = patches->touch.count > 0;
        patches->object = ground->object;
        patches->beyond = ground->beyond;
    } else {
        lost_gap = reach;
        work += gather(body, reach, nearby);
        if (lost_gap < body->slop) lm_budget_hit(LM_BUDGET_PATCHES);
    }
    body->pressed = nearby->incomplete;
    for (int i = count; i-- > 0;) {
        if (is_shielded(body, &patches[i]))
            patches[i] = patches[--count];
        else
            body->pressed |= lm_touch_gap(&patches[i].touch) < -body->inner / 4;
    }
    return (lm_patches){patches, count, reach, work};
}
