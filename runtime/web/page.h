/* What the player and its page ask of each other. page/main.js is the other end. */
#ifndef LM_WEB_PAGE_H
#define LM_WEB_PAGE_H

#include <stdbool.h>
#include <stdint.h>

#define LM_IMPORT(module, name) __attribute__((import_module(module), import_name(name)))
#define LM_EXPORT(name) __attribute__((export_name(name)))

/* If there is no WebGL, the page says so, and this does not return. */
LM_IMPORT("page", "open_graphics") void lm_page_open_graphics(void);
/* `text` may be NULL. */
LM_IMPORT("page", "set_caption") void lm_page_set_caption(const char *text);
LM_IMPORT("page", "alert") void lm_page_alert(const char *message);
/* Gives the thread back to the browser, and leaves the stack as it is. */
LM_IMPORT("page", "hand_over") _Noreturn void lm_page_hand_over(void);

/* False if the browser has no sound. */
LM_IMPORT("page", "open_audio") bool lm_page_open_audio(uint32_t rate);
/* Whether too little sound is queued. */
LM_IMPORT("page", "wants_audio") bool lm_page_wants_audio(void);
/* Each frame is a left and a right sample. */
LM_IMPORT("page", "queue_audio") void lm_page_queue_audio(const int16_t *samples, uint32_t frames);

/* Whether a key is down, or has been since it was last asked about. */
LM_IMPORT("page", "key") bool lm_page_key(const char *code);
/* Fills in the fields of an lm_devices. */
LM_IMPORT("page", "read_devices")
void lm_page_read_devices(float sticks[2][2], float travel[2], uint32_t *gamepad_buttons,
                          uint32_t *mouse_buttons);

/* Both are false if the browser refuses. With nothing stored, `bytes` stay as they are. */
LM_IMPORT("page", "read_save") bool lm_page_read_save(uint32_t game, void *bytes, uint32_t size);
LM_IMPORT("page", "write_save")
bool lm_page_write_save(uint32_t game, const void *bytes, uint32_t size);

#endif
