#include "bindings.h"

#include <stddef.h>

#include "../base/vector.h"
#include "input.h"
#include "screen/menu.h"

#define RADIANS_PER_PIXEL 0.0025f
#define STICK_REST 0.15f
#define C_REACH 0.5f /* how far the right stick goes before it presses a C button */

/* The stick's four ways, in bits beyond those of lm_button. */
enum { UP = 1 << 16, DOWN = 1 << 17, LEFT = 1 << 18, RIGHT = 1 << 19 };

static const struct {
    uint32_t control;
    lm_key key;
    uint32_t gamepad_button, mouse_button;
} BINDINGS[] = {
    {UP, {"KeyW", 0x1A}, 0, 0},
    {DOWN, {"KeyS", 0x16}, 0, 0},
    {LM_BUTTON_C_LEFT, {"KeyA", 0x04}, 0, 0},
    {LM_BUTTON_C_RIGHT, {"KeyD", 0x07}, 0, 0},
    {UP, {"ArrowUp", 0x52}, 0, 0},
    {DOWN, {"ArrowDown", 0x51}, 0, 0},
    {LEFT, {"ArrowLeft", 0x50}, 0, 0},
    {RIGHT, {"ArrowRight", 0x4F}, 0, 0},
    {LM_BUTTON_C_UP, {"PageUp", 0x4B}, 0, 0},
    {LM_BUTTON_C_DOWN, {"PageDown", 0x4E}, 0, 0},
    {LM_BUTTON_A, {"Space", 0x2C}, LM_GAMEPAD_SOUTH, 0},
    {LM_BUTTON_B, {"KeyE", 0x08}, LM_GAMEPAD_WEST, LM_MOUSE_LEFT},
    {LM_BUTTON_Z, {"KeyZ", 0x1D}, LM_GAMEPAD_EAST, LM_MOUSE_RIGHT},
    {LM_BUTTON_START, {"Enter", 0x28}, LM_GAMEPAD_START, 0},
    {LM_BUTTON_L, {"Tab", 0x2B}, LM_GAMEPAD_LEFT_SHOULDER, 0},
    {LM_BUTTON_R, {"KeyR", 0x15}, LM_GAMEPAD_RIGHT_SHOULDER, 0},
    {LM_BUTTON_D_UP, {"KeyI", 0x0C}, LM_GAMEPAD_UP, 0},
    {LM_BUTTON_D_DOWN, {"KeyK", 0x0E}, LM_GAMEPAD_DOWN, 0},
    {LM_BUTTON_D_LEFT, {"KeyJ", 0x0D}, LM_GAMEPAD_LEFT, 0},
    {LM_BUTTON_D_RIGHT, {"KeyL", 0x0F}, LM_GAMEPAD_RIGHT, 0},
};

static float tilt(float stick, uint32_t held, uint32_t negative, uint32_t positive)
{
    float keys = (float)((held & positive) != 0) - (float)((held & negative) != 0);
    return lm_clamp(keys + (fabsf(stick) < STICK_REST ? 0 : stick), -1, 1);
}

static uint32_t c_button(float stick, uint32_t negative, uint32_t positive)
{
    return stick < -C_REACH ? negative : stick > C_REACH ? positive : 0;
}

lm_pad lm_bindings_apply(const lm_devices *devices, bool (*is_down)(lm_key))
{
    const float *left = devices->sticks[0], *right = devices->sticks[1];
    uint32_t held = c_button(right[0], LM_BUTTON_C_LEFT, LM_BUTTON_C_RIGHT) |
                    c_button(right[1], LM_BUTTON_C_UP, LM_BUTTON_C_DOWN);
    for (size_t i = 0; i < sizeof BINDINGS / sizeof *BINDINGS; i++)
        if (is_down(BINDINGS[i].key) || devices->gamepad_buttons & BINDINGS[i].gamepad_button ||
            devices->mouse_buttons & BINDINGS[i].mouse_button)
            held |= BINDINGS[i].control;
    if (!lm_menu_is_pending(NULL))
        lm_input_look(-devices->travel[0] * RADIANS_PER_PIXEL,
                      -devices->travel[1] * RADIANS_PER_PIXEL);
    return (lm_pad){.stick_x = tilt(left[0], held, LEFT, RIGHT),
                    .stick_y = tilt(-left[1], held, DOWN, UP),
                    .held = held & ~(uint32_t)(UP | DOWN | LEFT | RIGHT)};
}
