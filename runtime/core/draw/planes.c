#include "planes.h"

#include "eclipse.h"

static lm_planes seen; /* in the world */

/* The plane where a x + b y + c z + d is zero in view space. */
static lm_plane from_view(const lm_view *view, float a, float b, float c, float d)
{
    lm_vec3 in_view = {a, b, c}, normal = lm_matrix_project(&view->to_view, in_view);
    float squared = lm_dot(normal, normal), k = squared > LM_TINY ? 1 / sqrtf(squared) : 0;
    return (lm_plane){lm_mul(normal, k), (lm_dot(in_view, view->to_view.origin) + d) * k};
}

void lm_planes_begin(const lm_view *view, const lm_camera *camera)
{
    lm_rect box = lm_window_bounds(&view->window);
    float left = box.left * (2.0f / LM_SCREEN_WIDTH) - 1,
          right = box.right * (2.0f / LM_SCREEN_WIDTH) - 1;
    float top = 1 - box.top * (2.0f / LM_SCREEN_HEIGHT),
          bottom = 1 - box.bottom * (2.0f / LM_SCREEN_HEIGHT);
    float flat = camera->orthographic, deep = 1 - flat; /* w is flat + deep * z */
    const lm_view *eclipse = lm_eclipse_find(view);
    seen.sides[0] = from_view(view, 1, 0, -left * deep, -left * flat);
    seen.sides[1] = from_view(view, -1, 0, right * deep, right * flat);
    seen.sides[2] =
        eclipse ? lm_eclipse_plane(eclipse) : from_view(view, 0, 0, -1, camera->frustum.clip_end);
    seen.sides[3] = from_view(view, 0, -1, top * deep, top * flat);
    seen.sides[4] = from_view(view, 0, 1, -bottom * deep, -bottom * flat);
    seen.sides[5] = from_view(view, 0, 0, 1, -camera->frustum.clip_start);
    seen.clip_count = 0;
}

void lm_planes_add_exit(lm_clip_plane exit) { seen.clips[seen.clip_count++] = exit; }

bool lm_planes_see(const lm_sphere *sphere)
{
    lm_planes near;
    return lm_planes_narrow(sphere, NULL, &near);
}

LM_HOT_PLAN bool lm_planes_narrow(const lm_sphere *sphere, const lm_plane *cut, lm_planes *near)
{
    near->side_count = near->clip_count = 0;
    for (uint32_t i = 0; i < LM_VIEW_SIDES; i++) {
        float height = lm_plane_distance(&seen.sides[i], sphere->center);
        if (!(height >= -sphere->radius)) return false;
        if (height < sphere->radius) near->sides[near->side_count++] = seen.sides[i];
    }
    if (seen.clip_count) {
        float height = lm_plane_distance(&seen.clips[0].plane, sphere->center);
        if (height < -sphere->radius) return false;
        if (height < sphere->radius) near->clips[near->clip_count++] = seen.clips[0];
    }
    near->cuts_body = cut != NULL;
    if (cut) near->clips[near->clip_count++] = (lm_clip_plane){*cut, 0, 0};
    return true;
}

static lm_plane in_mesh(const lm_plane *plane, const lm_matrix *placed)
{
    return (lm_plane){lm_matrix_project(placed, plane->normal),
                      lm_plane_distance(plane, placed->origin)};
}

LM_HOT_PLAN void lm_planes_into_mesh(lm_planes *near, const lm_matrix *placed)
{
    for (uint32_t i = 0; i < near->side_count; i++)
        near->sides[i] = in_mesh(&near->sides[i], placed);
    for (lm_clip_plane *clip = near->clips; clip < near->clips + near->clip_count; clip++) {
        clip->plane = in_mesh(&clip->plane, placed);
        /* A stored vertex may have been rounded by half a step along each axis. */
        float rounding = lm_dot(lm_abs(clip->plane.normal), lm_v3(0.5f, 0.5f, 0.5f));
        clip->flush += rounding;
        clip->overlap += rounding;
    }
}
