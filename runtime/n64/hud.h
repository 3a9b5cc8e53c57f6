/* Draws the core's list of sprites with the RDP. */
#ifndef LM_N64_HUD_H
#define LM_N64_HUD_H

/* Lets the RDP see the level's texels. */
void lm_n64_hud_open(void);
void lm_n64_hud_draw(void);

#endif
