/* The player: joins the input, the character mover, its clips and its camera. */
#ifndef LM_PLAYER_H
#define LM_PLAYER_H

#include "../physics/walk.h"

/* How the player begins, and begins again. */
typedef struct {
    lm_matrix place; /* of its object. The scale gives its size */
    lm_vec3 gravity;
    float pitch;
    float size;       /* over that which the player has in Blender */
    bool is_moved;    /* from the level's own start */
    const char *mark; /* the name of the scene's object that it was moved to, if it was to one */
} lm_player_start;

const char *lm_player_open(void);
void lm_player_step(void);
/* Puts the player, if there is one, back at its start, at rest and with empty hands. */
void lm_player_restart(void);
/* Moves the start to an object's position and rotation, with the player's present size and gravity.
 */
void lm_player_start_at(lm_index place);
const lm_player_start *lm_player_get_start(void);
/* Takes all but the pitch, which is the one that any checkpoint gives. */
void lm_player_set_start(const lm_player_start *start);
void lm_player_freeze(bool frozen);
/* The player has been teleported, and its body read from its object. */
void lm_player_placed(void);
/* What the player's last move ended on. */
lm_footing lm_player_footing(void);
/* Brings the third-person camera up to date, once all has moved. */
void lm_player_follow(void);
/* The player's camera, and how far its time is from the player's. There must be a player. */
lm_matrix lm_player_camera(float *time_offset);
/* The view from the player's head, as a camera's matrix. There must be a player. */
lm_matrix lm_player_eye(void);

#endif
