/* The calls that open, close, link and shoot portals. */
#include "../../physics/crossing.h"
#include "../gun.h"
#include "calls.h"

static lm_portal *find(lm_object object) { return lm_portal_of(lm_index_of(object)); }

void lm_portal_set_open(lm_object object, bool open)
{
    lm_portal *portal = find(object);
    if (portal) portal->open = open;
    if (portal && portal->partner) portal->partner->open = open;
}

bool lm_portal_is_open(lm_object object)
{
    const lm_portal *portal = find(object);
    return portal && lm_portal_is_active(portal);
}

lm_object lm_portal_get_partner(lm_object object)
{
    const lm_portal *portal = find(object);
    return portal && portal->partner ? lm_handle_of(portal->partner->object) : LM_NO_OBJECT;
}

bool lm_portal_link(lm_object object, lm_object partner)
{
    lm_portal *portal = find(object), *other = find(partner);
    if (!portal || portal == other || (!other && partner != LM_NO_OBJECT)) return false;
    if (other)
        lm_portal_pair(portal, other);
    else
        lm_portal_unlink(portal);
    return true;
}

bool lm_portal_shoot(lm_object object, const char *tag)
{
    const lm_portal *portal = find(object);
    lm_matrix matrix;
    if (!portal || !lm_gun_aim(portal, tag ? tag : "", &matrix)) return false;
    lm_gun_clear(portal);
    lm_object_set_transform(object, lm_matrix_decompose(&matrix));
    lm_object_show(object);
    lm_portal_set_open(object, true);
    lm_crossing_note_leap(portal);
    return true;
}
