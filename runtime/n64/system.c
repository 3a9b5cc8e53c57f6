/* The console's files, controller, clock and log. */
#include <libdragon.h>

#include "../core/backend.h"
#include "../core/base/arena.h"
#include "archive.h"

#define STICK_REACH 80.0f
#define STICK_REST 6
#define PHYSICAL 0x1FFFFFFF   /* the bits of an address that the cartridge sees */
#define PIECE 2048            /* bytes, which take 0.4 ms to read */
#define DATA_CACHE 8192       /* bytes */
#define STACK_PAST_QUEUE 3584 /* the best for benchmarks/tour.py, in steps of 512 */

static bool has_archive;

void lm_backend_start(void)
{
    debug_init_isviewer();
    debug_init_usblog();
    has_archive = lm_archive_open();
    if (!has_archive) dfs_init(DFS_DEFAULT_LOCATION);
    joypad_init();
}

/* The data cache is direct-mapped, and each command to the RSP uses both the stack and rspq's
 * pointer. Wherever the linker has put that pointer, the stack begins well away from it. */
size_t lm_backend_stack_gap(void)
{
    extern volatile uint32_t *rspq_cur_pointer;
    uintptr_t wanted = (uintptr_t)&rspq_cur_pointer + STACK_PAST_QUEUE;
    return ((uintptr_t)__builtin_frame_address(0) - wanted) % DATA_CACHE + 1;
}

static uint32_t find_in_dfs(const char *name, size_t *size)
{
    int file = dfs_open(name);
    if (file < 0) return 0;
    *size = dfs_size(file);
    dfs_close(file);
    return dfs_rom_addr(name) & PHYSICAL;
}

bool lm_backend_find(const char *name, lm_rom_file *file)
{
    size_t size = 0;
    file->address = has_archive ? lm_archive_find(name, &size) : find_in_dfs(name, &size);
    file->size = size;
    return file->address != 0;
}

/* In pieces, between which sound can read what it needs. */
void lm_backend_read_range(const lm_rom_file *file, uint32_t offset, void *data, size_t size)
{
    size_t left = offset < file->size ? file->size - offset : 0, stored = left < size ? left : size;
    for (size_t at = 0; at < stored; at += PIECE)
        lm_archive_read((char *)data + at, file->address + offset + at,
                        stored - at < PIECE ? stored - at : PIECE);
    memset((char *)data + stored, 0, size - stored);
}

void *lm_backend_read(const char *name, size_t *size)
{
    lm_rom_file file;
    void *data = lm_backend_find(name, &file) ? lm_arena_take(file.size, 1) : NULL;
    if (data) lm_backend_read_range(&file, 0, data, file.size);
    *size = file.size;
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
    /* The depth buffer lies above the heap, and not every libdragon takes it off the total. */
    uint32_t total = PhysicalAddr(display_get_zbuf()->buffer) - PhysicalAddr(HEAP_START_ADDR);
    return get_memory_size() - (total - heap.used);
}

void lm_backend_print(const char *line) { fprintf(stderr, "%s\n", line); }
