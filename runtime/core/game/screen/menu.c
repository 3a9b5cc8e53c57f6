#include "menu.h"

#include <string.h>

#include "../../base/arena.h"
#include "../../scene/hud.h"
#include "../rules/variables.h"

#define MENUS_FOR_CODE 4
#define TILT 0.5f /* of the stick, which counts as a press */
#define UP (LM_BUTTON_D_UP | LM_BUTTON_C_UP)
#define DOWN (LM_BUTTON_D_DOWN | LM_BUTTON_C_DOWN)
#define CONFIRM (LM_BUTTON_A | LM_BUTTON_START)

typedef struct {
    const char *options, *variable;
} menu;

static struct {
    menu *waiting; /* the first is shown */
    uint32_t count, capacity;
    int highlight;
    uint32_t held;  /* in the last step, with the stick as the D-pad */
    uint32_t taken; /* buttons that went down in a menu, and have not come up since */
} menus;

const char *lm_menu_open(void)
{
    LM_ADOPT(menus);
    menus.capacity = MENUS_FOR_CODE;
    for (uint32_t i = 0; i < lm_rules.action_count; i++)
        menus.capacity += lm_rules.actions[i].type == LM_DO_CHOOSE;
    return LM_TAKE(menus.waiting, menus.capacity) ? NULL : LM_OUT_OF_MEMORY;
}

bool lm_menu_add(const char *options, const char *variable)
{
    for (const menu *m = menus.waiting; m < menus.waiting + menus.count; m++)
        if (m->options == options && m->variable == variable) return true;
    if (menus.count == menus.capacity) return false;
    menus.waiting[menus.count++] = (menu){options, variable};
    lm_variables_set_named(variable, 0);
    return true;
}

bool lm_menu_is_pending(const char *variable)
{
    for (uint32_t i = 0; i < menus.count; i++)
        if (!variable || strcmp(menus.waiting[i].variable, variable) == 0) return true;
    return false;
}

const char *lm_menu_shown(int *highlight)
{
    *highlight = menus.highlight;
    return menus.count ? menus.waiting[0].options : NULL;
}

static void press(uint32_t pressed)
{
    int options = 1;
    for (const char *c = menus.waiting[0].options; *c; c++) options += *c == '\n';
    menus.highlight += options + !!(pressed & DOWN) - !!(pressed & UP);
    menus.highlight %= options;
    if (!(pressed & CONFIRM)) return;
    lm_variables_set_named(menus.waiting[0].variable, menus.highlight + 1);
    memmove(menus.waiting, menus.waiting + 1, --menus.count * sizeof *menus.waiting);
    menus.highlight = 0;
}

static uint32_t held_with_stick(lm_pad pad)
{
    return pad.held | (pad.stick_y > TILT ? LM_BUTTON_D_UP : 0) |
           (pad.stick_y < -TILT ? LM_BUTTON_D_DOWN : 0);
}

void lm_menu_ignore_held(lm_pad pad)
{
    menus.held = held_with_stick(pad);
    menus.taken = pad.held & ~(LM_BUTTON_C_LEFT | LM_BUTTON_C_RIGHT); /* which walk sideways */
}

lm_pad lm_menu_steer(lm_pad pad)
{
    uint32_t held = held_with_stick(pad);
    uint32_t pressed = held & ~menus.held;
    menus.held = held;
    menus.taken &= pad.held;
    if (menus.count) {
        menus.taken = pad.held & ~LM_BUTTON_L;
        pad.stick_x = pad.stick_y = 0;
        if (pressed) press(pressed);
    }
    pad.held &= ~menus.taken;
    return pad;
}
