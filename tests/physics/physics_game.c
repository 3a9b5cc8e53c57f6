/* The game of every physics test. It logs each callback, and takes its orders from the scene: the
 * object "Orders" has a text property for each step in which something is to be done, named by the
 * step's number. It holds calls such as "velocity Crate 1 0 0", separated by semicolons. */
#include <stdio.h>
#include <string.h>

#include "liminal.h"

static int step;
static lm_object spawned;

static const char *name_of(lm_object object)
{
    return lm_object_exists(object) ? lm_object_get_name(object) : "none";
}

static void cast(lm_object ignore, lm_vec3 origin, lm_vec3 direction, float length)
{
    lm_hit hit;
    if (!lm_ray_cast(origin, direction, length, ignore, &hit)) {
        lm_game_log("ray %d none", step);
        return;
    }
    lm_game_log("ray %d %s %f %f %f %f %f %f %f", step, name_of(hit.object), (double)hit.point.x,
                (double)hit.point.y, (double)hit.point.z, (double)hit.normal.x,
                (double)hit.normal.y, (double)hit.normal.z, (double)hit.distance);
}

static void log_planes(float near_distance, float far_distance)
{
    lm_plane planes[LM_WALL_COUNT];
    if (!lm_walls_planes(near_distance, far_distance, planes)) {
        lm_game_log("plane %d none", step);
        return;
    }
    for (const lm_plane *p = planes; p < planes + LM_WALL_COUNT; p++)
        lm_game_log("plane %d %.7f %.7f %.7f %f", step, (double)p->normal.x, (double)p->normal.y,
                    (double)p->normal.z, (double)p->constant);
}

static void obey(const char *order)
{
    char call[32] = "", name[64] = "", second[64] = "";
    float n[7] = {0};
    sscanf(order, "%31s %63[^ ;] %f %f %f %f %f %f %f", call, name, n, n + 1, n + 2, n + 3, n + 4,
           n + 5, n + 6);
    sscanf(order, "%*s %*s %63[^ ;]", second);
    lm_object object = strcmp(name, "spawned") == 0 ? spawned : lm_object_find(name);
    lm_vec3 a = {n[0], n[1], n[2]}, b = {n[3], n[4], n[5]};
#define ON(word) if (strcmp(call, word) == 0)
    ON("velocity") lm_body_set_velocity(object, a);
    ON("spin") lm_body_set_spin(object, a);
    ON("gravity") lm_body_set_gravity(object, a);
    ON("impulse") lm_body_apply_impulse(object, a, b);
    ON("respawn") lm_player_respawn();
    ON("wake") lm_body_wake(object);
    ON("wake_tagged") lm_game_log("tagged %d %d", step, lm_body_wake_tagged(name));
    ON("show") lm_object_set_visible(object, n[0] != 0);
    ON("open") lm_portal_set_open(object, n[0] != 0);
    ON("link") lm_portal_link(object, lm_object_find(second));
    ON("destroy") lm_object_destroy(object);
    ON("spawn") lm_game_log("spawned %d %s", step, name_of(spawned = lm_object_spawn(object)));
    ON("ray") cast(object, a, b, n[6]);
    ON("planes") log_planes(n[0], n[1]);
    ON("walls") lm_game_log("walls %d %d", step, lm_walls_update(n[0], n[1]) != NULL);
    ON("no_walls") lm_game_log("walls %d %d", step, lm_walls_remove());
    ON("wall_name") lm_game_log("name %d %s", step, lm_walls_names()[(int)n[0]]);
    ON("wall_tag") lm_game_log("tag %d %d", step, lm_walls_has_tag((int)n[0], name));
    ON("place")
    {
        lm_transform transform = lm_object_get_transform(object);
        transform.position = a;
        lm_object_set_transform(object, transform);
    }
}

static void update(void)
{
    char key[16];
    snprintf(key, sizeof key, "%d", ++step);
    const char *orders = lm_property_get_text(lm_object_find("Orders"), key, NULL);
    for (; orders; orders = strchr(orders, ';')) obey(orders += *orders == ';');
}

static void contact(lm_object body, const lm_hit *hit)
{
    lm_game_log("contact %d %s %s %d %f %f", step, name_of(body), name_of(hit->object), hit->wall,
                (double)hit->normal.z, (double)hit->speed);
    if (lm_object_has_tag(body, "fragile")) lm_object_destroy(body);
}

static void trigger(lm_object volume, lm_object visitor, bool entered)
{
    lm_game_log("trigger %d %s %s %d", step, name_of(volume), name_of(visitor), entered);
    if (lm_object_has_tag(volume, "fragile")) lm_object_destroy(volume);
}

static void cross(lm_object traveller, lm_object portal)
{
    lm_game_log("cross %d %s %s", step, name_of(traveller), name_of(portal));
}

int main(void)
{
    return lm_game_run(
        &(lm_game){.update = update, .contact = contact, .trigger = trigger, .cross = cross});
}
