/* The keyboard and the first gamepad, as one N64 controller. */
#include <SDL.h>

#include "../core/backend.h"

#define STICK_REST 0.15f
#define NO_BUTTON SDL_CONTROLLER_BUTTON_INVALID

static const struct {
    uint32_t button;
    SDL_Scancode key;
    SDL_GameControllerButton on_gamepad;
} BINDINGS[] = {
    {LM_BUTTON_A, SDL_SCANCODE_SPACE, SDL_CONTROLLER_BUTTON_A},
    {LM_BUTTON_B, SDL_SCANCODE_E, SDL_CONTROLLER_BUTTON_X},
    {LM_BUTTON_Z, SDL_SCANCODE_Z, SDL_CONTROLLER_BUTTON_B},
    {LM_BUTTON_START, SDL_SCANCODE_RETURN, SDL_CONTROLLER_BUTTON_START},
    {LM_BUTTON_L, SDL_SCANCODE_TAB, SDL_CONTROLLER_BUTTON_LEFTSHOULDER},
    {LM_BUTTON_R, SDL_SCANCODE_R, SDL_CONTROLLER_BUTTON_RIGHTSHOULDER},
    {LM_BUTTON_C_UP, SDL_SCANCODE_W, NO_BUTTON},
    {LM_BUTTON_C_DOWN, SDL_SCANCODE_S, NO_BUTTON},
    {LM_BUTTON_C_LEFT, SDL_SCANCODE_A, NO_BUTTON},
    {LM_BUTTON_C_RIGHT, SDL_SCANCODE_D, NO_BUTTON},
    {LM_BUTTON_D_UP, SDL_SCANCODE_I, SDL_CONTROLLER_BUTTON_DPAD_UP},
    {LM_BUTTON_D_DOWN, SDL_SCANCODE_K, SDL_CONTROLLER_BUTTON_DPAD_DOWN},
    {LM_BUTTON_D_LEFT, SDL_SCANCODE_J, SDL_CONTROLLER_BUTTON_DPAD_LEFT},
    {LM_BUTTON_D_RIGHT, SDL_SCANCODE_L, SDL_CONTROLLER_BUTTON_DPAD_RIGHT},
};

static SDL_GameController *gamepad;

static float axis(SDL_GameControllerAxis which)
{
    float value = gamepad ? SDL_GameControllerGetAxis(gamepad, which) / 32767.0f : 0;
    return fabsf(value) < STICK_REST ? 0 : value;
}

static uint32_t c_buttons(void)
{
    float x = axis(SDL_CONTROLLER_AXIS_RIGHTX), y = axis(SDL_CONTROLLER_AXIS_RIGHTY);
    return (x < -0.5f ? LM_BUTTON_C_LEFT : 0) | (x > 0.5f ? LM_BUTTON_C_RIGHT : 0) |
           (y < -0.5f ? LM_BUTTON_C_UP : 0) | (y > 0.5f ? LM_BUTTON_C_DOWN : 0);
}

bool lm_backend_poll(lm_pad *pad)
{
    for (SDL_Event event; SDL_PollEvent(&event);) {
        if (event.type == SDL_QUIT) return false;
        if (event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_ESCAPE) return false;
        if (event.type == SDL_CONTROLLERDEVICEADDED && !SDL_GameControllerGetAttached(gamepad))
            gamepad = SDL_GameControllerOpen(event.cdevice.which);
    }
    const Uint8 *keys = SDL_GetKeyboardState(NULL);
    float x = axis(SDL_CONTROLLER_AXIS_LEFTX) + keys[SDL_SCANCODE_RIGHT] - keys[SDL_SCANCODE_LEFT];
    float y = keys[SDL_SCANCODE_UP] - keys[SDL_SCANCODE_DOWN] - axis(SDL_CONTROLLER_AXIS_LEFTY);
    *pad = (lm_pad){lm_clamp(x, -1, 1), lm_clamp(y, -1, 1), c_buttons(), 0};
    for (size_t i = 0; i < SDL_arraysize(BINDINGS); i++) {
        bool on_gamepad = gamepad && SDL_GameControllerGetButton(gamepad, BINDINGS[i].on_gamepad);
        if (keys[BINDINGS[i].key] || on_gamepad) pad->held |= BINDINGS[i].button;
    }
    return true;
}
