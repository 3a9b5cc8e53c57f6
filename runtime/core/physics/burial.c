/* Triangles have no back, so nothing says which side of a floor is the room. One spot of an exit is
 * therefore taken to be in the open: its middle, unless that is over nothing or inside a post and
 * another spot is not. Any other spot is buried if scenery cuts it off from that one, both in the
 * exit's plane and a little way into the room. The second way leads round bars and posts. */
#include "burial.h"

#include <string.h>

#include "../base/arena.h"
#include "crossing.h"
#include "ray.h"
#include "scenery.h"

/* What is known of a portal as an exit, until it or the scenery round it changes. */
typedef struct {
    lm_matrix matrix;
    uint32_t version, step;
    bool is_cut;  /* scenery may pass through the aperture */
    lm_vec3 open; /* the spot that is in the open */
} opening;

typedef struct {
    lm_search search;
    lm_plane plane;
} cut_search;

static opening *openings; /* by portal */

/* Spots lie this far in front of the exit, clear of the wall that it may be sunk into. */
static float standoff(const lm_portal *exit) { return 1.5f * lm_mouth_skin(exit); }

static lm_vec3 spot_at(const lm_portal *exit, float x, float z)
{
    lm_vec3 on = lm_matrix_point(&lm_world.matrices[exit->object], lm_v3(x, 0, z));
    return lm_step_by(on, lm_portal_plane(exit).normal, standoff(exit));
}

static lm_vec3 into_the_room(const lm_portal *exit, lm_vec3 spot)
{
    return lm_step_by(spot, lm_portal_plane(exit).normal, lm_mouth_radius(exit));
}

static bool is_clear(lm_vec3 from, lm_vec3 to)
{
    return !lm_ray_meets_uncut_scenery(&(lm_ray){.from = from, .to = to, .fraction = 1});
}

static bool is_over_ground(lm_vec3 spot)
{
    lm_vec3 down = lm_normalize(lm_physics.settings->gravity);
    float depth = lm_scenery_extent(down, lm_dot(spot, down)) - lm_dot(spot, down);
    return !is_clear(spot, lm_step_by(spot, down, 1.01f * depth));
}

static lm_vec3 find_open_spot(const lm_portal *exit)
{
    /* In half widths and half heights, from the middle outward. */
    static const float spots[][2] = {{0, 0},     {0, 0.5f},   {0, -0.5f}, {0.5f, 0},  {-0.5f, 0},
                                     {0, 0.95f}, {0, -0.95f}, {0.95f, 0}, {-0.95f, 0}};
    lm_vec3 best = LM_ZERO;
    int highest = -1;
    for (size_t i = 0; i < sizeof spots / sizeof *spots && highest < 3; i++) {
        lm_vec3 spot =
            spot_at(exit, spots[i][0] * exit->half_width, spots[i][1] * exit->half_height);
        int score = 2 * is_over_ground(spot) + is_clear(spot, into_the_room(exit, spot));
        if (score <= highest) continue;
        best = spot;
        highest = score;
    }
    return best;
}

static void find_cut(lm_search *search, const lm_triangle *triangle)
{
    int in_front = 0;
    for (int i = 0; i < 3; i++)
        in_front += lm_plane_distance(&((cut_search *)search)->plane, triangle->corners[i]) > 0;
    search->done = in_front % 3 != 0 && lm_box_meets_plane(&search->box, &triangle->plane);
}

static const opening *opening_of(const lm_portal *exit)
{
    opening *known = &openings[exit - lm_portals];
    const lm_matrix *m = &lm_world.matrices[exit->object];
    bool same = known->version == lm_scenery_version && memcmp(m, &known->matrix, sizeof *m) == 0;
    if (same && (known->step == lm_world.step || !lm_scenery_is_moving())) return known;

    /* A floor that only meets the aperture's edge does not cut it. */
    float edge = 0.01f * lm_min(exit->half_width, exit->half_height);
    lm_box aperture = {LM_ZERO, {exit->half_width - edge, 0, exit->half_height - edge}};
    lm_box box = {spot_at(exit, 0, 0), lm_box_transform(m, &aperture).half};
    known->step = lm_world.step;
    if (same && lm_scenery_is_still(&box)) return known;

    cut_search search = {{.box = box, .visit = find_cut}, lm_portal_plane(exit)};
    search.plane.constant -= standoff(exit);
    lm_scenery_search(LM_SCENERY_ALL, &search.search);
    *known = (opening){*m, lm_scenery_version, lm_world.step, search.search.done,
                       search.search.done ? find_open_spot(exit) : LM_ZERO};
    return known;
}

const char *lm_burial_open(void)
{
    LM_ADOPT(openings);
    if (!LM_TAKE(openings, lm_scene.portal_count)) return LM_OUT_OF_MEMORY;
    LM_EACH_PORTAL (portal)
        if (lm_bodies.capacity && lm_mouth_is_joined(portal)) opening_of(portal);
    return NULL;
}

bool lm_burial_find(const lm_portal *entry, lm_vec3 point, lm_plane *edge)
{
    const lm_portal *exit = entry->partner;
    const opening *known = opening_of(exit);
    if (!known->is_cut) return false;
    lm_vec3 local = lm_mouth_local(entry, point), spot = spot_at(exit, -local.x, local.z);
    lm_ray ray = {.from = spot, .to = known->open, .fraction = 1};
    if (!lm_ray_meets_uncut_scenery(&ray)) return false;
    lm_vec3 inside = into_the_room(exit, spot);
    if (is_clear(inside, into_the_room(exit, known->open)) && is_clear(spot, inside)) return false;
    if (edge) {
        lm_matrix back = lm_portal_matrix(exit);
        lm_vec3 along = lm_flatten(ray.normal, lm_portal_plane(exit).normal);
        lm_vec3 normal = lm_normalize(lm_matrix_vector(&back, along));
        lm_vec3 on = lm_matrix_point(&back, lm_lerp(ray.from, ray.to, ray.fraction));
        *edge = (lm_plane){normal, -lm_dot(normal, on)};
    }
    return true;
}
