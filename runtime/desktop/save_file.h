#ifndef LM_DESKTOP_SAVE_FILE_H
#define LM_DESKTOP_SAVE_FILE_H

/* The folder for saves in the user's data folder, made if need be. NULL if there can be none. */
const char *lm_desktop_save_folder(void);

#endif
