/* The calls for the frustum walls. */
#include <string.h>

#include "../../physics/walls.h"
#include "../cameras.h"
#include "calls.h"

bool lm_walls_planes(float near_distance, float far_distance, lm_plane planes[LM_WALL_COUNT])
{
    LM_REQUIRE_LEVEL();
    lm_camera camera = lm_cameras_current();
    return lm_walls_fit(&camera, near_distance, far_distance, planes);
}

const char *const *lm_walls_update(float near_distance, float far_distance)
{
    LM_REQUIRE_LEVEL();
    lm_camera camera = lm_cameras_current();
    return lm_walls_raise(&camera, near_distance, far_distance) ? lm_walls_names() : NULL;
}

bool lm_walls_remove(void)
{
    bool were_up = lm_walls_are_up();
    if (were_up) lm_walls_lower();
    return were_up;
}

const char *const *lm_walls_names(void)
{
    static const char *names[LM_WALL_COUNT];
    for (int i = 0; lm_physics.walls && i < LM_WALL_COUNT; i++)
        names[i] = lm_scene.text + lm_physics.walls->names[i];
    return names;
}

bool lm_walls_has_tag(int wall, const char *tag)
{
    for (uint32_t i = 0; tag && i < lm_physics.wall_tag_count; i++) {
        const lm_wall_tag_record *record = &lm_physics.wall_tags[i];
        if (record->wall == (uint32_t)wall && strcmp(lm_scene.text + record->text, tag) == 0)
            return true;
    }
    return false;
}
