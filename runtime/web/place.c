/* The player's place, as bytes that page/preview.js carries from one export to the next. */
#include "../core/base/hash.h"
#include "../core/game/input.h"
#include "../core/game/levels/manifest.h"
#include "../core/game/player.h"
#include "../core/scene/physics.h"
#include "page.h"

static struct {
    uint32_t level; /* the hash of its name */
    lm_transform transform;
    lm_vec3 gravity;
    float pitch;
} place;

static uint32_t this_level(void) { return lm_hash(lm_manifest_name(lm_world.level)); }

/* How far the player looks up. There must be a player. */
static float pitch_of(lm_object player)
{
    lm_vec3 up = lm_normalize(lm_world.matrices[lm_index_of(player)].z);
    return asinf(-lm_dot(lm_normalize(lm_player_eye().z), up));
}

LM_EXPORT("place") void *lm_web_place(void) { return &place; }
LM_EXPORT("place_size") uint32_t lm_web_place_size(void) { return sizeof place; }

/* False if there is no player. */
LM_EXPORT("save_place") bool lm_web_save_place(void)
{
    lm_object player = lm_player_get();
    if (!player) return false;
    place.level = this_level();
    place.transform = lm_object_get_transform(player);
    place.gravity = lm_body_get_gravity(player);
    place.pitch = pitch_of(player);
    return true;
}

LM_EXPORT("restore_place") void lm_web_restore_place(void)
{
    lm_object player = lm_player_get();
    if (!player || place.level != this_level()) return;
    float rise = place.pitch - pitch_of(player);
    lm_input_look(0, lm_physics.player->flags & LM_PLAYER_INVERTS_LOOK ? -rise : rise);
    lm_object_set_transform(player, place.transform);
    lm_body_set_gravity(player, place.gravity);
}
