/* The keyboard, the mouse and the first gamepad. What they do is up to core/game/bindings.c. */
#include <SDL.h>

#include "../core/backend.h"
#include "../core/game/bindings.h"

static const uint32_t GAMEPAD_BUTTONS[] = {
    [SDL_CONTROLLER_BUTTON_A] = LM_GAMEPAD_SOUTH,
    [SDL_CONTROLLER_BUTTON_B] = LM_GAMEPAD_EAST,
    [SDL_CONTROLLER_BUTTON_X] = LM_GAMEPAD_WEST,
    [SDL_CONTROLLER_BUTTON_START] = LM_GAMEPAD_START,
    [SDL_CONTROLLER_BUTTON_LEFTSHOULDER] = LM_GAMEPAD_LEFT_SHOULDER,
    [SDL_CONTROLLER_BUTTON_RIGHTSHOULDER] = LM_GAMEPAD_RIGHT_SHOULDER,
    [SDL_CONTROLLER_BUTTON_DPAD_UP] = LM_GAMEPAD_UP,
    [SDL_CONTROLLER_BUTTON_DPAD_DOWN] = LM_GAMEPAD_DOWN,
    [SDL_CONTROLLER_BUTTON_DPAD_LEFT] = LM_GAMEPAD_LEFT,
    [SDL_CONTROLLER_BUTTON_DPAD_RIGHT] = LM_GAMEPAD_RIGHT,
};

static SDL_GameController *gamepad;
static bool tapped[SDL_NUM_SCANCODES]; /* since the last poll, so that no step misses a tap */
static uint32_t mouse_held;            /* not counting the click that captured the mouse */

static bool is_down(lm_key key)
{
    return tapped[key.usage] || SDL_GetKeyboardState(NULL)[key.usage];
}

static uint32_t mouse_button(const SDL_Event *event)
{
    Uint8 button = event->button.button;
    return button == SDL_BUTTON_LEFT    ? LM_MOUSE_LEFT
           : button == SDL_BUTTON_RIGHT ? LM_MOUSE_RIGHT
                                        : 0;
}

/* Returns false if the event ends the game. */
static bool handle(const SDL_Event *event, lm_devices *devices)
{
    bool captured = SDL_GetRelativeMouseMode();
    switch (event->type) {
    case SDL_KEYDOWN:
        tapped[event->key.keysym.scancode] = true;
        if (event->key.keysym.sym != SDLK_ESCAPE || event->key.repeat) break;
        SDL_SetRelativeMouseMode(SDL_FALSE);
        return captured;
    case SDL_MOUSEBUTTONDOWN:
        if (captured) mouse_held |= mouse_button(event);
        devices->mouse_buttons |= mouse_held;
        SDL_SetRelativeMouseMode(SDL_TRUE);
        break;
    case SDL_MOUSEBUTTONUP: mouse_held &= ~mouse_button(event); break;
    case SDL_MOUSEMOTION:
        if (!captured) break;
        devices->travel[0] += (float)event->motion.xrel;
        devices->travel[1] += (float)event->motion.yrel;
        break;
    case SDL_CONTROLLERDEVICEADDED:
        if (!SDL_GameControllerGetAttached(gamepad))
            gamepad = SDL_GameControllerOpen(event->cdevice.which);
        break;
    }
    return event->type != SDL_QUIT;
}

static void read_gamepad(lm_devices *devices)
{
    for (int axis = SDL_CONTROLLER_AXIS_LEFTX; axis <= SDL_CONTROLLER_AXIS_RIGHTY; axis++)
        devices->sticks[axis / 2][axis % 2] = SDL_GameControllerGetAxis(gamepad, axis) / 32767.0f;
    for (size_t i = 0; i < SDL_arraysize(GAMEPAD_BUTTONS); i++)
        if (SDL_GameControllerGetButton(gamepad, (SDL_GameControllerButton)i))
            devices->gamepad_buttons |= GAMEPAD_BUTTONS[i];
}

bool lm_backend_poll(lm_pad *pad)
{
    lm_devices devices = {0};
    SDL_zeroa(tapped);
    for (SDL_Event event; SDL_PollEvent(&event);)
        if (!handle(&event, &devices)) return false;
    devices.mouse_buttons |= mouse_held;
    if (gamepad) read_gamepad(&devices);
    *pad = lm_bindings_apply(&devices, is_down);
    return true;
}
