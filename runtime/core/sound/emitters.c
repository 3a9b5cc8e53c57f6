/* An emitter counts its own way through its sound, by steps. So one that gets a voice late comes in
 * at the right place, and nothing in the game depends on how far a device has got.
 *
 * An update listens to each emitter that has a voice or is new, and to a few of the others in turn.
 * What is heard of an emitter may only change at a limited rate. Ordinary movement stays within it,
 * and a portal that closes, or a way that takes over from another, becomes a short fade. */
#include "emitters.h"

#include "../base/arena.h"
#include "../base/budget.h"
#include "../physics/body.h"
#include "ways.h"

#define SPARE_EMITTERS 32
#define INTERVAL 3      /* steps between updates, unless a sound has just been started */
#define TURNS 4         /* emitters without a voice that an update listens to */
#define SLEW 0.07f      /* the share of its level, or of its pitch, that may change in a step */
#define FAINTEST 0.001f /* a gain that is not worth a voice */
#define MISSED 0.05f    /* one that is, so that its loss is reported */
#define STUBBORN 1.25f  /* how much louder an old emitter must be, to take another's voice */
#define RELEASE 0.03f   /* seconds in which a voice that is stopped dies away */
#define RING_OUT 3      /* seconds for which a sound may outlast its level */
#define LOWEST_PITCH (1.0f / 16)

/* How an object that is no speaker sounds. It carries further than a new speaker of Blender's. */
static const lm_speaker_record PLAIN = {.volume = 1,
                                        .pitch = 1,
                                        .volume_max = 1,
                                        .distance_model = LM_DISTANCE_INVERSE,
                                        .distance_reference = 3,
                                        .attenuation = 1,
                                        .cone_volume = 1};

typedef struct {
    lm_voice voice;
    uint32_t step; /* at which it was last listened to */
    bool loops, is_new, stopped;
    lm_object object; /* LM_NO_OBJECT if it comes from nowhere */
    const lm_speaker_record *speaker;
    uint32_t sound, frame;
    float volume, pitch;
    lm_source source; /* which stays where it was, once the object is destroyed */
    lm_heard heard;
    float loudness; /* that it would have, were there no limit on change */
} emitter;

static struct {
    emitter *items;
    uint32_t count, capacity, voices;
    uint32_t turn;     /* the next one without a voice to listen to */
    uint32_t due_step; /* of the next update */
    const lm_waveform *waveforms;
} emitters;

#define EACH_EMITTER(e) for (emitter *e = emitters.items; e < emitters.items + emitters.count; e++)

const char *lm_emitters_open(const lm_waveform *waveforms)
{
    LM_ADOPT(emitters);
    uint32_t copies = lm_sounds.speaker_count ? lm_scene.settings->spare_objects : 0;
    uint32_t capacity = lm_sounds.speaker_count + copies + SPARE_EMITTERS;
    if (!LM_TAKE(emitters.items, capacity)) return LM_OUT_OF_MEMORY;
    emitters.capacity = capacity;
    emitters.waveforms = waveforms;
    for (uint32_t i = 0; i < lm_sounds.speaker_count; i++)
        lm_emitters_autoplay((lm_index)lm_sounds.speakers[i].object);
    return NULL;
}

void lm_emitters_close(void)
{
    EACH_EMITTER (e) {
        float left = (float)(emitters.waveforms[e->sound].frames - e->frame);
        if (e->loops || e->stopped || left > RING_OUT * LM_SOUND_RATE * e->heard.pitch)
            lm_mixer_stop(e->voice, RELEASE);
    }
}

static void locate(emitter *e, lm_index index)
{
    const lm_matrix *m = &lm_world.matrices[index];
    const lm_body *body = lm_body_of(lm_world.free_roots[index]);
    e->source = (lm_source){m->origin, lm_negate(m->z), body ? body->size : 1};
}

/* A free emitter, or else the quietest that has no voice and would end by itself. */
static emitter *take(void)
{
    if (emitters.count < emitters.capacity) return &emitters.items[emitters.count++];
    lm_budget_hit(LM_BUDGET_VOICES);
    emitter *quietest = NULL;
    EACH_EMITTER (e)
        if (!e->voice && (!e->loops || e->stopped) &&
            (!quietest || e->loudness < quietest->loudness))
            quietest = e;
    return quietest;
}

bool lm_emitters_play(lm_index object, uint32_t sound, float volume, float pitch, bool loops)
{
    lm_object handle = lm_handle_of(object);
    const lm_speaker_record *speaker =
        object == LM_NO_INDEX ? NULL : lm_speaker_of(lm_world.slots[object].record);
    if (!speaker) speaker = &PLAIN;
    volume = lm_clamp(lm_clamp(volume, 0, 1) * speaker->volume * lm_sounds.settings->volume, 0, 1);
    /* Two of one sound that start together would only be louder. */
    EACH_EMITTER (e) {
        if (e->object != handle || e->sound != sound || e->loops != loops || e->stopped) continue;
        if (!loops && !e->is_new) continue;
        e->volume = loops ? volume : lm_max(e->volume, volume);
        return true;
    }
    emitter *e = take();
    if (!e) return false;
    *e = (emitter){.loops = loops,
                   .is_new = true,
                   .object = handle,
                   .speaker = speaker,
                   .sound = sound,
                   .volume = volume,
                   .pitch = pitch * speaker->pitch,
                   .loudness = volume};
    if (object != LM_NO_INDEX) locate(e, object);
    emitters.due_step = 0;
    return true;
}

void lm_emitters_stop(lm_index root, uint32_t sound)
{
    EACH_EMITTER (e) {
        lm_index index = lm_index_of(e->object);
        if ((sound == LM_NONE || sound == e->sound) &&
            (root == LM_NO_INDEX || (index != LM_NO_INDEX && lm_world_is_within(index, root))))
            e->stopped = true;
    }
}

void lm_emitters_autoplay(lm_index object)
{
    const lm_speaker_record *speaker = lm_speaker_of(lm_world.slots[object].record);
    if (speaker && speaker->sound != LM_NONE && speaker->flags & LM_SPEAKER_AUTOPLAY)
        lm_emitters_play(object, speaker->sound, 1, 1, true);
}

bool lm_emitters_are_due(void) { return emitters.count && lm_world.step >= emitters.due_step; }

/* ---- An update ---- */

static float level_of(lm_gains gains) { return lm_max(gains.left, gains.right); }

static float toward(float now, float wanted, float most)
{
    return lm_clamp(wanted, now - most, now + most);
}

static void silence(emitter *e, float seconds)
{
    emitters.voices -= e->voice != LM_NO_VOICE;
    lm_mixer_stop(e->voice, seconds);
    e->voice = LM_NO_VOICE;
    e->heard.gains = (lm_gains){0, 0};
}

static lm_heard wanted_of(emitter *e, const lm_listener *listener)
{
    lm_index index = lm_index_of(e->object);
    bool placed = e->object != LM_NO_OBJECT, hushed = false;
    if (index != LM_NO_INDEX) {
        locate(e, index);
        placed = !(lm_world.slots[index].flags & LM_PER_VIEW);
        hushed = e->loops && e->speaker != &PLAIN && !lm_is_shown(index);
    }
    lm_heard heard = placed ? lm_hear(listener, &e->source, e->speaker) : LM_HEARD_PLAINLY;
    float volume = hushed ? 0 : e->volume;
    if (hushed) silence(e, RELEASE);
    return (lm_heard){{heard.gains.left * volume, heard.gains.right * volume},
                      lm_clamp(heard.pitch * e->pitch, LOWEST_PITCH, LM_MAX_PITCH)};
}

/* Moves the emitter on through its sound. False once that is over. */
static bool advance(emitter *e, uint32_t steps)
{
    uint32_t frames = emitters.waveforms[e->sound].frames;
    e->frame += (uint32_t)((float)steps * (LM_SOUND_RATE * LM_STEP) * e->heard.pitch + 0.5f);
    bool goes_on = e->loops || e->frame < frames;
    e->frame %= frames;
    return goes_on;
}

static void steer(const emitter *e)
{
    lm_mixer_fade(e->voice, e->heard.gains, INTERVAL * LM_STEP);
    lm_mixer_set_pitch(e->voice, e->heard.pitch);
}

/* Gives the emitter a voice, if one is free or a quieter emitter has one. */
static void admit(emitter *e)
{
    if (emitters.voices == LM_MAX_VOICES) {
        emitter *quietest = NULL;
        EACH_EMITTER (other)
            if (other->voice && (!quietest || other->loudness < quietest->loudness))
                quietest = other;
        if (lm_min(e->loudness, quietest->loudness) > MISSED) lm_budget_hit(LM_BUDGET_VOICES);
        if (e->loudness < quietest->loudness * (e->is_new ? 1 : STUBBORN)) return;
        silence(quietest, 0);
    }
    e->voice = lm_mixer_start(&emitters.waveforms[e->sound], e->frame, e->loops, e->heard.gains);
    emitters.voices += e->voice != LM_NO_VOICE;
}

static void listen_to(emitter *e, const lm_listener *listener, uint32_t steps)
{
    lm_heard wanted = wanted_of(e, listener), *heard = &e->heard;
    e->loudness = level_of(wanted.gains);
    if (!e->voice) {
        *heard = (lm_heard){e->is_new ? wanted.gains : (lm_gains){0, 0}, wanted.pitch};
        if (e->loudness > FAINTEST) admit(e);
    } else if (lm_max(e->loudness, level_of(heard->gains)) < FAINTEST / STUBBORN) {
        silence(e, RELEASE);
    } else {
        float share = SLEW * (float)steps;
        float most = share * lm_max(e->loudness, level_of(heard->gains));
        heard->gains.left = toward(heard->gains.left, wanted.gains.left, most);
        heard->gains.right = toward(heard->gains.right, wanted.gains.right, most);
        heard->pitch = toward(heard->pitch, wanted.pitch, share / 2 * heard->pitch);
    }
    steer(e);
}

/* False once the emitter is over. One that has run out leaves its voice to do the same. */
static bool update(emitter *e, const lm_listener *listener, bool has_turn)
{
    bool is_orphan = e->object != LM_NO_OBJECT && lm_index_of(e->object) == LM_NO_INDEX;
    if (e->stopped || (e->loops && is_orphan)) {
        silence(e, RELEASE);
        return false;
    }
    if (!e->voice && !e->is_new && !has_turn) return true;
    uint32_t steps = e->is_new ? 0 : lm_world.step - e->step;
    if (!advance(e, steps)) {
        emitters.voices -= e->voice != LM_NO_VOICE;
        return false;
    }
    listen_to(e, listener, steps);
    e->step = lm_world.step;
    e->is_new = false;
    return true;
}

void lm_emitters_update(const lm_listener *listener)
{
    lm_ways_survey(listener->position);
    uint32_t first = emitters.turn, turns = 0;
    for (uint32_t i = 0; i < emitters.count;) {
        emitter *e = &emitters.items[i];
        bool has_turn = !e->voice && i >= first && turns < TURNS;
        if (has_turn) turns++, emitters.turn = i + 1;
        if (update(e, listener, has_turn))
            i++;
        else
            *e = emitters.items[--emitters.count];
    }
    if (turns < TURNS) emitters.turn = 0;
    emitters.due_step = lm_world.step + INTERVAL;
}
