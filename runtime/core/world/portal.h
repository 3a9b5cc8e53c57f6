/* Portal pairs. An aperture lies in its object's XZ plane, with its front toward -Y. */
#ifndef LM_PORTAL_H
#define LM_PORTAL_H

#include "world.h"

typedef struct lm_portal {
    struct lm_portal *partner;
    lm_index object; /* LM_NO_INDEX once destroyed */
    bool open, exit_only, ellipse, carries_gravity;
    float half_width, half_height; /* in the object's own space */
    float time_offset;
} lm_portal;

/* There are lm_scene.portal_count of them. */
extern lm_portal *lm_portals;

#define LM_EACH_PORTAL(portal)                                                                     \
    for (const lm_portal *portal = lm_portals; portal < lm_portals + lm_scene.portal_count;        \
         portal++)

const char *lm_portals_open(void);
/* NULL if the object is no portal, or if `index` is LM_NO_INDEX. */
lm_portal *lm_portal_of(lm_index index);
/* Makes an open, two-way pair with the settings of `portal`. Former partners are left unlinked. */
void lm_portal_pair(lm_portal *portal, lm_portal *other);
void lm_portal_unlink(lm_portal *portal);
void lm_portal_destroy(lm_index index);

/* Whether the pair is there at all. An exit-only end is then a hole to come out of. */
static inline bool lm_portal_is_active(const lm_portal *portal)
{
    return portal->open && portal->partner && lm_is_shown(portal->object) &&
           lm_is_shown(portal->partner->object);
}

static inline bool lm_portal_can_enter(const lm_portal *portal)
{
    return !portal->exit_only && lm_portal_is_active(portal);
}

/* Whether a point in the portal's own space lies within the aperture's outline. */
bool lm_portal_contains(const lm_portal *portal, lm_vec3 local);
/* In world space, with a unit normal toward the front. */
lm_plane lm_portal_plane(const lm_portal *portal);
/* Takes what goes into `entry` to where it comes out. */
lm_matrix lm_portal_matrix(const lm_portal *entry);

#endif
