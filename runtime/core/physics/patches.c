#include "patches.h"

#include "../base/budget.h"
#include "ground.h"

#define FACE_WORK 3 /* for a box and one triangle */
#define ASTRIDE_WORK 10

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
    lm_touch_point kept[4];
    touch->count = 0;
    for (int i = 0; i < 4; i++)
        if (chosen[i] >= 0) kept[touch->count++] = p[chosen[i]];
    for (int i = 0; i < touch->count; i++) touch->points[i] = kept[i];
}

/* The patch that is furthest off, and its gap. There must be one. */
static lm_patch *furthest_patch(lm_patches *patches, float *gap)
{
    lm_patch *furthest = patches->items;
    *gap = lm_touch_gap(&furthest->touch);
    for (lm_patch *p = patches->items + 1; p < patches->items + patches->count; p++) {
        float own = lm_touch_gap(&p->touch);
        if (own <= *gap) continue;
        *gap = own;
        furthest = p;
    }
    return furthest;
}

/* The patch that gives way to a touch once all are taken, or NULL if the touch is further off. */
static lm_patch *give_way(lm_patches *patches, const lm_touch *touch)
{
    float widest, gap = lm_touch_gap(touch);
    lm_patch *furthest = furthest_patch(patches, &widest);
    patches->lost_gap = lm_min(patches->lost_gap, lm_max(widest, gap));
    return widest < gap ? NULL : furthest;
}

/* How near a touch must be to be worth finding. */
static float useful_reach(lm_patches *patches, const lm_body *body)
{
    if (patches->count < LM_MAX_PATCHES) return patches->reach;
    float widest;
    furthest_patch(patches, &widest);
    return lm_max(widest, body->reach);
}

/* The patch that a touch belongs to. Once all are taken, it replaces one that is further off. */
static lm_patch *patch_for(lm_patches *patches, const lm_touch *touch, const lm_triangle *triangle)
{
    for (lm_patch *p = patches->items; p < patches->items + patches->count; p++)
        if (p->object == triangle->object && p->beyond == triangle->beyond &&
            lm_dot(p->touch.normal, touch->normal) > 0.999f)
            return p;
    lm_patch *patch = patches->count < LM_MAX_PATCHES ? &patches->items[patches->count++]
                                                      : give_way(patches, touch);
    if (!patch) return NULL;
    patch->touch.normal = touch->normal;
    patch->touch.count = patch->triangle_count = 0;
    patch->object = triangle->object;
    patch->beyond = triangle->beyond;
    return patch;
}

static void merge(lm_patches *patches, const lm_body *body, const lm_touch *touch,
                  const lm_triangle *triangle)
{
    lm_patch *patch = patch_for(patches, touch, triangle);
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
static bool is_shielded(const lm_patches *patches, const lm_body *body, const lm_patch *patch)
{
    for (const lm_patch *p = patches->items; p < patches->items + patches->count; p++) {
        if (p == patch || !shields(body, p, patch)) continue;
        float more = lm_dot(lm_sub(patch->touch.normal, p->touch.normal), body->gravity);
        if (more >= 0 || !shields(body, patch, p)) return true;
    }
    return false;
}

static bool is_hidden(const lm_patches *patches, const lm_body *body, const lm_triangle *triangle)
{
    for (const lm_patch *p = patches->items; p < patches->items + patches->count; p++)
        if (hides(body, p, triangle)) return true;
    return false;
}

/* Faces come first, since they hide most of the triangles that the body lies astride. Returns false
 * if it gives up on the rest, because they would take the work beyond `limit`. */
static bool gather(lm_patches *patches, const lm_body *body, const lm_nearby *nearby,
                   uint32_t limit)
{
    static const lm_triangle *astride[LM_MAX_NEARBY];
    lm_touch touch;
    uint32_t astride_count = 0, exposed = 0;
    for (uint32_t i = 0; i < nearby->count; i++) {
        enum lm_facing facing = lm_touch_face(body, nearby->triangles[i], patches->reach, &touch);
        if (facing == LM_TOUCHING) merge(patches, body, &touch, nearby->triangles[i]);
        if (facing == LM_ASTRIDE) astride[astride_count++] = nearby->triangles[i];
    }
    for (uint32_t i = 0; i < astride_count; i++)
        if (!is_hidden(patches, body, astride[i])) astride[exposed++] = astride[i];
    uint32_t share = body->shape == LM_BOX ? 1 : 3, rest = ASTRIDE_WORK * exposed / share;
    patches->work += FACE_WORK * nearby->count / share;
    patches->whole_work = patches->work + rest;
    if (rest > 0 && patches->whole_work > limit) return false;
    patches->work += rest;
    for (uint32_t i = 0; i < exposed; i++)
        if (lm_touch_astride(body, astride[i], useful_reach(patches, body), &touch))
            merge(patches, body, &touch, astride[i]);
    return true;
}

bool lm_patches_find(lm_body *body, float reach, uint32_t limit, lm_patches *patches)
{
    lm_box box = lm_box_grow(&body->box, reach);
    const lm_nearby *nearby = lm_nearby_find(body, &box);
    lm_patch *items = patches->items;
    patches->reach = patches->lost_gap = reach;
    patches->work = patches->whole_work = nearby->work + nearby->count;
    const lm_triangle *ground = lm_ground_find(body, nearby, &patches->reach, &items->touch);
    patches->count = ground && items->touch.count > 0;
    if (ground) {
        items->object = ground->object;
        items->beyond = ground->beyond;
    } else {
        if (!gather(patches, body, nearby, limit)) return false;
        if (patches->lost_gap < body->slop) lm_budget_hit(LM_BUDGET_PATCHES);
    }
    body->pressed = nearby->incomplete;
    for (int i = patches->count; i-- > 0;) {
        if (is_shielded(patches, body, &items[i]))
            items[i] = items[--patches->count];
        else
            body->pressed |= lm_touch_gap(&items[i].touch) < -body->inner / 4;
    }
    return true;
}
