/* The page queues chunks a little ahead of time. All of it runs on one thread. */
#include "../core/backend.h"
#include "../core/sound/mixer.h"
#include "page.h"

bool lm_backend_open_audio(void) { return lm_page_open_audio(LM_SOUND_RATE); }
void lm_backend_close_audio(void) {}
void lm_backend_lock_audio(bool locked) { (void)locked; }

LM_EXPORT("feed_audio") void lm_backend_feed_audio(void)
{
    for (lm_chunk chunk; lm_page_wants_audio();) {
        lm_mixer_mix(&chunk, lm_backend_read_ahead);
        lm_page_queue_audio(chunk.frames[0], LM_CHUNK_FRAMES);
    }
}
