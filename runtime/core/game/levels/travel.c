#include "travel.h"

#include "../../scene/format.h"

#define CURTAIN_STEPS 15
#define DARK_STEPS 3 /* so that a frame of full darkness is on the screen while the level loads */

static struct {
    lm_destination to; /* or, once it has been reached, where the game is */
    bool is_leaving;
    uint32_t closed; /* in steps */
} travel;

void lm_travel_begin(uint32_t level)
{
    travel.to = (lm_destination){.level = level, .previous = LM_NONE};
    travel.is_leaving = false;
    travel.closed = 0;
}

void lm_travel_request(const lm_destination *destination)
{
    travel.to = *destination;
    travel.is_leaving = true;
}

bool lm_travel_is_leaving(void) { return travel.is_leaving; }

lm_destination lm_travel_whereabouts(void)
{
    lm_destination place = travel.to;
    if (!travel.is_leaving) place.checkpoint = lm_checkpoint_get();
    return place;
}

bool lm_travel_step(void)
{
    if (travel.is_leaving) return ++travel.closed >= CURTAIN_STEPS + DARK_STEPS;
    if (travel.closed > 0) travel.closed--;
    return false;
}

void lm_travel_arrive(void)
{
    travel.is_leaving = false;
    travel.closed = CURTAIN_STEPS;
}

float lm_travel_curtain(void)
{
    return travel.closed < CURTAIN_STEPS ? (float)travel.closed / CURTAIN_STEPS : 1;
}
