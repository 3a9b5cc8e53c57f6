/* What the game has put on the screen. From the back, that is the crosshair, a picture, the fade,
 * a text at each position, a menu, and the curtain between levels. Times count the player's steps,
 * and not the world clock. */
#ifndef LM_SCREEN_H
#define LM_SCREEN_H

#include "../../scene/hud.h"

const char *lm_screen_open(void);
/* Takes off what has had its time. */
void lm_screen_step(void);
/* Brings the list of sprites up to date. With `afresh`, it is made again even if nothing changed.
 */
void lm_screen_compose(bool afresh);

/* With no `seconds`, these stay until they are replaced. NULL takes the picture off. */
void lm_screen_put_text(const char *text, lm_position position, float seconds);
void lm_screen_put_picture(const lm_picture_record *picture, lm_position position, float seconds);
/* Fades from however much is covered now; but from all of it, if it is to clear a clear screen. */
void lm_screen_start_fade(uint32_t color, float seconds, bool backward);

#endif
