#include "screen.h"

#include <string.h>

#include "../../base/arena.h"
#include "../../base/budget.h"
#include "../../draw/hud.h"
#include "../../scene/physics.h"
#include "../../world/clock.h"
#include "../cameras.h"
#include "../levels/travel.h"
#include "../rules/variables.h"
#include "menu.h"
#include "message.h"

#define POSITIONS (LM_BOTTOM_RIGHT + 1)
#define MENU POSITIONS /* its message comes after the others */
#define FOR_EVER UINT32_MAX

typedef struct {
    uint32_t color, start, steps;
    float from, to; /* how much is covered */
} fade;

static struct {
    lm_message *messages;                             /* NULL if the scene has no font */
    uint32_t ends[POSITIONS], picture_end, first_end; /* steps */
    const lm_picture_record *picture;
    lm_position picture_position;
    fade fade;

    /* As things were when the sprites were made. */
    bool is_stale, has_crosshair;
    uint32_t revision;
    const char *options;
    int highlight;
    lm_sprite *veil, *curtain;
} screen;

const char *lm_screen_open(void)
{
    LM_ADOPT(screen);
    if (lm_hud.font && !LM_TAKE(screen.messages, POSITIONS + 1)) return LM_OUT_OF_MEMORY;
    const char *error = lm_menu_open();
    return error ? error : lm_hud_open();
}

static uint32_t end_after(float seconds)
{
    uint32_t end = seconds > 0 ? lm_world.step + lm_steps_in(seconds) : FOR_EVER;
    if (end < screen.first_end) screen.first_end = end;
    return end;
}

void lm_screen_put_text(const char *text, lm_position position, float seconds)
{
    if (screen.messages) screen.is_stale |= lm_message_set(&screen.messages[position], text);
    if (!screen.messages && *text) lm_budget_hit(LM_BUDGET_CHARACTERS);
    screen.ends[position] = end_after(seconds);
}

void lm_screen_put_picture(const lm_picture_record *picture, lm_position position, float seconds)
{
    screen.picture = picture;
    screen.picture_position = position == LM_SUBTITLE ? LM_CENTER : position;
    screen.picture_end = end_after(seconds);
    screen.is_stale = true;
}

/* Takes note of when the next thing ends, and returns whether this one has. */
static bool has_ended(uint32_t end)
{
    if (end > lm_world.step && end < screen.first_end) screen.first_end = end;
    return end <= lm_world.step;
}

void lm_screen_step(void)
{
    if (lm_world.step < screen.first_end) return;
    screen.first_end = FOR_EVER;
    for (int i = 0; i < POSITIONS; i++)
        if (has_ended(screen.ends[i])) lm_screen_put_text("", i, 0);
    if (has_ended(screen.picture_end)) lm_screen_put_picture(NULL, LM_CENTER, 0);
}

static float covered(void)
{
    const fade *f = &screen.fade;
    uint32_t gone = lm_world.step - f->start;
    return gone >= f->steps ? f->to : f->from + (f->to - f->from) * (float)gone / (float)f->steps;
}

void lm_screen_start_fade(uint32_t color, float seconds, bool backward)
{
    float from = backward && covered() == 0 ? 1 : covered();
    screen.fade =
        (fade){color, lm_world.step, seconds > 0 ? lm_steps_in(seconds) : 0, from, !backward};
}

static void refresh_messages(void)
{
    int highlight;
    const char *options = lm_menu_shown(&highlight);
    bool changed = screen.revision != lm_variables_revision();
    if (changed || options != screen.options)
        screen.is_stale |= lm_message_set(&screen.messages[MENU], options ? options : "");
    for (int i = 0; changed && i < POSITIONS; i++)
        if (strchr(screen.messages[i].source, '{'))
            screen.is_stale |= lm_message_refresh(&screen.messages[i]);
    screen.is_stale |= highlight != screen.highlight;
    screen.revision = lm_variables_revision();
    screen.options = options;
    screen.highlight = highlight;
}

/* A menu takes the centre, so a text that is there goes to the top meanwhile, as its heading. */
static void add_messages(void)
{
    for (int i = 0; i < POSITIONS; i++) {
        const char *text = screen.messages[i].shown;
        if (*text)
            lm_hud_text(text, i == LM_CENTER && screen.options ? LM_HEADING : (lm_position)i,
                        LM_NO_HIGHLIGHT);
    }
    if (screen.options) lm_hud_text(screen.messages[MENU].shown, LM_CENTER, screen.highlight);
}

static bool wants_crosshair(void)
{
    return lm_physics.player_count && lm_physics.player->flags & LM_PLAYER_CROSSHAIR &&
           lm_cameras_viewer() == lm_player_index() && !screen.options;
}

void lm_screen_compose(bool afresh)
{
    if (screen.messages) refresh_messages();
    uint32_t alpha = (uint32_t)(covered() * 255 + 0.5f);
    bool crosshair = wants_crosshair();
    uint32_t darkness = (uint32_t)(lm_travel_curtain() * 255 + 0.5f);
    screen.is_stale |= !alpha != !screen.veil || !darkness != !screen.curtain;
    if (afresh || screen.is_stale || crosshair != screen.has_crosshair) {
        lm_hud_clear();
        if (crosshair) lm_hud_crosshair();
        if (screen.picture) lm_hud_picture(screen.picture, screen.picture_position);
        screen.veil = alpha ? lm_hud_fill(LM_WHOLE_SCREEN, 0) : NULL;
        if (screen.messages) add_messages();
        screen.curtain = darkness ? lm_hud_fill(LM_WHOLE_SCREEN, 0) : NULL;
        screen.is_stale = false;
        screen.has_crosshair = crosshair;
    }
    if (screen.veil) screen.veil->color = (screen.fade.color & ~0xFFu) | alpha;
    if (screen.curtain) screen.curtain->color = darkness;
}
