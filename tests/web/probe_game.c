/* Logs the pad and the player's pose at every step. R and Start together make it crash. */
#include <stdio.h>
#include <stdlib.h>

#include "liminal.h"

static void start(void)
{
    char line[64];
    FILE *file = fopen("filesystem/notes/café.txt", "r");
    if (!file) return;
    fseek(file, 0, SEEK_END);
    printf("%ld bytes\n", ftell(file));
    fseek(file, 4, SEEK_SET);
    while (fgets(line, sizeof line, file)) printf("read %s", line);
    fclose(file);
    printf("missing %d, writable %d\n", !fopen("filesystem/none", "r"),
           !!fopen("filesystem/notes/café.txt", "w"));
}

static void update(void)
{
    lm_pad pad = lm_pad_get();
    lm_transform pose = lm_object_get_transform(lm_player_get());
    lm_game_log("step %u %g %g %g %g %g %g %g %g %g", (unsigned)pad.held, pad.stick_x, pad.stick_y,
                pose.position.x, pose.position.y, pose.position.z, pose.rotation.w, pose.rotation.x,
                pose.rotation.y, pose.rotation.z);
    if (pad.held == (LM_BUTTON_R | LM_BUTTON_START)) abort();
}

int main(void) { return lm_game_run(&(lm_game){.start = start, .update = update}); }
