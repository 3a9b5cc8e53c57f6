/* liminal/liminal.h describes all that game code can do. */
#include "liminal.h"
#include "liminal_ids.h"

static void update(void) { /* Runs sixty times a second. */ }

int main(void) { return lm_game_run(&(lm_game){.update = update}); }
