/* The calls that name levels and go to them. */
#include "../../base/hash.h"
#include "../levels/manifest.h"
#include "../levels/travel.h"
#include "../rules/variables.h"
#include "calls.h"

/* A level's id has no slot in it, so it is never an object's handle. */
static lm_level id_of(uint32_t number) { return (number + 1) << 16; }

static uint32_t number_of(lm_level level)
{
    uint32_t number = (level >> 16) - 1;
    return number < lm_manifest_count() && level == id_of(number) ? number : LM_NONE;
}

lm_level lm_level_get(void) { return id_of(lm_world.level); }

lm_level lm_level_find(const char *name)
{
    uint32_t number = name ? lm_manifest_find(lm_hash(name)) : LM_NONE;
    return number == LM_NONE ? LM_NO_LEVEL : id_of(number);
}

bool lm_level_go(lm_level level, const char *place)
{
    LM_REQUIRE_LEVEL();
    lm_destination to = {.level = number_of(level), .previous = lm_world.level};
    if (to.level == LM_NONE) return false;
    if (to.level == lm_world.level)
        to.previous = lm_travel_whereabouts().previous;
    else if (lm_player_index() == LM_NO_INDEX)
        to.previous = LM_NONE; /* a title screen is no place to fall back to */
    if (place && *place)
        to.checkpoint = (lm_checkpoint){.kind = LM_AT_PLACE, .object = lm_hash(place)};
    lm_travel_request(&to);
    return true;
}

void lm_game_new(lm_level level)
{
    LM_REQUIRE_LEVEL();
    uint32_t number = number_of(level);
    lm_variables_reset();
    lm_travel_request(
        &(lm_destination){.level = number == LM_NONE ? 0 : number, .previous = LM_NONE});
}
