/* Your game. liminal/liminal.h has all that it can call. */
#include "liminal.h"
#include "liminal_ids.h"

static void update(void)
{
    /* Your rules go here. This runs sixty times a second, before each step of the world. */
}

int main(void) { return lm_game_run(&(lm_game){.update = update}); }
