#include "portal.h"

#include "../base/arena.h"

lm_portal *lm_portals;

const char *lm_portals_open(void)
{
    LM_ADOPT(lm_portals);
    if (!LM_TAKE(lm_portals, lm_scene.portal_count)) return LM_OUT_OF_MEMORY;
    for (uint32_t i = 0; i < lm_scene.portal_count; i++) {
        const lm_portal_record *record = &lm_scene.portals[i];
        lm_portals[i] = (lm_portal){
            .partner = record->partner == LM_NONE ? NULL : &lm_portals[record->partner],
            .object = (lm_index)record->object,
            .open = true,
            .exit_only = record->flags & LM_PORTAL_EXIT_ONLY,
            .ellipse = record->flags & LM_PORTAL_ELLIPSE,
            .carries_gravity = record->flags & LM_PORTAL_CARRIES_GRAVITY,
            .half_width = record->width / 2,
            .half_height = record->height / 2,
            .time_offset = record->time_offset,
        };
    }
    return NULL;
}

lm_portal *lm_portal_of(lm_index index)
{
    for (uint32_t i = 0; index != LM_NO_INDEX && i < lm_scene.portal_count; i++)
        if (lm_portals[i].object == index) return &lm_portals[i];
    return NULL;
}

void lm_portal_unlink(lm_portal *portal)
{
    if (portal->partner) portal->partner->partner = NULL;
    portal->partner = NULL;
}

void lm_portal_destroy(lm_index index)
{
    for (lm_portal *portal; (portal = lm_portal_of(index));) {
        lm_portal_unlink(portal);
        portal->object = LM_NO_INDEX;
    }
}

bool lm_portal_contains(const lm_portal *portal, lm_vec3 local)
{
    if (fabsf(local.x) > portal->half_width || fabsf(local.z) > portal->half_height) return false;
    float x = local.x / portal->half_width, z = local.z / portal->half_height;
    return !portal->ellipse || x * x + z * z <= 1;
}

lm_plane lm_portal_plane(const lm_portal *portal)
{
    const lm_matrix *m = &lm_world.matrices[portal->object];
    lm_vec3 normal = lm_normalize(lm_mul(m->y, -1.0f));
    return (lm_plane){normal, -lm_dot(normal, m->origin)};
}

lm_matrix lm_portal_matrix(const lm_portal *entry)
{
    lm_matrix turned = lm_world.matrices[entry->partner->object];
    lm_matrix_scale(&turned, lm_v3(-1, -1, 1));
    lm_matrix into = lm_matrix_invert(&lm_world.matrices[entry->object]);
    return lm_matrix_mul(&turned, &into);
}

void lm_portal_pair(lm_portal *portal, lm_portal *other)
{
    lm_portal_unlink(portal);
    lm_portal_unlink(other);
    portal->open = true;
    portal->exit_only = false;
    lm_index other_object = other->object;
    *other = *portal;
    other->object = other_object;
    other->time_offset = -portal->time_offset;
    other->partner = portal;
    portal->partner = other;
}
