#include "input.h"

#include "../base/arena.h"
#include "../scene/rules.h"
#include "../world/events.h"

#define USUAL_TURN_SPEED 2.5f /* radians a second */
#define PITCH_SPEED 1.5f

typedef struct {
    float turn, pitch;
} look;

static struct {
    lm_pad pad;
    look mouse, coming_mouse;
    uint32_t use_buttons;
} input;

const char *lm_input_open(void)
{
    LM_ADOPT(input);
    /* Z does as B does, unless a rule has given it a job of its own. */
    input.use_buttons = LM_BUTTON_B | LM_BUTTON_Z;
    for (const lm_rule_record *r = lm_rules.rules; r < lm_rules.rules + lm_rules.rule_count; r++)
        if (r->event == LM_ON_BUTTON && r->button == LM_BUTTON_Z) input.use_buttons = LM_BUTTON_B;
    return NULL;
}

void lm_input_feed(lm_pad pad)
{
    pad.pressed = pad.held & ~input.pad.held;
    input.pad = pad;
    input.mouse = input.coming_mouse;
    input.coming_mouse = (look){0, 0};
    if (pad.pressed) lm_events_push(&(lm_event){.type = LM_EVENT_BUTTON, .buttons = pad.pressed});
}

void lm_input_look(float turn, float pitch)
{
    input.coming_mouse.turn += turn;
    input.coming_mouse.pitch += pitch;
}

lm_pad lm_input_pad(void) { return input.pad; }

static float axis(uint32_t negative, uint32_t positive)
{
    return (float)(((input.pad.held & positive) != 0) - ((input.pad.held & negative) != 0));
}

lm_controls lm_input_controls(void)
{
    const lm_player_record *player = lm_physics.player;
    float turn_speed = player->turn_speed > 0 ? player->turn_speed : USUAL_TURN_SPEED;
    lm_pad pad = input.pad;
    float stick = lm_clamp(pad.stick_x, -1, 1), buttons = axis(LM_BUTTON_C_LEFT, LM_BUTTON_C_RIGHT);
    bool orbits = player->camera_distance > 0; /* then the stick walks, and the buttons turn */
    return (lm_controls){
        .intent = {.right = orbits ? stick : buttons,
                   .forward = lm_clamp(pad.stick_y, -1, 1),
                   .turn = input.mouse.turn - (orbits ? buttons : stick) * turn_speed * LM_STEP,
                   .speed = player->speed,
                   .jump = pad.pressed & LM_BUTTON_A},
        .pitch = input.mouse.pitch + axis(LM_BUTTON_C_DOWN, LM_BUTTON_C_UP) * PITCH_SPEED * LM_STEP,
        .use = pad.pressed & input.use_buttons,
    };
}
