#include "gun.h"

#include "../physics/crossing.h"
#include "../physics/fitting.h"
#include "../physics/ray.h"
#include "player.h"

#define RANGE 1000.0f
#define MAX_DOORWAYS 4 /* that one shot goes through */
#define LEVEL 0.9f     /* the cosine of the slope of what still counts as a floor or a ceiling */

/* A shot goes through other portals as through any doorway, and meets the wall behind its own two.
 * `eye` and `up` turn with it. */
static bool trace(const lm_portal *portal, lm_matrix *eye, lm_vec3 *up, lm_ray *ray)
{
    lm_path path = {eye->origin, lm_step_by(eye->origin, lm_normalize(eye->z), -RANGE), 1, 1};
    const lm_portal *exit = NULL;
    for (int leg = 0; leg <= MAX_DOORWAYS; leg++) {
        *ray = (lm_ray){.from = path.from, .to = path.to};
        const lm_portal *entry = lm_crossing_find(&path, &ray->fraction);
        if (lm_ray_meets_scenery(ray, LM_NO_INDEX, exit)) return true;
        if (!entry) return false;
        if (entry == portal || entry == portal->partner) {
            *ray = (lm_ray){lm_lerp(path.from, path.to, ray->fraction * 0.99f), path.to,
                            .fraction = 1};
            return lm_ray_meets_uncut_scenery(ray);
        }
        lm_matrix through = lm_portal_matrix(entry);
        *eye = lm_matrix_mul(&through, eye);
        if (entry->carries_gravity) *up = lm_normalize(lm_matrix_vector(&through, *up));
        lm_crossing_follow(&path, entry, ray->fraction);
        exit = entry->partner;
    }
    return false;
}

bool lm_gun_aim(const lm_portal *portal, const char *tag, lm_matrix *matrix)
{
    const lm_body *player = lm_body_of(lm_player_index());
    if (!player) return false;
    lm_matrix eye = lm_player_eye();
    lm_vec3 up = player->frame.z;
    lm_ray ray;
    if (!trace(portal, &eye, &up, &ray)) return false;
    lm_site site = {.point = lm_lerp(ray.from, ray.to, ray.fraction),
                    .normal = ray.normal,
                    .stands = fabsf(lm_dot(ray.normal, up)) < LEVEL,
                    .tag = tag};
    site.up = lm_normalize(site.stands ? lm_flatten(up, ray.normal) : lm_cross(ray.normal, eye.x));
    return lm_square(site.up) > 0.5f && lm_fitting_find(portal, &site, matrix);
}

void lm_gun_clear(const lm_portal *portal)
{
    lm_plane plane = lm_portal_plane(portal);
    LM_EACH_BODY (body) {
        if (body->state < LM_ASLEEP || body->mouth != portal) continue;
        float depth = lm_body_support(body, lm_negate(plane.normal)) -
                      lm_plane_distance(&plane, body->frame.origin);
        body->frame.origin = lm_step_by(body->frame.origin, plane.normal, lm_max(depth, 0));
        body->mouth = NULL;
        lm_body_moved(body);
        lm_body_write(body);
        lm_body_rouse(body);
    }
}
