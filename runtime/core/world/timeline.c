/* The timeline is a ring of samples in the order in which the player lived them. Travel starts a
 * new passage, so one time may be in the ring several times over; the latest passage is the one
 * that counts for bodies, and each shows one of the player's selves. */
#include "timeline.h"

#include "../base/arena.h"
#include "clock.h"

#define UNIT 32767.0f

typedef struct {
    lm_vec3 position;
    float size; /* the length of the object's X axis */
    int16_t rotation[4];
    int16_t down[3]; /* the direction of its gravity */
    uint8_t teleports;
} packed_state;

typedef struct {
    double time;
    uint32_t passage;
    uint16_t clip;  /* one more than the number of the player's, or 0 */
    uint16_t share; /* of its length that had been played */
} sample;

static struct {
    uint32_t track_count, capacity, count, newest, passage;
    lm_object *tracked;
    sample *samples;
    packed_state *states; /* by sample, then by track */
} ring;

const char *lm_timeline_open(void)
{
    LM_ADOPT(ring);
    ring.capacity = (uint32_t)(lm_scene.settings->history * (60.0f / LM_TIMELINE_INTERVAL));
    if (ring.capacity == 0) return NULL;
    ring.capacity += 2;
    if (!LM_TAKE(ring.tracked, lm_world.slot_count)) return LM_OUT_OF_MEMORY;
    for (lm_index i = 0; i < lm_world.slot_count; i++)
        if (lm_world.slots[i].flags & LM_FREE) ring.tracked[ring.track_count++] = lm_handle_of(i);
    bool taken = LM_TAKE(ring.samples, ring.capacity) &&
                 LM_TAKE(ring.states, ring.capacity * ring.track_count);
    return taken ? NULL : LM_OUT_OF_MEMORY;
}

uint32_t lm_timeline_tracks(void) { return ring.track_count; }
lm_index lm_timeline_object(uint32_t track) { return lm_index_of(ring.tracked[track]); }

static packed_state *state_at(uint32_t sample_number, uint32_t track)
{
    return &ring.states[sample_number * ring.track_count + track];
}

void lm_timeline_add_sample(void)
{
    ring.newest = (ring.newest + 1) % ring.capacity;
    if (ring.count < ring.capacity) ring.count++;
    lm_cues cues = lm_playback_latest(lm_player_index());
    const lm_cue *cue = &cues.items[cues.count > 1 && cues.items[1].weight > cues.items[0].weight];
    sample *now = &ring.samples[ring.newest];
    *now = (sample){lm_clock.time, ring.passage, 0, 0};
    if (!cue->clip || cue->clip - lm_clips.clips >= UINT16_MAX) return;
    now->clip = (uint16_t)(cue->clip - lm_clips.clips + 1);
    now->share =
        (uint16_t)(lm_clamp(cue->frame / lm_max(cue->clip->length, 1e-3f), 0, 1) * UINT16_MAX);
}

static int16_t pack(float x) { return (int16_t)(lm_clamp(x, -1, 1) * UNIT); }

void lm_timeline_store(uint32_t track, lm_vec3 gravity)
{
    lm_index index = lm_timeline_object(track);
    lm_transform now = lm_matrix_decompose(&lm_world.matrices[index]);
    lm_quat q = now.rotation;
    lm_vec3 down = lm_normalize(gravity);
    *state_at(ring.newest, track) = (packed_state){now.position,
                                                   fabsf(now.scale.x),
                                                   {pack(q.w), pack(q.x), pack(q.y), pack(q.z)},
                                                   {pack(down.x), pack(down.y), pack(down.z)},
                                                   lm_world.teleports[index]};
}

void lm_timeline_branch(void) { ring.passage++; }
void lm_timeline_forget(void) { ring.count = 0; }

/* Finds the next moment at `time`, going back from the sample that is `*age` old. */
static bool find_from(double time, uint32_t *age, lm_moment *found)
{
    if (ring.count == 0) return false;
    uint32_t later = (ring.newest + ring.capacity - *age) % ring.capacity;
    for (; *age + 1 < ring.count; ++*age) {
        uint32_t earlier = later ? later - 1 : ring.capacity - 1;
        const sample *a = &ring.samples[earlier], *b = &ring.samples[later];
        if (a->time <= time && time < b->time && a->passage == b->passage) {
            *found = (lm_moment){earlier, later, (float)((time - a->time) / (b->time - a->time)),
                                 (float)(b->time - a->time)};
            ++*age;
            return true;
        }
        later = earlier;
    }
    return false;
}

bool lm_timeline_find(double time, lm_moment *moment)
{
    return find_from(time, &(uint32_t){0}, moment);
}

bool lm_timeline_rewinds(uint32_t track)
{
    lm_index index = lm_timeline_object(track);
    return index != LM_NO_INDEX && index != lm_player_index() && index != lm_carried_index();
}

static lm_quat rotation_of(const packed_state *s)
{
    return lm_quat_normalize(
        (lm_quat){s->rotation[0], s->rotation[1], s->rotation[2], s->rotation[3]});
}

/* The object keeps the proportions that it has now. */
static lm_matrix matrix_at(const lm_moment *when, uint32_t track)
{
    const packed_state *a = state_at(when->earlier, track), *b = state_at(when->later, track);
    float t = a->teleports == b->teleports ? when->share : 0;
    lm_vec3 scale = lm_matrix_signed_lengths(&lm_world.matrices[lm_timeline_object(track)]);
    if (scale.x * scale.x > LM_TINY) scale = lm_mul(scale, a->size / fabsf(scale.x));
    return lm_matrix_compose(&(lm_transform){lm_lerp(a->position, b->position, t),
                                             lm_quat_slerp(rotation_of(a), rotation_of(b), t),
                                             scale});
}

lm_past_state lm_timeline_recall(const lm_moment *when, uint32_t track)
{
    const packed_state *a = state_at(when->earlier, track), *b = state_at(when->later, track);
    float rate = a->teleports == b->teleports && when->duration > 1e-6f ? 1 / when->duration : 0;
    lm_quat turn = lm_quat_mul(rotation_of(b), lm_quat_invert(rotation_of(a)));
    return (lm_past_state){
        .matrix = matrix_at(when, track),
        .size = a->size,
        .down = lm_normalize(lm_v3(a->down[0], a->down[1], a->down[2])),
        .velocity = lm_mul(lm_sub(b->position, a->position), rate),
        .spin = lm_mul(lm_v3(turn.x, turn.y, turn.z), (turn.w < 0 ? -2 : 2) * rate),
    };
}

void lm_timeline_show(double time)
{
    lm_moment when;
    if (!lm_timeline_find(time, &when)) return;
    for (uint32_t track = 0; track < ring.track_count; track++)
        if (lm_timeline_rewinds(track))
            lm_world.matrices[lm_timeline_object(track)] = matrix_at(&when, track);
}

bool lm_timeline_next_self(double time, uint32_t *age, lm_matrix *self)
{
    uint32_t track = 0;
    while (track < ring.track_count && ring.tracked[track] != lm_world.player) track++;
    lm_moment when;
    if (track == ring.track_count || lm_player_index() == LM_NO_INDEX ||
        !find_from(time, age, &when))
        return false;
    *self = matrix_at(&when, track);
    return true;
}

/* Between two samples a clip goes the short way round, as one that loops does. */
lm_cue lm_timeline_cue(double time, uint32_t age)
{
    lm_moment when;
    age--;
    if (!find_from(time, &age, &when)) return (lm_cue){NULL, 0, 1};
    const sample *a = &ring.samples[when.earlier], *b = &ring.samples[when.later];
    if (a->clip == 0) return (lm_cue){NULL, 0, 1};
    int32_t played = a->clip == b->clip ? (int16_t)(b->share - a->share) : 0;
    uint16_t share = (uint16_t)(a->share + (int32_t)((float)played * when.share));
    const lm_clip_record *clip = &lm_clips.clips[a->clip - 1];
    return (lm_cue){clip, clip->length * share / UINT16_MAX, 1};
}
