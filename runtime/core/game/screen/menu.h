/* Menus, each of which puts the player's choice into a variable. They are shown one at a time, in
 * the order in which they were asked for. */
#ifndef LM_MENU_H
#define LM_MENU_H

#include "../../../liminal.h"

const char *lm_menu_open(void);
/* `options` has one on each line. Both texts must last until the choice is made. False if there is
 * no room for another menu. */
bool lm_menu_add(const char *options, const char *variable);
/* Whether a menu is waiting to set the variable; or with NULL, any. */
bool lm_menu_is_pending(const char *variable);
/* The options that are being offered, or NULL. `highlight` is the one in hand, from 0. */
const char *lm_menu_shown(int *highlight);
/* Lets an open menu have the pad, and returns what is left of it for the game. */
lm_pad lm_menu_steer(lm_pad pad);
/* Buttons that are down as a level begins are no presses, to a menu or to the game. */
void lm_menu_ignore_held(lm_pad pad);

#endif
