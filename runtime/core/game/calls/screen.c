/* The calls that put text, pictures, menus and fades on the screen. */
#include <string.h>

#include "../../base/budget.h"
#include "../screen/menu.h"
#include "../screen/screen.h"
#include "calls.h"

static bool is_position(lm_position position) { return (unsigned)position <= LM_BOTTOM_RIGHT; }

void lm_screen_say(const char *text, lm_position position, float seconds)
{
    LM_REQUIRE_LEVEL();
    if (is_position(position)) lm_screen_put_text(text ? text : "", position, seconds);
}

bool lm_screen_show_image(const char *name, lm_position position, float seconds)
{
    LM_REQUIRE_LEVEL();
    const lm_picture_record *picture = NULL;
    for (uint32_t i = 0; name && !picture && i < lm_hud.picture_count; i++)
        if (strcmp(lm_scene.text + lm_hud.pictures[i].name, name) == 0)
            picture = &lm_hud.pictures[i];
    if ((name && !picture) || !is_position(position)) return false;
    lm_screen_put_picture(picture, position, seconds);
    return true;
}

bool lm_screen_choose(const char *options, const char *variable)
{
    LM_REQUIRE_LEVEL();
    if (!lm_hud.font) lm_budget_hit(LM_BUDGET_CHARACTERS);
    return lm_hud.font && options && variable && lm_menu_add(options, variable);
}

bool lm_screen_is_choosing(void) { return lm_menu_is_pending(NULL); }

void lm_screen_fade(uint32_t color, float seconds, bool backward)
{
    LM_REQUIRE_LEVEL();
    lm_screen_start_fade(color << 8, seconds, backward);
}
