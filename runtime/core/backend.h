/* What the core asks of a platform. runtime/n64, desktop and web each answer it. */
#ifndef LM_BACKEND_H
#define LM_BACKEND_H

#include <stddef.h>

#include "base/rom_file.h"
#include "draw/plan.h"

/* What one frame cost. Whatever a platform cannot measure stays zero. */
typedef struct {
    uint32_t cpu_us; /* to turn the plan into commands */
    uint32_t rsp_us; /* from the first command until the last is done */
    uint32_t pixels; /* written, by drawing or by clearing */
} lm_frame_cost;

/* Comes first, and makes files and lm_backend_print work. */
void lm_backend_start(void);
/* How many bytes of stack the game's loop skips, to lie well in the data cache. At least one. */
size_t lm_backend_stack_gap(void);
/* Finds a file of filesystem/, by a path of up to 31 bytes. If there is none, its size is zero. */
bool lm_backend_find(const char *name, lm_rom_file *file);
/* Copies a part of a file. `offset` and `data` are multiples of 16. What cannot be read is zero. */
void lm_backend_read_range(const lm_rom_file *file, uint32_t offset, void *data, size_t size);
/* Returns a file of filesystem/, in memory from lm_arena_take. NULL with a `size` of zero means
 * that there is no such file, and with any other, that it does not fit. */
void *lm_backend_read(const char *name, size_t *size);
/* Opens the screen, once for all levels. Returns NULL, or a sentence that says what is wrong. */
const char *lm_backend_open(bool windowless);
/* Comes last, whether or not it was opened. On the console it does not return. */
void lm_backend_close(void);
/* Gets ready to draw the open level: its materials, textures and meshes. Returns as above. */
const char *lm_backend_open_level(void);
/* Frees what that took from outside the arena, even if it failed. */
void lm_backend_close_level(void);

/* Draws a frame, calls `overlay` if it is not NULL, writes `caption` likewise, and shows it.
 * Returns the microseconds that this took, less any wait for the screen. */
uint32_t lm_backend_draw(const lm_plan *plan, void (*overlay)(void), const char *caption);
/* Draws a frame as slowly as it takes to measure it, and keeps it for lm_backend_read_row. */
lm_frame_cost lm_backend_measure(const lm_plan *plan, void (*overlay)(void), const char *caption);
void lm_backend_read_row(int y, uint8_t rgb[LM_SCREEN_WIDTH][3]);

/* Opens the device, which from the first feed on takes its sound from lm_mixer_mix. If there is
 * none, it logs why and returns false, and the next three are not called. */
bool lm_backend_open_audio(void);
/* Mixes what the device will soon need, on a platform where it cannot ask for that itself. */
void lm_backend_feed_audio(void);
/* While the audio is locked, the device does not mix. */
void lm_backend_lock_audio(bool locked);
void lm_backend_close_audio(void);
/* Waits for the last read that it began, and begins another, of a multiple of 16 bytes within the
 * file. A `size` of zero only waits. The mixer reads with this, from an interrupt or a thread. */
void lm_backend_read_ahead(const lm_rom_file *file, uint32_t offset, void *data, size_t size);

/* Reads the controls, before one step or several. False once the player has asked to leave. */
bool lm_backend_poll(lm_pad *pad);
uint64_t lm_backend_microseconds(void);
/* May give the processor away for about a millisecond. Only game/run.c calls it. */
void lm_backend_rest(void);
/* The bytes in use: all of the console's, or elsewhere the arena's. */
uint32_t lm_backend_memory(void);

/* The save chip: a 16 kbit EEPROM, or what stands in for one. A blank one is all 0xFF. */
#define LM_SAVE_BLOCKS 256
#define LM_SAVE_BLOCK_SIZE 8
typedef enum { LM_SAVE_WRITTEN, LM_SAVE_BUSY, LM_SAVE_FAILED } lm_save_result;
/* False if there is none. Where games share a store, `game` picks this one's part of it. */
bool lm_backend_open_save(uint32_t game);
void lm_backend_read_save(uint32_t block, uint8_t data[LM_SAVE_BLOCK_SIZE]);
/* If the chip is busy, nothing is written, and the call is to be made again later. */
lm_save_result lm_backend_write_save(uint32_t block, const uint8_t data[LM_SAVE_BLOCK_SIZE]);

void lm_backend_print(const char *line);
/* Puts an error on the screen, and waits until it has been dismissed, if it can be. */
void lm_backend_alert(const char *message);

#endif
