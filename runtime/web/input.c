/* The page's keys, mouse, gamepads and touches. What they do is up to core/game/bindings.c. */
#include "../core/backend.h"
#include "../core/game/bindings.h"
#include "page.h"

static bool is_down(lm_key key) { return lm_page_key(key.code); }

bool lm_backend_poll(lm_pad *pad)
{
    lm_devices devices;
    lm_page_read_devices(devices.sticks, devices.travel, &devices.gamepad_buttons,
                         &devices.mouse_buttons);
    *pad = lm_bindings_apply(&devices, is_down);
    return true;
}
