/* SDL asks for sound on a thread of its own, and converts it to what the device takes. */
#include <SDL.h>

#include "../core/backend.h"
#include "../core/sound/mixer.h"

#define DEVICE_FRAMES 512 /* SDL wants a power of two */

static SDL_AudioDeviceID device;
static bool is_playing;

static void fill(void *unused, Uint8 *stream, int length)
{
    static lm_chunk chunk;
    static size_t left;
    (void)unused;
    for (size_t wanted = (size_t)length, part; wanted > 0; wanted -= part, stream += part) {
        if (left == 0) lm_mixer_mix(&chunk, lm_backend_read_ahead), left = sizeof chunk;
        part = SDL_min(wanted, left);
        SDL_memcpy(stream, (const Uint8 *)(&chunk + 1) - left, part);
        left -= part;
    }
}

bool lm_backend_open_audio(void)
{
    SDL_AudioSpec wanted = {.freq = LM_SOUND_RATE,
                            .format = AUDIO_S16SYS,
                            .channels = 2,
                            .samples = DEVICE_FRAMES,
                            .callback = fill};
    if (SDL_InitSubSystem(SDL_INIT_AUDIO) == 0)
        device = SDL_OpenAudioDevice(NULL, SDL_FALSE, &wanted, NULL, 0);
    if (!device) lm_game_log("No audio device opened, so the game is silent: %s", SDL_GetError());
    return device != 0;
}

void lm_backend_feed_audio(void)
{
    if (!is_playing) SDL_PauseAudioDevice(device, SDL_FALSE);
    is_playing = true;
}

void lm_backend_close_audio(void)
{
    SDL_CloseAudioDevice(device);
    device = 0;
    is_playing = false;
}

void lm_backend_lock_audio(bool locked)
{
    (locked ? SDL_LockAudioDevice : SDL_UnlockAudioDevice)(device);
}
