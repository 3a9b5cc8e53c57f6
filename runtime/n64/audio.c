/* The console's audio interface plays one chunk and holds a second. Each time that it moves on, its
 * interrupt mixes another, whatever the game is doing.
 *
 * libdragon's audio module is left to the game's own code. Its buffers last 40 ms, which would
 * delay each sound by twice that and put two frames' mixing into one. */
#include <libdragon.h>
#include <malloc.h>

#include "../core/backend.h"
#include "../core/sound/mixer.h"

#define CHUNKS 2
#define FULL (1u << 31)
#define BIT_RATE 15
/* The interface misplays the chunk after one that ends on a multiple of 8 KB. At this alignment,
 * none does. */
#define ALIGNMENT 256

_Static_assert(sizeof(lm_chunk) % ALIGNMENT && CHUNKS * sizeof(lm_chunk) % ALIGNMENT, "See above");

typedef struct {
    uint32_t address, length, control, status, dac_rate, bit_rate;
} registers;

static volatile registers *const AI = (registers *)0xA4500000;

static lm_chunk *chunks;
static uint32_t queued;
static enum { READY, PLAYING, GIVEN_UP } state;

/* Whether the game's own code has started libdragon's audio. */
static bool is_taken(void) { return audio_get_frequency() != 0; }

/* The console must be quiet before it resets. */
static void refill(void)
{
    for (int i = 0; i < CHUNKS; i++) {
        if (AI->status & FULL || is_taken() || exception_reset_time()) return;
        lm_chunk *chunk = &chunks[queued++ % CHUNKS];
        lm_mixer_mix(chunk, lm_backend_read_ahead);
        data_cache_hit_writeback(chunk, sizeof *chunk);
        AI->address = PhysicalAddr(chunk);
        AI->length = sizeof *chunk;
        AI->control = 1;
    }
}

/* The interface divides the video clock, which comes within a fifth of a cent on each standard. */
static void start(void)
{
    static const uint32_t CLOCKS[] = {
        [TV_PAL] = 49656530, [TV_NTSC] = 48681818, [TV_MPAL] = 48628322};
    AI->dac_rate = (CLOCKS[get_tv_type()] + LM_SOUND_RATE / 2) / LM_SOUND_RATE - 1;
    AI->bit_rate = BIT_RATE;
    register_AI_handler(refill);
    set_AI_interrupt(1);
}

bool lm_backend_open_audio(void)
{
    chunks = memalign(ALIGNMENT, CHUNKS * sizeof *chunks);
    if (!chunks) lm_backend_print("There is no memory left for sound, so the game is silent.");
    return chunks != NULL;
}

/* Playing starts here, once the game's own code has had its chance to take the interface. */
void lm_backend_feed_audio(void)
{
    if (state == GIVEN_UP || (state == PLAYING && AI->status & FULL && !is_taken())) return;
    if (is_taken()) {
        lm_backend_print("The game's code has started libdragon's audio, so the scene is silent.");
        lm_backend_close_audio();
        return;
    }
    disable_interrupts();
    if (state == READY) start();
    state = PLAYING;
    refill();
    enable_interrupts();
}

void lm_backend_close_audio(void)
{
    if (state == PLAYING) unregister_AI_handler(refill);
    state = GIVEN_UP;
}

void lm_backend_lock_audio(bool locked) { locked ? disable_interrupts() : enable_interrupts(); }

void lm_backend_read_ahead(const lm_rom_file *file, uint32_t offset, void *data, size_t size)
{
    dma_wait();
    if (size == 0) return;
    data_cache_hit_invalidate(data, size);
    dma_read_raw_async(data, file->address + offset, size);
}
