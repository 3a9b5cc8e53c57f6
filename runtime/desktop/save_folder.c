#include <SDL.h>

#include "save_file.h"

const char *lm_desktop_save_folder(void)
{
    static char *folder;
    if (!folder) folder = SDL_GetPrefPath("Liminal64", "saves");
    return folder;
}
