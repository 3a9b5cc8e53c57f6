/* A game that logs, before each step, the tree of views that the runtime plans for its camera. */
#include "core/draw/views.h"
#include "core/game/cameras.h"
#include "core/world/pose.h"

#include <stdio.h>
#include <string.h>

/* A line has the portals on the way to the view, whether it is open, its area and its eye. */
static void log_children(const lm_view *view, char *path, size_t room)
{
    size_t length = strlen(path);
    for (const lm_view *child = view->children; child; child = child->sibling) {
        const char *name = lm_object_get_name(lm_handle_of(child->portal->object));
        snprintf(path + length, room - length, "/%s", name);
        lm_vec3 eye = child->open ? child->eye.origin : lm_v3(0, 0, 0);
        fprintf(stderr, "view %s %d %g %g %g %g\n", path, child->open, (double)child->area,
                (double)eye.x, (double)eye.y, (double)eye.z);
        log_children(child, path, room);
    }
}

static void update(void)
{
    char path[256] = "";
    lm_pose_save();
    lm_camera camera = lm_cameras_current();
    lm_view_tree tree = lm_views_plan(&camera);
    fprintf(stderr, "tree %u\n", (unsigned)tree.dropped);
    log_children(tree.open[0], path, sizeof path);
    lm_pose_restore();
}

int main(void) { return lm_game_run(&(lm_game){.update = update}); }
