#include "doorway.h"

#include "burial.h"
#include "crossing.h"
#include "scenery.h"

/* A search of the room in front of one end of the pair. */
typedef struct {
    lm_search search;
    lm_search *client;
    lm_plane plane;
    float skin;
    const lm_matrix *back; /* brings what is found through the portal, if it is beyond */
} room_search;

LM_HOT static void visit_in_room(lm_search *search, const lm_triangle *triangle)
{
    const room_search *room = (room_search *)search;
    if (!lm_box_meets_plane(&search->box, &triangle->plane)) return;
    const lm_vec3 *c = triangle->corners;
    float d[3];
    for (int i = 0; i < 3; i++) d[i] = lm_plane_distance(&room->plane, c[i]);
    if (lm_max(d[0], lm_max(d[1], d[2])) <= room->skin) return;

    /* Cutting off what only just pokes through the portal would make slivers, and take time. */
    bool is_whole = lm_min(d[0], lm_min(d[1], d[2])) >= -room->skin / 16;
    if (is_whole && !room->back) {
        room->client->visit(room->client, triangle);
    } else {
        lm_vec3 front[4] = {c[0], c[1], c[2]};
        int count = is_whole ? 3 : lm_polygon_clip(c, 3, &room->plane, front);
        for (int i = 0; room->back && i < count; i++)
            front[i] = lm_matrix_point(room->back, front[i]);
        lm_search_polygon(room->client, front, count, triangle->object, room->back != NULL);
    }
    search->done = room->client->done;
}

static void search_far_room(const lm_portal *portal, int kinds, lm_search *client)
{
    const lm_portal *exit = portal->partner;
    lm_matrix there = lm_portal_matrix(portal), back = lm_portal_matrix(exit);
    lm_search search = {lm_box_transform(&there, &client->box),
                        lm_matrix_vector(&there, client->ray), visit_in_room, client->done};
    room_search room = {search, client, lm_portal_plane(exit), lm_mouth_skin(exit), &back};
    lm_scenery_search(kinds, &room.search);
}

/* A flat frame round the aperture, wider than the search's box. */
static void search_rim(const lm_portal *portal, lm_vec3 normal, lm_search *search)
{
    static const float rectangle[][2] = {{1, 1}, {-1, 1}, {-1, -1}, {1, -1}};
    static const float ellipse[][2] = {
        {1, 0},  {0.866f, 0.5f},   {0.5f, 0.866f},   {0, 1},  {-0.5f, 0.866f}, {-0.866f, 0.5f},
        {-1, 0}, {-0.866f, -0.5f}, {-0.5f, -0.866f}, {0, -1}, {0.5f, -0.866f}, {0.866f, -0.5f}};
    const float(*outline)[2] = portal->ellipse ? ellipse : rectangle;
    int count = portal->ellipse ? 12 : 4;
    const lm_box *box = &search->box;
    const lm_matrix *m = &lm_world.matrices[portal->object];
    float spread = 1 + 2 * lm_length(box->half) / lm_mouth_radius(portal);
    lm_vec3 a = LM_ZERO, b = LM_ZERO;
    for (int i = 0; i <= count; i++, a = b) {
        const float *at = outline[i % count];
        b = lm_matrix_vector(m, lm_v3(at[0] * portal->half_width, 0, at[1] * portal->half_height));
        if (i == 0) continue;
        lm_vec3 near_a = lm_add(m->origin, a), inward = lm_cross(normal, lm_sub(b, a));
        if (lm_dot(inward, lm_sub(box->center, near_a)) > lm_box_reach(box, inward)) continue;
        lm_vec3 side[4] = {near_a, lm_add(m->origin, b), lm_step_by(m->origin, b, spread),
                           lm_step_by(m->origin, a, spread)};
        lm_search_polygon(search, side, 4, portal->object, false);
    }
}

/* Walls up the aperture on the body's side of whatever buries its way out. */
static void search_wall(const lm_portal *portal, lm_vec3 origin, lm_search *search)
{
    lm_plane edge;
    if (!lm_burial_find(portal, origin, &edge)) return;
    lm_vec3 aperture[4], wall[5];
    for (int i = 0; i < 4; i++) {
        lm_vec3 corner = {i == 1 || i == 2 ? portal->half_width : -portal->half_width, 0,
                          i < 2 ? -portal->half_height : portal->half_height};
        aperture[i] = lm_matrix_point(&lm_world.matrices[portal->object], corner);
    }
    int count = lm_polygon_clip(aperture, 4, &edge, wall);
    lm_search_polygon(search, wall, count, portal->object, false);
}

bool lm_doorway_reaches(const lm_portal *portal, const lm_box *box)
{
    lm_plane plane = lm_portal_plane(portal);
    return lm_plane_distance(&plane, box->center) - lm_box_reach(box, plane.normal) <=
           lm_mouth_skin(portal);
}

void lm_doorway_search(const lm_portal *portal, lm_vec3 origin, int kinds, lm_search *search)
{
    room_search room = {*search, search, lm_portal_plane(portal), lm_mouth_skin(portal), NULL};
    room.search.visit = visit_in_room;
    lm_scenery_search(kinds, &room.search);
    if (kinds & LM_SCENERY_STILL) search_rim(portal, room.plane.normal, search);
    if (!lm_mouth_is_joined(portal)) return;
    if (kinds & LM_SCENERY_STILL) search_wall(portal, origin, search);
    search_far_room(portal, kinds, search);
}
