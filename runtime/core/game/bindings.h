/* What a computer's keys, mouse and gamepad do. The desktop and the web share this one table, which
 * docs/controls.md shows. */
#ifndef LM_BINDINGS_H
#define LM_BINDINGS_H

#include "../../liminal.h"

/* A key goes by its place on the keyboard, whatever letter the layout puts there. */
typedef struct {
    const char *code; /* as a browser names it */
    uint8_t usage;    /* as USB numbers it, and so SDL */
} lm_key;

/* The buttons of the W3C's standard gamepad. */
enum lm_gamepad_button {
    LM_GAMEPAD_SOUTH = 1 << 0,
    LM_GAMEPAD_EAST = 1 << 1,
    LM_GAMEPAD_WEST = 1 << 2,
    LM_GAMEPAD_LEFT_SHOULDER = 1 << 4,
    LM_GAMEPAD_RIGHT_SHOULDER = 1 << 5,
    LM_GAMEPAD_START = 1 << 9,
    LM_GAMEPAD_UP = 1 << 12,
    LM_GAMEPAD_DOWN = 1 << 13,
    LM_GAMEPAD_LEFT = 1 << 14,
    LM_GAMEPAD_RIGHT = 1 << 15,
};

enum lm_mouse_button { LM_MOUSE_LEFT = 1 << 0, LM_MOUSE_RIGHT = 1 << 1 };

typedef struct {
    float sticks[2][2]; /* the left and the right, from -1 to 1, rightward and downward */
    float travel[2];    /* the mouse's, likewise, in pixels since the last reading */
    uint32_t gamepad_buttons, mouse_buttons;
} lm_devices;

/* Returns the pad, and hands the mouse's travel to the coming step. `is_down` is asked once about
 * each key that does something. */
lm_pad lm_bindings_apply(const lm_devices *devices, bool (*is_down)(lm_key));

#endif
