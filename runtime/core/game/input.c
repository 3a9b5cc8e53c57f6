#include "input.h"

#include "../base/arena.h"
#include "../world/events.h"

#define TURN_RATE 2.5f /* radians a second */
#define PITCH_RATE 1.5f

static lm_pad pad;

const char *lm_input_open(void)
{
    LM_ADOPT(pad);
    return NULL;
}

void lm_input_feed(lm_pad next)
{
    next.pressed = next.held & ~pad.held;
    pad = next;
    if (pad.pressed) lm_events_push(&(lm_event){.type = LM_EVENT_BUTTON, .buttons = pad.pressed});
}

lm_pad lm_input_pad(void) { return pad; }

static float axis(uint32_t negative, uint32_t positive)
{
    return (float)(((pad.held & positive) != 0) - ((pad.held & negative) != 0));
}

lm_controls lm_input_controls(void)
{
    return (lm_controls){
        .intent = {.right = axis(LM_BUTTON_C_LEFT, LM_BUTTON_C_RIGHT),
                   .forward = lm_clamp(pad.stick_y, -1, 1),
                   .turn = -lm_clamp(pad.stick_x, -1, 1) * TURN_RATE * LM_STEP,
                   .jump = pad.pressed & LM_BUTTON_A},
        .pitch = axis(LM_BUTTON_C_DOWN, LM_BUTTON_C_UP) * PITCH_RATE * LM_STEP,
        .use = pad.pressed & (LM_BUTTON_B | LM_BUTTON_Z),
    };
}
