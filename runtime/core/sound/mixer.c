/* The mixer runs on the CPU, in whole numbers. So it gives the same samples on every platform, and
 * on the console it can run in an interrupt, which neither a slow frame nor a load holds up.
 * libdragon's mixer must be polled, and waits for the RSP.
 *
 * A voice keeps no samples. For each chunk it reads the blocks that it needs, while the voice
 * before it is being added. A file goes on past its end with its own beginning, so that read is
 * never in two parts.
 *
 * Left and right share one 64-bit sum, in which one multiplication serves both. */
#include "mixer.h"

#include <string.h>

#include "../base/vector.h"
#include "adpcm.h"

#define PITCH_BITS 16 /* after the point, in a pitch and in a position's fraction */
#define UNITY (1u << PITCH_BITS)
#define GAIN_BITS 12 /* after the point, in a gain as it multiplies a sample */
#define FINE_BITS 12 /* more, in a gain as it is stored, for slow fades */
#define RUN 8        /* frames that share one gain */
#define EDGE 64      /* samples over which a sound begins and ends, so that it does not click */
#define RECOVERY 16  /* of the limiter's gain, in each chunk: the whole in about four seconds */
#define MOST_BLOCKS (LM_ADPCM_BLOCKS(LM_SOUND_OVERRUN) + 1)

_Static_assert(LM_CHUNK_FRAMES % RUN == 0, "A chunk is a whole number of runs");
_Static_assert(LM_MAX_PITCH *LM_CHUNK_FRAMES + 2 <= LM_SOUND_OVERRUN, "A chunk stays in its file");

typedef struct {
    lm_voice name; /* LM_NO_VOICE if it is free */
    uint32_t position, fraction, pitch;
    int32_t gains[2], targets[2];
    uint32_t chunks_left; /* until the gains are at their targets */
    bool loops, stopping, begun;
    lm_waveform waveform;
} channel;

static struct {
    uint32_t started;
    int32_t cut,
        earlier_cut; /* what the limiter takes off a gain of 1, in this chunk and the last */
    channel channels[LM_MIXER_VOICES];
} mixer;

static channel *channel_of(lm_voice voice)
{
    channel *c = &mixer.channels[voice % LM_MIXER_VOICES];
    return voice != LM_NO_VOICE && c->name == voice ? c : NULL;
}

static void set_gains(int32_t fixed[2], lm_gains gains)
{
    fixed[0] = (int32_t)(lm_clamp(gains.left, 0, 1) * (1 << (GAIN_BITS + FINE_BITS)));
    fixed[1] = (int32_t)(lm_clamp(gains.right, 0, 1) * (1 << (GAIN_BITS + FINE_BITS)));
}

lm_voice lm_mixer_start(const lm_waveform *waveform, uint32_t frame, bool loops, lm_gains gains)
{
    for (uint32_t i = 0; i < LM_MIXER_VOICES; i++) {
        channel *c = &mixer.channels[i];
        if (c->name != LM_NO_VOICE) continue;
        mixer.started = mixer.started % (UINT32_MAX / LM_MIXER_VOICES - 1) + 1;
        *c = (channel){.name = mixer.started * LM_MIXER_VOICES + i,
                       .position = frame,
                       .pitch = UNITY,
                       .loops = loops,
                       .waveform = *waveform};
        set_gains(c->gains, gains);
        return c->name;
    }
    return LM_NO_VOICE;
}

bool lm_mixer_is_playing(lm_voice voice) { return channel_of(voice) != NULL; }

void lm_mixer_set_pitch(lm_voice voice, float pitch)
{
    channel *c = channel_of(voice);
    if (!c || c->waveform.channels > 1) return;
    bool is_own = fabsf(pitch - 1) < 1e-3f; /* which is two cents, and spares the interpolation */
    c->pitch = is_own ? UNITY : (uint32_t)(lm_clamp(pitch, 0, LM_MAX_PITCH) * UNITY);
}

void lm_mixer_fade(lm_voice voice, lm_gains gains, float seconds)
{
    channel *c = channel_of(voice);
    if (!c) return;
    float chunks = lm_clamp(seconds, 0, 1e6f) * ((float)LM_SOUND_RATE / LM_CHUNK_FRAMES);
    c->chunks_left = (uint32_t)lm_max(chunks + 0.5f, 1);
    c->stopping = false;
    set_gains(c->targets, gains);
}

void lm_mixer_stop(lm_voice voice, float seconds)
{
    channel *c = channel_of(voice);
    if (!c) return;
    lm_mixer_fade(voice, (lm_gains){0, 0}, seconds);
    c->stopping = true;
    if (!c->begun) c->name = LM_NO_VOICE;
}

void lm_mixer_reset(void) { memset(&mixer, 0, sizeof mixer); }

/* ---- One chunk ---- */

/* The samples that a chunk may touch, from the channel's position on. */
static uint32_t span_of(const channel *c)
{
    return ((c->fraction + c->pitch * (LM_CHUNK_FRAMES - 1)) >> PITCH_BITS) + 2;
}

static uint32_t blocks_of(const channel *c)
{
    return LM_ADPCM_BLOCKS(c->position % LM_ADPCM_SAMPLES + span_of(c));
}

static void fetch(const channel *c, uint8_t *blocks, lm_read_ahead *read)
{
    uint32_t stride = c->waveform.channels * LM_ADPCM_BYTES;
    read(&c->waveform.file, c->position / LM_ADPCM_SAMPLES * stride, blocks, blocks_of(c) * stride);
}

/* Returns the sample at the channel's position, within `room`. */
static const int16_t *decode(const channel *c, const uint8_t *blocks, int16_t *room)
{
    lm_adpcm_decode(blocks, blocks_of(c), c->waveform.channels, room);
    int16_t *samples = room + c->position % LM_ADPCM_SAMPLES;
    int32_t span = (int32_t)span_of(c), left = (int32_t)(c->waveform.frames - c->position);
    for (int32_t i = 0; !c->begun && i < EDGE && i < span; i++)
        samples[i] = (int16_t)(samples[i] * i / EDGE);
    for (int32_t i = span - 1; !c->loops && i >= 0 && left - i < EDGE; i--)
        samples[i] = (int16_t)(i < left ? samples[i] * (left - i) / EDGE : 0);
    return samples;
}

/* The gains of a chunk, as they move from run to run. */
typedef struct {
    int32_t left, right, left_step, right_step;
} ramp;

static int32_t limited(int32_t gain, int32_t cut) { return gain - (gain >> GAIN_BITS) * cut; }

static ramp next_ramp(channel *c)
{
    int32_t from[2], step[2];
    for (int ear = 0; ear < 2; ear++) {
        from[ear] = limited(c->gains[ear], mixer.earlier_cut);
        if (c->chunks_left)
            c->gains[ear] += (c->targets[ear] - c->gains[ear]) / (int32_t)c->chunks_left;
        step[ear] = (limited(c->gains[ear], mixer.cut) - from[ear]) / (LM_CHUNK_FRAMES / RUN);
    }
    c->chunks_left -= c->chunks_left > 0;
    return (ramp){from[0], from[1], step[0], step[1]};
}

static uint64_t pair(int32_t left, int32_t right)
{
    return ((uint64_t)left << 32) + (uint64_t)right;
}

#define EACH_RUN(run, sums, gains)                                                                 \
    for (uint64_t *run = sums; run < sums + LM_CHUNK_FRAMES;                                       \
         run += RUN, gains.left += gains.left_step, gains.right += gains.right_step)

static void add_mono(uint64_t *sums, const int16_t *samples, ramp gains)
{
    EACH_RUN (run, sums, gains) {
        uint64_t both = pair(gains.left >> FINE_BITS, gains.right >> FINE_BITS);
#pragma GCC unroll 8
        for (int i = 0; i < RUN; i++) run[i] += (uint64_t)*samples++ * both;
    }
}

static void add_pitched(uint64_t *sums, const int16_t *samples, ramp gains, uint32_t at,
                        uint32_t pitch)
{
    EACH_RUN (run, sums, gains) {
        uint64_t both = pair(gains.left >> FINE_BITS, gains.right >> FINE_BITS);
#pragma GCC unroll 2
        for (int i = 0; i < RUN; i++, at += pitch) {
            const int16_t *near = samples + (at >> PITCH_BITS);
            int32_t share = (int32_t)(at % UNITY / 2);
            int32_t sample = near[0] + ((near[1] - near[0]) * share >> (PITCH_BITS - 1));
            run[i] += (uint64_t)sample * both;
        }
    }
}

/* Both ears get the left one's gain. */
static void add_stereo(uint64_t *sums, const int16_t *left, const int16_t *right, ramp gains)
{
    EACH_RUN (run, sums, gains) {
        uint64_t gain = (uint64_t)(gains.left >> FINE_BITS);
#pragma GCC unroll 8
        for (int i = 0; i < RUN; i++) run[i] += pair(*left++, *right++) * gain;
    }
}

static void add(uint64_t *sums, channel *c, const uint8_t *blocks)
{
    int16_t room[MOST_BLOCKS * LM_ADPCM_SAMPLES];
    const int16_t *samples = decode(c, blocks, room);
    /* Back at its own pitch, a voice slips onto a whole sample in the course of one chunk. */
    uint32_t pitch = c->pitch - (c->pitch == UNITY ? c->fraction / LM_CHUNK_FRAMES : 0);
    ramp gains = next_ramp(c);
    if (c->waveform.channels > 1) {
        int16_t *rest = room + MOST_BLOCKS / 2 * LM_ADPCM_SAMPLES;
        add_stereo(sums, samples, decode(c, blocks + LM_ADPCM_BYTES, rest), gains);
    } else if (pitch == UNITY) {
        add_mono(sums, samples, gains);
    } else {
        add_pitched(sums, samples, gains, c->fraction, pitch);
    }

    uint32_t end = c->fraction + pitch * LM_CHUNK_FRAMES;
    c->position += end >> PITCH_BITS;
    c->fraction = end % UNITY;
    c->begun = true;
    bool ran_out = c->position >= c->waveform.frames;
    if (ran_out) c->position %= c->waveform.frames;
    if ((ran_out && !c->loops) || (c->stopping && !c->chunks_left)) c->name = LM_NO_VOICE;
}

static int16_t clip(int32_t sum, int32_t *peak)
{
    int32_t sample = sum >> (GAIN_BITS - 1); /* since a waveform's full scale is half a chunk's */
    if (__builtin_expect(sample == (int16_t)sample, true)) return (int16_t)sample;
    int32_t size = sample < 0 ? -sample : sample;
    if (size > *peak) *peak = size;
    return sample < 0 ? INT16_MIN : INT16_MAX;
}

/* What is too loud is clipped, and turns the next chunks down by as much. */
static void finish(lm_chunk *chunk, const uint64_t *sums)
{
    int32_t peak = 0;
#pragma GCC unroll 4
    for (int i = 0; i < LM_CHUNK_FRAMES; i++) {
        /* A negative right has borrowed 1 from the left, which is far below a sample's last bit. */
        chunk->frames[i][0] = clip((int32_t)(sums[i] >> 32), &peak);
        chunk->frames[i][1] = clip((int32_t)sums[i], &peak);
    }
    int32_t one = 1 << GAIN_BITS, highest = one - mixer.earlier_cut;
    mixer.earlier_cut = mixer.cut;
    if (peak)
        mixer.cut = one - highest * INT16_MAX / peak;
    else
        mixer.cut = mixer.cut > RECOVERY ? mixer.cut - RECOVERY : 0;
}

static channel *playing_from(channel *c)
{
    while (c < mixer.channels + LM_MIXER_VOICES && c->name == LM_NO_VOICE) c++;
    return c < mixer.channels + LM_MIXER_VOICES ? c : NULL;
}

void lm_mixer_mix(lm_chunk *chunk, lm_read_ahead *read)
{
    channel *c = playing_from(mixer.channels);
    if (!c) {
        memset(chunk, 0, sizeof *chunk);
        mixer.cut = mixer.earlier_cut = 0;
        return;
    }
    _Alignas(16) uint8_t blocks[2][MOST_BLOCKS * LM_ADPCM_BYTES];
    fetch(c, blocks[0], read);
    uint64_t sums[LM_CHUNK_FRAMES] = {0};
    for (int turn = 0; c; turn ^= 1) {
        channel *next = playing_from(c + 1);
        if (next)
            fetch(next, blocks[turn ^ 1], read);
        else
            read(NULL, 0, NULL, 0);
        add(sums, c, blocks[turn]);
        c = next;
    }
    finish(chunk, sums);
}
