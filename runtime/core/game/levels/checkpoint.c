#include "checkpoint.h"

#include "../../base/hash.h"
#include "../../physics/ray.h"
#include "../../scene/physics.h"
#include "../player.h"

#define LONGEST_FALL 50.0f /* metres to the ground under a spot, for a player of size 1 */

lm_checkpoint lm_checkpoint_get(void)
{
    const lm_player_start *start = lm_player_get_start();
    if (lm_player_index() == LM_NO_INDEX || !start->is_moved)
        return (lm_checkpoint){.kind = LM_AT_START};
    lm_transform pose = lm_matrix_decompose(&start->place);
    return (lm_checkpoint){.kind = start->mark ? LM_AT_MARK : LM_AT_SPOT,
                           .object = start->mark ? lm_hash(start->mark) : 0,
                           .position = pose.position,
                           .rotation = pose.rotation,
                           .size = start->size,
                           .gravity = start->gravity};
}

static lm_index find_object(uint32_t hash)
{
    for (lm_index i = 0; i < lm_scene.object_count; i++)
        if (lm_hash(lm_scene.text + lm_scene.objects[i].name) == hash) return i;
    return LM_NO_INDEX;
}

static bool has_ground(const lm_checkpoint *spot)
{
    if (lm_square(spot->gravity) == 0) return true;
    lm_vec3 down = lm_normalize(spot->gravity);
    lm_vec3 waist =
        lm_sub(spot->position, lm_mul(down, spot->size * lm_physics.player->height / 2));
    return lm_ray_trace(waist, down, LONGEST_FALL * spot->size, lm_player_index(), NULL);
}

void lm_checkpoint_apply(const lm_checkpoint *checkpoint)
{
    if (lm_player_index() == LM_NO_INDEX || checkpoint->kind == LM_AT_START) return;
    lm_player_start start = {
        .gravity = checkpoint->gravity, .size = checkpoint->size, .is_moved = true};
    if (checkpoint->kind == LM_AT_PLACE) {
        start.gravity = lm_physics.settings->gravity;
        start.size = 1;
    }
    lm_transform pose = {.position = checkpoint->position, .rotation = checkpoint->rotation};
    if (checkpoint->kind != LM_AT_SPOT) {
        lm_index mark = find_object(checkpoint->object);
        if (mark == LM_NO_INDEX) return;
        pose = lm_matrix_decompose(&lm_world.matrices[mark]);
        start.mark = lm_scene.text + lm_record_of(mark)->name;
    } else if (!has_ground(checkpoint)) {
        return;
    }
    pose.scale = lm_mul(lm_matrix_decompose(&lm_player_get_start()->place).scale, start.size);
    start.place = lm_matrix_compose(&pose);
    lm_player_set_start(&start);
    lm_player_restart();
}
