/* The console's files, controller, clock and log. */
#include <libdragon.h>

#include "../core/backend.h"
#include "../core/base/arena.h"
#include "archive.h"

#define STICK_REACH 80.0f
#define STICK_REST 6

static bool has_archive;

void lm_backend_start(void)
{
    debug_init_isviewer();
    debug_init_usblog();
    has_archive = lm_archive_open();
    if (!has_archive) dfs_init(DFS_DEFAULT_LOCATION);
    joypad_init();
}

static void *read_from_archive(const char *name, size_t *size)
{
    uint32_t address = lm_archive_find(name, size);
    void *data = address ? lm_arena_take(*size, 1) : NULL;
    if (data) lm_archive_read(data, address, *size);
    return data;
}

void *lm_backend_read(const char *name, size_t *size)
{
    *size = 0;
    if (has_archive) return read_from_archive(name, size);
    int file = dfs_open(name);
    if (file < 0) return NULL;
    *size = dfs_size(file);
    void *data = lm_arena_take(*size, 1);
    if (data) dfs_read(data, 1, *size, file);
    dfs_close(file);
    return data;
}

static float stick(int8_t raw)
{
    return abs(raw) < STICK_REST ? 0 : lm_clamp(raw / STICK_REACH, -1, 1);
}

bool lm_backend_poll(lm_pad *pad)
{
    joypad_poll();
    joypad_inputs_t inputs = joypad_get_inputs(JOYPAD_PORT_1);
    joypad_buttons_t b = inputs.btn;
    /* In the order of enum lm_button. */
    const bool down[] = {b.a,      b.b,      b.z,       b.start, b.l,      b.r,      b.c_up,
                         b.c_down, b.c_left, b.c_right, b.d_up,  b.d_down, b.d_left, b.d_right};
    *pad = (lm_pad){stick(inputs.stick_x), stick(inputs.stick_y), 0, 0};
    for (size_t i = 0; i < sizeof down; i++) pad->held |= (uint32_t)down[i] << i;
    return true;
}

uint64_t lm_backend_microseconds(void) { return get_ticks_us(); }

void lm_backend_rest(void) { wait_ticks(TICKS_FROM_US(250)); }

/* What is not free heap is in use: the program, its stack and all that it has allocated. */
uint32_t lm_backend_memory(void)
{
    heap_stats_t heap;
    sys_get_heap_stats(&heap);
    return get_memory_size() - (heap.total - heap.used);
}

void lm_backend_print(const char *line) { fprintf(stderr, "%s\n", line); }
